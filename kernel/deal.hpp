// Random layouts that honour the first click. core/deal.py deals the same ones.
#pragma once

#include <cstdint>
#include <vector>

#include "grid.hpp"
#include "rng.hpp"

namespace mineproof {

enum class FirstClick { kSafe, kOpening };

// Fills `numbers` with a uniform layout: each cell's clue, or kMine.
// Throws std::invalid_argument if the mines do not fit around `start`.
void deal(const Grid& grid, int mines, int start, FirstClick first, Rng& rng,
          std::vector<uint8_t>& numbers);

}  // namespace mineproof
