#include "dealing/field.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace mineproof::dealing {

Field::Field(const Grid& grid, int start) : rows_(grid.rows()), cols_(grid.cols()) {
  if (start < 0 || start >= area()) throw std::invalid_argument("the start is off the board");
  const int start_row = start / cols_, start_col = start % cols_, down = stride();
  start_ = site(start_row, start_col);
  steps_ = {-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1};
  is_mine_.assign(last_site() + first_site() + 1, 0);
  is_margin_.assign(sites(), 1);
  room_.reserve(area());
  for (int row = 0; row < rows_; ++row) {
    for (int col = 0; col < cols_; ++col) {
      is_margin_[site(row, col)] = 0;
      if (std::abs(row - start_row) > 1 || std::abs(col - start_col) > 1) {
        room_.push_back(site(row, col));
      }
    }
  }
}

void Field::deal(int mines, Rng& rng) {
  const int room = static_cast<int>(room_.size());
  if (mines < 0 || mines > room) throw std::invalid_argument("the mines do not fit on the board");
  mines_ = mines;
  pool_ = room_;
  std::fill(is_mine_.begin(), is_mine_.end(), uint8_t{0});
  // Locals, because a store through a byte pointer would make the compiler reload the rest.
  Rng local = rng;
  int* pool = pool_.data();
  uint8_t* is_mine = is_mine_.data();
  for (int placed = 0; placed < mines; ++placed) {
    const int pick = placed + static_cast<int>(local.below(room - placed));
    is_mine[pool[pick]] = 1;
    pool[pick] = pool[placed];
  }
  rng = local;
}

std::vector<uint8_t> Field::mask() const {
  std::vector<uint8_t> cells(area());
  for (int row = 0; row < rows_; ++row) {
    std::copy_n(&is_mine_[site(row, 0)], cols_, &cells[row * cols_]);
  }
  return cells;
}

}  // namespace mineproof::dealing
