// Checks a position that comes from Python.
#pragma once

#include <nanobind/nanobind.h>

#include <stdexcept>

#include "grid.hpp"

namespace mineproof {

inline const uint8_t* flat_grid(const Grid& grid, const nanobind::bytes& cells) {
  if (cells.size() != static_cast<size_t>(grid.area())) {
    throw std::invalid_argument("the cells do not fill the grid");
  }
  return static_cast<const uint8_t*>(cells.data());
}

}  // namespace mineproof
