// The geometry of a board. A cell is its row-major index, as in core/grid.py.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace mineproof {

// Flat grids hold the clues 0 to 8, and these.
constexpr uint8_t kCovered = 9;
constexpr uint8_t kFlag = 10;
constexpr uint8_t kMine = 9;  // Only in a numbered layout, which has no covered cells.

constexpr int kMaxSide = 1000;

class Grid {
 public:
  // The up to eight neighbours of a cell, in order, as a range.
  struct Around {
    struct Iterator {
      const int* offset;
      int centre;
      int operator*() const { return centre + *offset; }
      void operator++() { ++offset; }
      bool operator!=(const Iterator& other) const { return offset != other.offset; }
    };
    const int* offsets;
    int count;
    int centre;
    Iterator begin() const { return {offsets, centre}; }
    Iterator end() const { return {offsets + count, centre}; }
    int size() const { return count; }
  };

  // Throws std::invalid_argument unless both sides are from 1 to kMaxSide.
  Grid(int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  int area() const { return rows_ * cols_; }

  Around around(int cell) const {
    const Shape& shape = shapes_[edges_[cell]];
    return {shape.offsets.data(), shape.count, cell};
  }

 private:
  struct Shape {
    std::array<int, 8> offsets;
    int count;
  };

  int rows_;
  int cols_;
  std::vector<uint8_t> edges_;    // Which of the board's four edges each cell lies on.
  std::array<Shape, 16> shapes_;  // The neighbours' offsets for each such set of edges.
};

}  // namespace mineproof
