// Fair boards by redealing, which is uniform over them.
#pragma once

#include <cstdint>
#include <optional>

#include "dealing/deducer.hpp"

namespace mineproof::dealing {

// Leaves in `field` the first deal that is fair, with exactly `hardest` if that is given.
// False if none of `tries` deals is, or if one could not be judged: skipping it would be a bias.
bool deal_by_rejection(Field& field, int mines, std::optional<Technique> hardest, int64_t tries,
                       Rng& rng);

}  // namespace mineproof::dealing
