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
  if (effort_.takes_ties) {
    if (auto choice = take_tie(knowledge)) return *choice;
  }
  if (auto choice = solve_region(knowledge)) return *choice;
  if (auto choice = search_exactly(knowledge)) return *choice;
  const Choice outlook = look_ahead(knowledge);
  if (can_list(knowledge, effort_.searched_arrangements) && candidates_.size() > 1) {
    std::vector<int> first_cells;
    for (const Candidate& candidate : candidates_) {
      if (std::ssize(first_cells) == effort_.first_guesses) break;
      first_cells.push_back(candidate.guess.cell);
    }
    auto choice =
        search_board(knowledge, effort_.endgame_steps, effort_.later_guesses, first_cells);
    if (choice) return *choice;
  }
  return outlook;
}

std::optional<double> Player::exact_win_rate(const Knowledge& knowledge) {
  const auto choice = search_exactly(knowledge);
  return choice ? std::optional(choice->search_win_rate) : std::nullopt;
}

std::optional<Choice> Player::take_tie(const Knowledge& knowledge) {
  const auto ties = find_ties(knowledge, counter_.frontier());
  if (ties.empty()) return std::nullopt;
  closed_cells_ = ties[0];
  return Choice{ties[0][0], Reason::kTie, 0.5, true};
}

// With its number of mines fixed, a closed region neither tells nor learns anything.
std::optional<Choice> Player::solve_region(const Knowledge& knowledge) {
  const Ordering& ordering = counter_.ordering();
  if (ordering.components() == 1 && counter_.frontier().sea_size() == 0) return std::nullopt;
  for (int component = 0; component < ordering.components(); ++component) {
    if (std::ssize(ordering.boxes(component)) > kMostSearchedCells) continue;
    if (!is_closed(knowledge, counter_, component)) continue;
    const int mines = counter_.fixed_mines(component);
    if (mines < 0 || counter_.ways(component, mines) > effort_.exact_arrangements) continue;
    try {
      Budget budget(effort_.endgame_steps);
      const auto& region = lister_.list_component(knowledge, counter_, component, mines, budget);
      const auto [cell, wins, is_exact] = endgame_.solve(region, Endgame::kEveryGuess, {}, budget);
      closed_cells_ = region.cells;
      return Choice{cell, Reason::kRegion, double(wins) / region.count, is_exact};
    } catch (const OverBudget&) {
      continue;
    }
  }
  return std::nullopt;
}

bool Player::can_list(const Knowledge& knowledge, int most_arrangements) const {
  return knowledge.unknown_count() <= kMostSearchedCells &&
         double(counter_.odds().arrangements) < most_arrangements + 0.5;
}

std::optional<Choice> Player::search_exactly(const Knowledge& knowledge) {
  if (effort_.solves_tiny_boards && is_tiny(knowledge.grid(), knowledge.total())) {
    return search_board(knowledge, UINT64_MAX, Endgame::kEveryGuess, {});
  }
  if (!can_list(knowledge, effort_.exact_arrangements)) return std::nullopt;
  return search_board(knowledge, effort_.endgame_steps, Endgame::kEveryGuess, {});
}

std::optional<Choice> Player::search_board(const Knowledge& knowledge, uint64_t steps, int breadth,
                                           std::span<const int> first_cells) {
  try {
    Budget budget(steps);
    const Arrangements& all = lister_.list_board(knowledge, counter_, budget);
    const auto [cell, wins, is_exact] = endgame_.solve(all, breadth, first_cells, budget);
    return Choice{cell, Reason::kEndgame, double(wins) / all.count, is_exact};
  } catch (const OverBudget&) {
    return std::nullopt;
  }
}

Choice Player::look_ahead(const Knowledge& knowledge) {
  try {
    Budget budget(kLookaheadSteps);
    scratch_ = knowledge;
    candidates_ = lookahead_.rank(*scratch_, counter_, effort_.breadth, budget);
    return {candidates_[0].guess.cell,
            lookahead_.found_free_guess() ? Reason::kFreeGuess : Reason::kOutlook};
  } catch (const OverBudget&) {
    return {lookahead_.shortlist()[0].cell, Reason::kSafest};
  }
}

}  // namespace mineproof
