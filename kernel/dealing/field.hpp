// A layout inside a margin, so that no loop over neighbours has to look for an edge.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "grid.hpp"
#include "rng.hpp"

namespace mineproof::dealing {

// A *site* is a cell's place in the padded array. Every cell has sites two steps around it.
class Field {
 public:
  // Throws std::invalid_argument unless `start`, an index of `grid`, is on the board.
  Field(const Grid& grid, int start);

  // Deals what deal() in deal.hpp deals for an opening, without numbering it.
  // Throws std::invalid_argument if the mines do not fit.
  void deal(int mines, Rng& rng);

  void swap(int one, int other) { std::swap(is_mine_[one], is_mine_[other]); }

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int area() const { return rows_ * cols_; }
  int mines() const { return mines_; }
  int start() const { return start_; }
  int stride() const { return cols_ + kMargin; }
  int sites() const { return static_cast<int>(is_mine_.size()); }
  int site(int row, int col) const { return (row + kMargin) * stride() + col + kMargin; }
  int first_site() const { return site(0, 0); }
  int last_site() const { return site(rows_ - 1, cols_ - 1); }

  // One byte a site, 0 or 1.
  const uint8_t* is_mine() const { return is_mine_.data(); }
  const uint8_t* is_margin() const { return is_margin_.data(); }

  // The steps to the eight neighbours in reading order, so that 7 - k is the opposite of k.
  const std::array<int, 8>& steps() const { return steps_; }

  // The sites that may hold a mine: all but the start and its neighbours.
  const std::vector<int>& room() const { return room_; }

  // The layout without its margin: a byte a cell, 1 on a mine.
  std::vector<uint8_t> mask() const;

 private:
  static constexpr int kMargin = 2;

  int rows_;
  int cols_;
  int start_;
  int mines_ = 0;
  std::array<int, 8> steps_;
  std::vector<uint8_t> is_mine_;
  std::vector<uint8_t> is_margin_;
  std::vector<int> room_;
  std::vector<int> pool_;
};

// One of `sites`, at random.
auto& pick(auto& sites, Rng& rng) { return sites[rng.below(static_cast<uint32_t>(sites.size()))]; }

}  // namespace mineproof::dealing
