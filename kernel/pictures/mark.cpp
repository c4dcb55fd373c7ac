#include "pictures/mark.hpp"

#include <cmath>
#include <cstdlib>

namespace mineproof::pictures {

namespace {

// In pixels of a tile.
constexpr int kRim = 5;
constexpr int kSmall = 8;
constexpr int kTallest = 14;
constexpr double kAstray = 2.5;
// In levels of colour: of a mark that is blurred in its tile, and when it is seen closely.
constexpr int kFaintest = 6, kFaintestClosely = 30;
// A thinner mark, as a share of its height, is a piece of a line.
constexpr double kThinnest = 0.3;
// The share of a mark's strongest ink at which its edge is taken to be.
constexpr float kEdge = 0.4f;

using Inks = std::array<int, kTile * kTile>;

struct Box {
  std::array<int, 2> low{kTile, kTile}, high{0, 0};

  void add(int at) {
    low = {std::min(low[kX], at % kTile), std::min(low[kY], at / kTile)};
    high = {std::max(high[kX], at % kTile + 1), std::max(high[kY], at / kTile + 1)};
  }
  int size(int axis) const { return high[axis] - low[axis]; }
  double astray(int axis) const { return std::abs(low[axis] + high[axis] - kTile) / 2.0; }
};

Inks inks_on(const Colour& ground, const std::vector<uint8_t>& rgb) {
  Inks inks;
  for (int at = 0; at < kTile * kTile; ++at) {
    const auto apart = [&](int part) { return std::abs(rgb[3 * at + part] - ground[part]); };
    inks[at] = (apart(0) + apart(1) + apart(2)) / 3;
  }
  return inks;
}

// What runs all the way across the cell, or down it, is a line or a bevel.
Inks without_lines(Inks inks) {
  std::array<int, kTile> rows, cols;
  rows.fill(255), cols.fill(255);
  for (int line = 0; line < kTile; ++line) {
    for (int along = kRim - 1; along <= kTile - kRim; ++along) {
      rows[line] = std::min(rows[line], inks[line * kTile + along]);
      cols[line] = std::min(cols[line], inks[along * kTile + line]);
    }
  }
  for (int at = 0; at < kTile * kTile; ++at) {
    inks[at] -= std::max(rows[at / kTile], cols[at % kTile]);
  }
  return inks;
}

// Round the ink in the cell's middle, or else that at a side, and all that joins it.
std::optional<Box> rough_box(Inks inks) {
  int peak = 0, most = 0;
  for (int at = 0; at < kTile * kTile; ++at) {
    const auto is_inner = [](int step) { return kRim <= step && step < kTile - kRim; };
    // A corner may be rounded off.
    const int weight = is_inner(at % kTile) + is_inner(at / kTile);
    if (depth_in(kTile, at) <= kMargin || weight * inks[at] <= most) continue;
    peak = at, most = weight * inks[at];
  }
  if (most < 2 * kFaintest) return {};
  const float bar = kEdge * inks[peak];
  std::vector<int> joined;
  const auto join = [&](int at) {
    if (inks[at] >= bar) inks[at] = 0, joined.push_back(at);
  };
  join(peak);
  for (int at = 0; at < kTile * kTile; ++at) {
    if (depth_in(kTile, at) > kRim) join(at);
  }
  Box box;
  for (size_t next = 0; next < joined.size(); ++next) {
    const int at = joined[next];
    if (depth_in(kTile, at) < kMargin) return {};
    box.add(at);
    for (int near = 0; near < 9; ++near) join(at + (near / 3 - 1) * kTile + near % 3 - 1);
  }
  return box;
}

// A heavy digit may pass for the ground, and then one of its gaps for a small mark.
bool is_crowded(const Inks& inks) {
  std::vector<int> middle;
  for (int at = 0; at < kTile * kTile; ++at) {
    if (depth_in(kTile, at) >= kRim) middle.push_back(inks[at]);
  }
  const float bar = std::max<float>(kFaintestClosely, kEdge * std::ranges::max(middle));
  return 10 * std::ranges::count_if(middle, [&](int ink) { return ink >= bar; }) >
         3 * std::ssize(middle);
}

}  // namespace

std::optional<Lattice> find_odd_mark(const Image& image, const Lattice& pixels,
                                     const std::vector<uint8_t>& rgb, const Colour& ground) {
  const Inks blurred = inks_on(ground, rgb);
  if (is_crowded(blurred)) return {};
  const auto rough = rough_box(without_lines(blurred));
  if (!rough || rough->size(kY) > kTallest || rough->size(kX) > rough->size(kY) + 1) return {};
  if (rough->size(kY) > kSmall && std::max(rough->astray(kX), rough->astray(kY)) < kAstray) {
    return {};
  }
  // Next to the cell's side, more room would take in the line.
  const auto by_start = [&](int axis) { return rough->low[axis] < kRim; };
  const auto by_end = [&](int axis) { return rough->high[axis] > kTile - kRim; };
  Lattice finer;
  for (const int axis : {kX, kY}) {
    const double start = pixels[axis].at(rough->low[axis] - (by_start(axis) ? 0.4 : 1));
    const double end = pixels[axis].at(rough->high[axis] + (by_end(axis) ? 0.4 : 1));
    finer[axis] = {start, (end - start) / kTile, kTile};
  }
  const Inks inks = inks_on(ground, image.sample(finer));
  const int most = *std::max_element(inks.begin(), inks.end());
  if (most < kFaintestClosely) return {};
  Box box;
  for (int at = 0; at < kTile * kTile; ++at) {
    if (inks[at] >= kEdge * most) box.add(at);
  }
  Lattice mark;
  for (const int axis : {kX, kY}) {
    // Ink that runs on is a piece of an outline, and would pass for a 1.
    if ((box.low[axis] == 0 && !by_start(axis)) || (box.high[axis] == kTile && !by_end(axis)))
      return {};
    mark[axis] = {finer[axis].at(box.low[axis]), box.size(axis) * finer[axis].pitch};
  }
  const bool is_line = rough->astray(kX) >= kAstray && mark[kX].pitch < kThinnest * mark[kY].pitch;
  return is_line ? std::nullopt : std::optional(mark);
}

}  // namespace mineproof::pictures
