// The two ways to deal a fair board. Each leaves it in `field`, judged from the start, with
// exactly `hardest` as its hardest technique if that is given.
#pragma once

#include <cstdint>
#include <optional>

#include "dealing/deducer.hpp"

namespace mineproof::dealing {

// The first such deal, and so uniform over them all. False if none of `tries` deals is one, or
// if a deal could not be judged, since skipping it would be a bias.
bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t tries,
                       Rng& rng);

// A deal that was repaired and then stirred. False if about `budget` steps found none.
bool deal_by_repair(Field& field, int mines, std::optional<Technique> hardest, int64_t budget,
                    Rng& rng);

}  // namespace mineproof::dealing
