// Where a cell's mark is, if it is too small or too far to one side to be read well as it stands.
#pragma once

#include <algorithm>
#include <optional>

#include "pictures/image.hpp"

namespace mineproof::pictures {

// A cell is sampled as 20 pixels, with two more of its neighbours on each side.
constexpr int kCell = 20;
constexpr int kMargin = 2;
constexpr int kTile = kCell + 2 * kMargin;

using Colour = std::array<int, 3>;

// How many pixels lie between this one and the nearest side of its square.
inline int depth_in(int side, int at) {
  return std::min({at / side, at % side, side - 1 - at / side, side - 1 - at % side});
}

// The box round it, as one step each way. `rgb` is the cell as sampled at `pixels`.
std::optional<Lattice> find_odd_mark(const Image& image, const Lattice& pixels,
                                     const std::vector<uint8_t>& rgb, const Colour& ground);

}  // namespace mineproof::pictures
