// How hard the player thinks. tuning/compare.py measures what each setting is worth.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "player/lookahead.hpp"

namespace mineproof {

struct Effort {
  Breadth breadth;
  bool takes_ties;
  int exact_arrangements;     // Up to this many, the endgame search tries every guess.
  int searched_arrangements;  // Up to this many, it tries the look-ahead's
  int first_guesses;          // best few first guesses,
  int later_guesses;          // and after them the safest few.
  uint64_t endgame_steps;
  bool solves_tiny_boards;
};

constexpr Effort kFast{{3, 0.02, 2}, true, 60, 0, 0, 0, 20'000, false};
constexpr Effort kStandard{{8, 0.04, 5}, true, 300, 0, 0, 0, 300'000, false};
constexpr Effort kStrong{{16, 0.06, 8}, true, 300, 5000, 4, 3, 3'000'000, true};

inline Effort effort_named(std::string_view name) {
  if (name == "fast") return kFast;
  if (name == "standard") return kStandard;
  if (name == "strong") return kStrong;
  throw std::invalid_argument("the effort must be fast, standard or strong");
}

}  // namespace mineproof
