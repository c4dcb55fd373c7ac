// 50/50s that show in the layout itself. They reject most dense deals before any solving.
#pragma once

#include "dealing/field.hpp"

namespace mineproof::dealing {

// Whether a domino or a 2x2 block could swap its mines and its safe cells while every clue
// outside it stayed the same. No logic could then open one of its cells, so the board is unfair.
bool shows_coin_flip(const Field& field);

}  // namespace mineproof::dealing
