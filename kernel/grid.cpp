#include "grid.hpp"

#include <stdexcept>

namespace mineproof {

Grid::Grid(int rows, int cols) : rows_(rows), cols_(cols) {
  if (rows < 1 || cols < 1 || rows > kMaxSide || cols > kMaxSide) {
    throw std::invalid_argument("a board has 1 to 1,000 rows and columns");
  }
  constexpr Directions kUp = 0b00000111, kDown = 0b11100000;
  constexpr Directions kLeft = 0b00101001, kRight = 0b10010100;
  offsets_ = {-cols - 1, -cols, -cols + 1, -1, 1, cols - 1, cols, cols + 1};
  directions_.assign(area(), 0xFF);
  for (int col = 0; col < cols; ++col) {
    directions_[col] &= ~kUp;
    directions_[area() - 1 - col] &= ~kDown;
  }
  for (int row = 0; row < rows; ++row) {
    directions_[row * cols] &= ~kLeft;
    directions_[row * cols + cols - 1] &= ~kRight;
  }
}

}  // namespace mineproof
