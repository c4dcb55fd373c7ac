#include "pictures/finder.hpp"

#include <algorithm>
#include <cmath>

#include "budget.hpp"

namespace mineproof::pictures {

namespace {

constexpr int kLeastSide = 3;
constexpr int kMostSide = 200;
constexpr int kMostSeeds = 100;
constexpr int kThoroughSeeds = 20;
constexpr float kLeastQuality = 0.25f;
// The search ends once this many cells have been looked at.
constexpr int kMostLooks = 12000;

bool contains(const Lattice& outer, const Lattice& inner) {
  const auto along = [&](int axis) {
    const double middle = inner[axis].at(inner[axis].count / 2.0);
    return outer[axis].start <= middle && middle <= outer[axis].end();
  };
  return along(kX) && along(kY);
}

bool same_pitch(const Lattice& one, const Lattice& other) {
  const auto along = [&](int axis) {
    return std::abs(one[axis].pitch / other[axis].pitch - 1) < 0.06;
  };
  return along(kX) && along(kY);
}

int area(const Lattice& lattice) { return lattice[kX].count * lattice[kY].count; }

}  // namespace

// From -1 for what is surely no cell to 1. Some skins draw nothing at all on an open cell, so a
// blank does little harm.
float Finder::worth(const Lattice& lattice, int row, int col) {
  ++looks_;
  const Sight sight = tiles_.read(lattice, row, col, Look::kGlance);
  return std::max(std::tanh(sight.tile / 2), sight.flat ? -0.15f : -1.f);
}

bool Finder::holds(const Lattice& lattice, int axis, int step) const {
  constexpr double kMayLack = 0.2;
  const Steps& steps = lattice[axis];
  return steps.at(step + kMayLack) >= 0 && steps.at(step + 1 - kMayLack) <= image_.size(axis);
}

// The mean worth of some cells of the column or row that is at `step` on `axis`.
float Finder::line_worth(const Lattice& lattice, int axis, int step, int samples) {
  if (!holds(lattice, axis, step)) return -10;
  const int length = lattice[1 - axis].count;
  samples = std::min(samples, length);
  float sum = 0;
  for (int at = 0; at < samples; ++at) {
    const int along = (2 * at + 1) * length / (2 * samples);
    sum += axis == kX ? worth(lattice, along, step) : worth(lattice, step, along);
  }
  return sum / samples;
}

// Moves one side to where the lines within are worth most. It goes out only so far at once, since
// the pitch is known only so well.
bool Finder::move_side(Lattice& lattice, int axis, bool far, int samples) {
  constexpr float kPatience = 1.1f;
  Steps& steps = lattice[axis];
  const auto line = [&](int out) {
    return line_worth(lattice, axis, far ? steps.count - 1 + out : -out, samples);
  };
  int move = 0;
  float sum = 0, best = 0;
  const int farthest = std::min(steps.count, kMostSide - steps.count);
  for (int out = 1; out <= farthest && sum > best - kPatience; ++out) {
    sum += line(out);
    if (sum > best) best = sum, move = out;
  }
  if (move == 0) {
    while (steps.count + move > kLeastSide && line(move) < 0) --move;
  }
  if (!far) steps.start = steps.at(-move);
  steps.count += move;
  return move != 0;
}

void Finder::refit(Lattice& lattice) const {
  for (const int axis : {kX, kY}) {
    Steps& steps = lattice[axis];
    steps.start = steps.at(-off_edges_[axis]);
    const auto [one, other] = edges_.fit(lattice, axis, 0.25);
    steps = std::abs(one.start - steps.start) < std::abs(other.start - steps.start) ? one : other;
    steps.start = steps.at(off_edges_[axis]);
  }
}

// The middle of a gap that is wide has no edge, so a `thorough` search also looks beside the edges.
std::optional<Lattice> Finder::sprout(const Lattice& patch, bool thorough) {
  constexpr double kBeside = 0.16;
  constexpr float kPlain = 0.9f;
  std::optional<Lattice> best;
  float most = 0.1f;
  const auto attempt = [&](Lattice lattice, std::array<double, 2> off) {
    if (most > kPlain) return;
    for (const int axis : {kX, kY}) lattice[axis].start = lattice[axis].at(off[axis]);
    const int row = lattice[kY].count / 2, col = lattice[kX].count / 2;
    float sum = worth(lattice, row, col) + worth(lattice, row - 1, col - 1);
    if (sum < -1.6f) return;
    sum += worth(lattice, row - 1, col + 1) + worth(lattice, row + 1, col - 1);
    sum += worth(lattice, row + 1, col + 1) + worth(lattice, row, col - 1);
    if (sum / 6 > most) most = sum / 6, best = lattice, off_edges_ = off;
  };
  const auto acrosses = edges_.fit(patch, kX, 0.08), downs = edges_.fit(patch, kY, 0.08);
  for (const Steps& across : acrosses) {
    for (const Steps& down : downs) attempt({across, down}, {});
  }
  if (!thorough) return best;
  most = std::max(0.5f, most + 0.3f);
  for (const double across : {-kBeside, 0.0, kBeside}) {
    for (const double down : {-kBeside, 0.0, kBeside}) {
      attempt({acrosses[0], downs[0]}, {across, down});
    }
  }
  return best;
}

// The mean worth of so many cells each way, spread over the board.
float Finder::quality(const Lattice& lattice, int samples) {
  float sum = 0;
  for (int at = 0; at < samples; ++at) {
    sum += line_worth(lattice, kY, (2 * at + 1) * lattice[kY].count / (2 * samples), samples);
  }
  return sum / samples;
}

void Finder::grow(Lattice& lattice, int samples) {
  constexpr int kRounds = 10;
  // A line in doubt, such as a ruler, may come and go for ever.
  std::vector<int> areas;
  while (std::ssize(areas) < kRounds && looks_ < kMostLooks &&
         std::find(areas.begin(), areas.end(), area(lattice)) == areas.end()) {
    poll_interrupt();
    areas.push_back(area(lattice));
    for (const int axis : {kX, kY}) {
      const bool near = move_side(lattice, axis, false, samples);
      if (move_side(lattice, axis, true, samples) || near) refit(lattice);
    }
  }
}

// The corners where four tiles meet can pass for cells in a patch, and in some skins the strongest
// edge is not the middle of the gap. Over a whole board, the network can tell.
bool Finder::realign(Lattice& lattice) {
  const float own = quality(lattice, 5);
  if (own > 0.8f || area(lattice) < 36) return false;
  const Lattice before = lattice;
  float most = own + 0.2f;
  for (int quarters = 1; quarters < 16; ++quarters) {
    const std::array shift{quarters % 4 / 4.0, quarters / 4 / 4.0};
    Lattice shifted = before;
    for (const int axis : {kX, kY}) {
      shifted[axis] = {before[axis].at(shift[axis]), before[axis].pitch, before[axis].count - 1};
    }
    if (quality(shifted, 2) < own) continue;
    const float tried = quality(shifted, 5);
    if (tried > most) most = tried, lattice = shifted, off_edges_ = shift;
  }
  return area(lattice) != area(before);
}

// Where the cells change their width, the board goes on though an even lattice has lost it.
void Finder::follow_lines(Lattice& lattice, int axis) {
  Steps& steps = lattice[axis];
  const int beyond = std::min(2 * steps.count, (kMostSide - steps.count) / 2);
  const auto drift = edges_.drift(lattice, axis, beyond);
  const auto is_of_cells = [&](int step) {
    Lattice moved = lattice;
    moved[axis].start = steps.at(drift[step + beyond]);
    return line_worth(moved, axis, step, 8) > 0.5f;
  };
  int low = 0, high = steps.count;
  while (low > -beyond && is_of_cells(low - 1)) --low;
  while (high < steps.count + beyond && is_of_cells(high)) ++high;
  const int count = high - low;
  if (count == steps.count) return;
  // The even lattice that strays least from them.
  double mean = 0, slope = 0;
  for (int at = 0; at < count; ++at) {
    mean += drift[beyond + low + at] / count;
    slope +=
        drift[beyond + low + at] * (at - (count - 1) / 2.0) * 12 / (count * (count * count - 1));
  }
  steps = {steps.at(low + mean - slope * count / 2), steps.pitch * (1 + slope), count};
}

Mesh Finder::mesh(const Lattice& lattice) {
  const auto fit = [&](const Mesh& mesh) {
    constexpr int kSamples = 40;
    float sum = 0;
    for (int at = 0; at < kSamples; ++at) {
      const int row = at * lattice[kY].count / kSamples;
      const int col = at * 11 % kSamples * lattice[kX].count / kSamples;
      sum += std::min(tiles_.read(mesh.through(row, col), row, col, Look::kGlance).tile, 8.f);
    }
    return sum;
  };
  Mesh best{lattice};
  for (const int axis : {kX, kY}) {
    if (lattice[axis].count < 8) continue;
    Mesh bent = best;
    const auto& drift = bent.drift[axis] = edges_.drift(lattice, axis, 0);
    // A frame may pull at the outermost cells.
    const auto [least, most] = std::minmax_element(drift.begin() + 1, drift.end() - 1);
    const bool strays = *most - *least > std::max(0.07, 1.5 / lattice[axis].pitch);
    if (strays && fit(bent) > fit(best)) best = bent;
  }
  return best;
}

bool Finder::shows_clues(const Lattice& lattice) {
  const auto sights = read(lattice);
  const auto is_one = [](const Sight& sight) { return sight.tile > 2 && sight.faces[1] > -0.1f; };
  return std::count_if(sights.begin(), sights.end(), is_one) >= 3;
}

std::vector<Lattice> Finder::boards() {
  std::vector<Lattice> found, sound, tried;
  int seeds_left = kMostSeeds;
  looks_ = 0;
  for (const Seed& seed : edges_.seeds()) {
    const auto repeats = [&](const Lattice& other) {
      return contains(other, seed.patch) && same_pitch(other, seed.patch);
    };
    const auto explains = [&](const Lattice& board) {
      const double pitch = std::max(seed.patch[kX].pitch, seed.patch[kY].pitch);
      return contains(board, seed.patch) && pitch > 0.7 * board[kX].pitch;
    };
    if (std::any_of(sound.begin(), sound.end(), explains)) continue;
    if (std::any_of(tried.begin(), tried.end(), repeats)) continue;
    if (--seeds_left < 0 || looks_ > kMostLooks) break;
    tried.push_back(seed.patch);
    auto board = sprout(seed.patch, kMostSeeds - seeds_left <= kThoroughSeeds);
    if (!board) continue;
    // A few cells of each line are enough to get near. The last word needs more.
    grow(*board, 4);
    if (realign(*board)) grow(*board, 4);
    const float worth = quality(*board, 6);
    if (worth > kLeastQuality) grow(*board, 24);
    if (worth > 0.5f) {
      for (const int axis : {kX, kY}) follow_lines(*board, axis);
    }
    tried.push_back(*board);
    const auto twin = [&](const Lattice& other) {
      return same_pitch(other, *board) && contains(other, *board) && area(other) >= area(*board);
    };
    const bool sizable = std::min((*board)[kX].count, (*board)[kY].count) > kLeastSide;
    if (worth <= kLeastQuality || !sizable || std::any_of(found.begin(), found.end(), twin))
      continue;
    found.push_back(*board);
    if (worth > 0.85f && area(*board) >= 49) {
      sound.push_back(*board);
      if (shows_clues(*board)) seeds_left = std::min(seeds_left, kMostSeeds / 5);
    }
  }
  return found;
}

std::vector<Lattice> Finder::patches(size_t most) const {
  std::vector<Lattice> found;
  for (const Seed& seed : edges_.seeds()) {
    if (found.size() == most) break;
    const auto alike = [&](const Lattice& other) { return same_pitch(other, seed.patch); };
    if (std::any_of(found.begin(), found.end(), alike)) continue;
    found.push_back({edges_.fit(seed.patch, kX, 0.08)[0], edges_.fit(seed.patch, kY, 0.08)[0]});
  }
  return found;
}

std::vector<Sight> Finder::read(const Lattice& lattice) {
  const Mesh cells = mesh(lattice);
  std::vector<Sight> sights;
  for (int row = 0; row < lattice[kY].count; ++row) {
    poll_interrupt();
    for (int col = 0; col < lattice[kX].count; ++col)
      sights.push_back(tiles_.read(cells.through(row, col), row, col));
  }
  return sights;
}

double Finder::overhang(const Lattice& lattice, int axis, bool far) const {
  const Steps& steps = lattice[axis];
  const double side = far ? steps.end() : steps.start, out = far ? 1 : -1;
  const double near = 0.1 * steps.pitch + 2;
  const double room =
      std::min(far ? image_.size(axis) - side : side, near + 0.25 * steps.pitch + 1);
  if (room < near + 2) return 0;
  const auto share = [&](bool lenient) {
    const auto ruling = [&](double way) {
      const double from = side + way * near, to = side + way * room;
      return edges_.ruling(lattice[1 - axis], 1 - axis, std::min(from, to), std::max(from, to),
                           lenient);
    };
    // Lines weaker than this are no more than noise.
    constexpr double kFaintest = 2;
    return ruling(out) / std::max(ruling(-out), kFaintest);
  };
  // Where the picture ends within the next cell, the stumps of its digits would hide the lines.
  constexpr double kNoise = 0.25;
  const bool stumps = !holds(lattice, axis, far ? steps.count : -1);
  return stumps ? std::max(share(false), share(true) - kNoise) : share(false);
}

}  // namespace mineproof::pictures
