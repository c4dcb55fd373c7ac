#include "dealing/judge.hpp"

#include "dealing/coin_flips.hpp"

namespace mineproof::dealing {

bool Judge::clears(Technique ceiling) {
  if (shows_coin_flip(field_)) return false;
  deducer_.restart();
  deducer_.run(ceiling);
  return deducer_.cleared();
}

bool Judge::accepts(std::optional<Technique> hardest) {
  if (!clears(hardest.value_or(Technique::kCount))) return false;
  if (!hardest || *hardest == Technique::kSingle) return true;
  return !clears(static_cast<Technique>(static_cast<int>(*hardest) - 1));
}

}  // namespace mineproof::dealing
