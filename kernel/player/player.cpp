#include "player/player.hpp"

#include <algorithm>
#include <stdexcept>

#include "player/first_click.hpp"
#include "player/ties.hpp"

namespace mineproof {

namespace {

constexpr uint64_t kCountingSteps = 200'000'000;
constexpr uint64_t kLookaheadSteps = 50'000'000;
constexpr int kMostSearchedCells = 400;  // Bounds the table, and the depth of recursion.

bool is_close_call(std::span<const Candidate> candidates, const Depth& depth) {
  return depth.candidates > 1 && candidates.size() > 1 &&
         candidates[1].value >= candidates[0].value * (1 - depth.margin);
}

bool is_closed(const Knowledge& knowledge, const Counter& counter, int component) {
  const Frontier& frontier = counter.frontier();
  for (int box : counter.ordering().boxes(component)) {
    for (int cell : frontier.boxes[box].cells) {
      for (int neighbour : knowledge.unknown_around(cell)) {
        const int other = frontier.box_of(neighbour);
        if (other == Frontier::kSea || counter.ordering().component_of(other) != component) {
          return false;
        }
      }
    }
  }
  return true;
}

}  // namespace

bool Player::deduce(Knowledge& knowledge) {
  const auto expect = [](bool possible) {
    if (!possible) throw std::invalid_argument("no arrangement fits the position");
  };
  Budget budget(kCountingSteps);
  for (;;) {
    expect(knowledge.settle());
    if (knowledge.has_safe()) return true;
    expect(counter_.sweep(knowledge, budget));
    // Newly marked mines change the boxes, and a guess must not depend on how they were found.
    if (counter_.mark_swept(knowledge)) continue;
    expect(counter_.weigh(knowledge, budget));
    if (!counter_.mark_weighed(knowledge)) return false;
  }
}

Choice Player::guess(const Knowledge& knowledge) {
  candidates_ = {};
  if (auto choice = take_tie(knowledge)) return *choice;
  if (auto choice = solve_region(knowledge)) return *choice;
  if (auto choice = solve_endgame(knowledge)) return *choice;
  return look_ahead(knowledge);
}

std::optional<Choice> Player::take_tie(const Knowledge& knowledge) {
  const auto ties = find_ties(knowledge, counter_.frontier());
  if (ties.empty()) return std::nullopt;
  closed_cells_ = ties[0];
  return Choice{ties[0][0], Reason::kTie, 0.5};
}

// With its number of mines fixed, a closed region neither tells nor learns anything.
std::optional<Choice> Player::solve_region(const Knowledge& knowledge) {
  const Ordering& ordering = counter_.ordering();
  if (ordering.components() == 1 && counter_.frontier().sea_size() == 0) return std::nullopt;
  for (int component = 0; component < ordering.components(); ++component) {
    if (std::ssize(ordering.boxes(component)) > kMostSearchedCells) continue;
    if (!is_closed(knowledge, counter_, component)) continue;
    const int mines = counter_.fixed_mines(component);
    if (mines < 0 || counter_.ways(component, mines) > effort_.endgame_arrangements) continue;
    try {
      Budget budget(effort_.endgame_steps);
      const auto& region = lister_.list_component(knowledge, counter_, component, mines, budget);
      const auto [cell, win_rate] = endgame_.solve(region, budget);
      closed_cells_ = region.cells;
      return Choice{cell, Reason::kRegion, win_rate};
    } catch (const OverBudget&) {
      continue;
    }
  }
  return std::nullopt;
}

std::optional<Choice> Player::solve_endgame(const Knowledge& knowledge) {
  const bool must = effort_.solves_tiny_boards && is_tiny(knowledge.grid(), knowledge.total());
  const bool may = knowledge.unknown_count() <= kMostSearchedCells &&
                   counter_.odds().has_at_most(effort_.endgame_arrangements);
  if (!must && !may) return std::nullopt;
  try {
    Budget budget(must ? UINT64_MAX : effort_.endgame_steps);
    const auto [cell, win_rate] =
        endgame_.solve(lister_.list_board(knowledge, counter_, budget), budget);
    return Choice{cell, Reason::kEndgame, win_rate};
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

Choice Player::look_ahead(const Knowledge& knowledge) {
  std::optional<Choice> choice;
  try {
    Budget budget(kLookaheadSteps);
    scratch_ = knowledge;
    candidates_ = lookahead_.rank(*scratch_, counter_, effort_.breadth, budget);
    choice = Choice{candidates_[0].guess.cell,
                    lookahead_.found_free_guess() ? Reason::kFreeGuess : Reason::kOutlook};
    if (is_close_call(candidates_, effort_.depth)) {
      choice->cell = deepener_.rank(knowledge, candidates_, effort_.depth, budget)[0].guess.cell;
    }
  } catch (const OverBudget&) {
    // The choice of the last stage to finish stands.
  }
  return choice.value_or(Choice{lookahead_.shortlist()[0].cell, Reason::kShortlist});
}

}  // namespace mineproof
