// How hard the player thinks. tuning/compare.py measures what each setting is worth.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "player/deepener.hpp"

namespace mineproof {

struct Effort {
  Breadth breadth;
  Depth depth;
  int endgame_arrangements;  // Up to this many, the game is searched to its end,
  uint64_t endgame_steps;    // unless that takes more than this.
  bool solves_tiny_boards;   // Whatever it takes.
};

constexpr Breadth kNarrow{.candidates = 3, .margin = 0.02, .threats_counted = 3};
constexpr Breadth kBroad{.candidates = 8, .margin = 0.04, .threats_counted = 5};

constexpr Effort kFast{
    .breadth = kNarrow,
    .depth = {},
    .endgame_arrangements = 100,
    .endgame_steps = 30'000,
    .solves_tiny_boards = false,
};

constexpr Effort kStandard{
    .breadth = kBroad,
    .depth = {.candidates = 3, .margin = 0.01, .replies = kNarrow, .trust = 0.55, .least_reach = 1},
    .endgame_arrangements = 500,
    .endgame_steps = 300'000,
    .solves_tiny_boards = false,
};

constexpr Effort kStrong{
    .breadth = kBroad,
    .depth = {.candidates = 5,
              .margin = 0.025,
              .replies = {.candidates = 4, .margin = 0.02, .threats_counted = 3},
              .trust = 0.8,
              .least_reach = 0.025},
    .endgame_arrangements = 2000,
    .endgame_steps = 1'500'000,
    .solves_tiny_boards = true,
};

inline Effort effort_named(std::string_view name) {
  if (name == "fast") return kFast;
  if (name == "standard") return kStandard;
  if (name == "strong") return kStrong;
  throw std::invalid_argument("the effort must be fast, standard or strong");
}

}  // namespace mineproof
