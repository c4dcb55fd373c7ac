#include "dealing/rejection.hpp"

#include "dealing/judge.hpp"
#include "interrupt.hpp"

namespace mineproof::dealing {

bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t tries,
                       Rng& rng) {
  const int64_t tries_per_poll = 1 + 500'000 / field.area();
  Judge judge(field);
  for (int64_t tried = 1; tried <= tries; ++tried) {
    field.deal(mines, rng);
    const bool accepted = judge.accepts(hardest);
    if (judge.gave_up()) return false;
    if (accepted) return true;
    if (tried % tries_per_poll == 0) poll_interrupt();
  }
  return false;
}

}  // namespace mineproof::dealing
