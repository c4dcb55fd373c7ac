#include "dealing/fair.hpp"

#include "dealing/judge.hpp"
#include "dealing/repair.hpp"
#include "dealing/stir.hpp"

namespace mineproof::dealing {

bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                       Rng& rng) {
  Judge judge(field, hardest);
  while (judge.steps() < budget && !judge.gave_up()) {
    field.deal(mines, rng);
    if (judge.verdict() == Verdict::kRight) return true;
  }
  return false;
}

bool deal_by_repair(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                    Rng& rng) {
  field.deal(mines, rng);
  Repairer repairer(field, hardest.value_or(Technique::kCount), rng);
  if (!repairer.repair(budget)) return false;
  Judge judge(field, hardest);
  Verdict verdict = judge.verdict();
  do {
    verdict = stir(field, judge, verdict, rng);
    if (verdict == Verdict::kTooEasy) verdict = harden(field, judge, rng);
  } while (verdict == Verdict::kTooEasy && repairer.steps() + judge.steps() < budget);
  return verdict == Verdict::kRight;
}

}  // namespace mineproof::dealing
