// Plays a position: proves what it can, and else picks the guess that wins most often.
// It is given only what a person would see, and the same position always gets the same move.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "counting/counter.hpp"
#include "deal.hpp"
#include "player/arrangements.hpp"
#include "player/effort.hpp"
#include "player/endgame.hpp"
#include "player/lookahead.hpp"

namespace mineproof {

enum class Reason {
  kTie,        // A 50/50 that nothing can resolve.
  kRegion,     // The best play of a region that the rest of the board cannot help.
  kEndgame,    // The best play of the whole game.
  kFreeGuess,  // The cell is a mine only where it is part of a tie.
  kOutlook,    // The best of the look-ahead.
  kShortlist,  // The look-ahead was over its budget.
};

struct Choice {
  int cell;
  Reason reason;
  double win_rate = 0;  // Exact, of the tie, the region or the endgame.
};

class Player {
 public:
  explicit Player(const Effort& effort) : effort_(effort) {}

  // Marks proven cells until one is safe, or there are no more. Returns whether one is safe.
  // Throws OverBudget, and std::invalid_argument if the position is impossible.
  bool deduce(Knowledge& knowledge);

  // Call it after `deduce` has found no safe cell, while some unknown cell could be safe.
  Choice guess(const Knowledge& knowledge);

  // Call it like `guess`. Empty unless the effort allows a search to the end of the game.
  std::optional<Choice> solve_endgame(const Knowledge& knowledge);

  // Of the last guess: the cells of its tie or region, and the look-ahead if one was needed.
  std::span<const int> closed_cells() const { return closed_cells_; }
  std::span<const Candidate> candidates() const { return candidates_; }

 private:
  std::optional<Choice> take_tie(const Knowledge& knowledge);
  std::optional<Choice> solve_region(const Knowledge& knowledge);
  Choice look_ahead(const Knowledge& knowledge);

  Effort effort_;
  Counter counter_;
  Lookahead lookahead_;
  Deepener deepener_;
  Lister lister_;
  Endgame endgame_;
  std::optional<Knowledge> scratch_;
  std::vector<int> closed_cells_;
  std::span<Candidate> candidates_;
};

}  // namespace mineproof
