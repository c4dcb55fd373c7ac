// The two ways to deal a fair board. Each leaves it in `field`, judged from the start, with
// exactly `hardest` as its hardest technique if that is given. Each returns false if
// about `budget` steps found none. A step is about the work of settling one cell.
#pragma once

#include <cstdint>
#include <optional>

#include "dealing/deducer.hpp"

namespace mineproof::dealing {

// The first such deal, and so uniform over them all. It also gives up at a deal that it cannot
// judge, since skipping that one would be a bias.
bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                       Rng& rng);

// A deal that was repaired and then stirred.
bool deal_by_repair(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                    Rng& rng);

}  // namespace mineproof::dealing
