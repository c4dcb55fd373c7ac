#include "player/threats.hpp"

#include <algorithm>
#include <initializer_list>

namespace mineproof {

namespace {

constexpr double kLeastChance = 0.005;

struct Offset {
  int down;
  int right;
};

class Finder {
 public:
  Finder(const Knowledge& knowledge, const Counter& counter, std::vector<Threat>& threats)
      : knowledge_(knowledge), counter_(counter), threats_(threats) {}

  // Tries one shape with its top left cell at (row, col).
  void try_shape(int row, int col, std::initializer_list<Offset> cells,
                 std::initializer_list<Offset> witnesses) {
    Threat threat;
    double walled_in = 1;
    for (const auto [down, right] : witnesses) {
      const int cell = cell_at(row + down, col + right);
      if (cell < 0 || knowledge_.code(cell) == kKnownMine) continue;
      if (!knowledge_.is_unknown(cell)) return;
      walled_in *= counter_.risk(cell);
      if (walled_in < kLeastChance) return;
      threat.witnesses.push_back(cell);
    }
    for (const auto [down, right] : cells) {
      const int cell = cell_at(row + down, col + right);
      if (cell < 0 || !knowledge_.is_unknown(cell)) return;
      threat.cells.push_back(cell);
    }
    threat.chance = threat.estimate(counter_);
    if (threat.chance >= kLeastChance) threats_.push_back(threat);
  }

 private:
  int cell_at(int row, int col) const {
    const Grid& grid = knowledge_.grid();
    const bool inside = row >= 0 && row < grid.rows() && col >= 0 && col < grid.cols();
    return inside ? row * grid.cols() + col : -1;
  }

  const Knowledge& knowledge_;
  const Counter& counter_;
  std::vector<Threat>& threats_;
};

}  // namespace

double Threat::estimate(const Counter& counter) const {
  // Clues tend to tie frontier cells together, while sea cells are all but independent.
  const bool tied = std::ranges::none_of(
      cells, [&](int cell) { return counter.frontier().box_of(cell) == Frontier::kSea; });
  double even = 1, odd = 1;
  for (int at = 0; at < cells.size(); ++at) {
    const double risk = counter.risk(cells[at]);
    const double fits_even = at % 2 ? 1 - risk : risk;
    even = tied ? std::min(even, fits_even) : even * fits_even;
    odd = tied ? std::min(odd, 1 - fits_even) : odd * (1 - fits_even);
  }
  double estimate = 2 * std::min(even, odd);
  for (int cell : witnesses) estimate *= counter.risk(cell);
  return estimate;
}

bool Threat::involves(int cell) const {
  return std::ranges::find(cells, cell) != cells.end() ||
         std::ranges::find(witnesses, cell) != witnesses.end();
}

void find_threats(const Knowledge& knowledge, const Counter& counter,
                  std::vector<Threat>& threats) {
  threats.clear();
  Finder finder(knowledge, counter, threats);
  const Grid& grid = knowledge.grid();
  for (int row = 0; row < grid.rows(); ++row) {
    for (int col = 0; col < grid.cols(); ++col) {
      if (!knowledge.is_unknown(row * grid.cols() + col)) continue;
      finder.try_shape(row, col, {{0, 0}, {0, 1}},
                       {{-1, -1}, {0, -1}, {1, -1}, {-1, 2}, {0, 2}, {1, 2}});
      finder.try_shape(row, col, {{0, 0}, {1, 0}},
                       {{-1, -1}, {-1, 0}, {-1, 1}, {2, -1}, {2, 0}, {2, 1}});
      finder.try_shape(row, col, {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
                       {{-1, -1}, {-1, 2}, {2, -1}, {2, 2}});
    }
  }
  std::ranges::stable_sort(threats, std::greater{}, &Threat::chance);
}

bool count_threat(const Threat& threat, Knowledge& knowledge, Counter& counter, Budget& budget) {
  for (int cell : threat.witnesses) knowledge.assume(cell, kKnownMine);
  for (int at = 0; at < threat.cells.size(); ++at) {
    knowledge.assume(threat.cells[at], at % 2 ? kKnownSafe : kKnownMine);
  }
  const bool possible = counter.count(knowledge, budget);
  for (int cell : threat.witnesses) knowledge.retract(cell);
  for (int cell : threat.cells) knowledge.retract(cell);
  return possible;
}

}  // namespace mineproof
