#include "grid.hpp"

#include <stdexcept>

namespace mineproof {

namespace {
enum Edge : uint8_t { kTop = 1, kBottom = 2, kLeft = 4, kRight = 8 };
}

Grid::Grid(int rows, int cols) : rows_(rows), cols_(cols), shapes_{} {
  if (rows < 1 || cols < 1 || rows > kMaxSide || cols > kMaxSide) {
    throw std::invalid_argument("a board has 1 to 1,000 rows and columns");
  }
  edges_.assign(area(), 0);
  for (int col = 0; col < cols; ++col) {
    edges_[col] |= kTop;
    edges_[area() - 1 - col] |= kBottom;
  }
  for (int row = 0; row < rows; ++row) {
    edges_[row * cols] |= kLeft;
    edges_[row * cols + cols - 1] |= kRight;
  }
  for (int edges = 0; edges < 16; ++edges) {
    Shape& shape = shapes_[edges];
    for (int down = edges & kTop ? 0 : -1; down <= (edges & kBottom ? 0 : 1); ++down) {
      for (int right = edges & kLeft ? 0 : -1; right <= (edges & kRight ? 0 : 1); ++right) {
        if (down || right) shape.offsets[shape.count++] = down * cols + right;
      }
    }
  }
}

}  // namespace mineproof
