#include "player/player.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "player/first_click.hpp"
#include "player/referee.hpp"
#include "player/ties.hpp"
#include "position_argument.hpp"

namespace mineproof {

namespace {

FirstClick rule(bool opening) { return opening ? FirstClick::kOpening : FirstClick::kSafe; }

// A choice, with what a person needs to be told why.
struct Advice {
  int cell;
  Reason reason;
  std::optional<double> win_rate;  // Of the whole game, where it is exact.
  double search_win_rate;          // Of the tie, the region or the endgame.
  double progress;  // The chance, if the guess is safe, that it proves another cell safe.
  std::vector<int> closed_cells;
};

Knowledge stuck_position(const Grid& grid, const uint8_t* codes, int mines, Player& player) {
  if (mines < 0) throw std::invalid_argument("the mine total is needed");
  Knowledge knowledge(grid);
  knowledge.load(codes, mines);
  if (player.deduce(knowledge) || knowledge.unknown_count() == 0) {
    throw std::invalid_argument("the position needs no guess");
  }
  return knowledge;
}

Advice advise(int rows, int cols, const nb::bytes& cells, int mines, const std::string& effort) {
  const Grid grid(rows, cols);
  const uint8_t* codes = flat_grid(grid, cells);
  nb::gil_scoped_release released;
  Player player(effort_named(effort));
  const Knowledge knowledge = stuck_position(grid, codes, mines, player);
  const Choice choice = player.guess(knowledge);

  Advice advice{choice.cell, choice.reason, std::nullopt, choice.win_rate, 0, {}};
  if (choice.reason == Reason::kTie || choice.reason == Reason::kRegion) {
    advice.closed_cells.assign(player.closed_cells().begin(), player.closed_cells().end());
    // These moves are among the best, so the position's chance is theirs.
    if (const auto whole = player.solve_endgame(knowledge)) advice.win_rate = whole->win_rate;
  } else if (choice.reason == Reason::kEndgame) {
    advice.win_rate = choice.win_rate;
  } else if (choice.reason == Reason::kOutlook) {
    const Candidate& best = player.candidates()[0];
    for (const Outcome& outcome : best.outcomes) {
      if (outcome.safe_cells > 0) advice.progress += outcome.chance / best.guess.safety;
    }
  }
  return advice;
}

std::vector<std::vector<int>> ties(int rows, int cols, const nb::bytes& cells) {
  const Grid grid(rows, cols);
  const uint8_t* codes = flat_grid(grid, cells);
  nb::gil_scoped_release released;
  Knowledge knowledge(grid);
  knowledge.load(codes, kNoTotal);
  Frontier frontier;
  if (!frontier.build(knowledge)) throw std::invalid_argument("a clue cannot hold");
  return find_ties(knowledge, frontier);
}

std::pair<int, std::optional<double>> first_click(int rows, int cols, int mines, bool opening,
                                                  const std::string& effort) {
  const auto choice =
      choose_first_click(Grid(rows, cols), mines, rule(opening), effort_named(effort));
  return {choice.cell, choice.win_rate};
}

std::optional<std::pair<uint64_t, uint64_t>> play(Referee& referee, uint64_t seed,
                                                  uint64_t first_game, uint64_t games) {
  uint64_t wins = 0, signature = 0;
  for (uint64_t game = first_game; game < first_game + games; ++game) {
    const auto record = referee.play(seed, game);
    if (!record) return std::nullopt;
    wins += record->won;
    signature += record->signature;
  }
  return std::pair(wins, signature);
}

}  // namespace

void bind_player(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::exception<OverBudget>(module, "OverBudget");

  nb::enum_<Reason>(module, "Reason")
      .value("TIE", Reason::kTie)
      .value("REGION", Reason::kRegion)
      .value("ENDGAME", Reason::kEndgame)
      .value("FREE_GUESS", Reason::kFreeGuess)
      .value("OUTLOOK", Reason::kOutlook)
      .value("SHORTLIST", Reason::kShortlist);
  nb::class_<Advice>(module, "Advice")
      .def_ro("cell", &Advice::cell)
      .def_ro("reason", &Advice::reason)
      .def_ro("win_rate", &Advice::win_rate)
      .def_ro("search_win_rate", &Advice::search_win_rate)
      .def_ro("progress", &Advice::progress)
      .def_ro("closed_cells", &Advice::closed_cells);

  module.def("advise", advise, "rows"_a, "cols"_a, "cells"_a, "mines"_a, "effort"_a,
             "The best guess in a position that has no proven safe cell.");
  module.def("ties", ties, "rows"_a, "cols"_a, "cells"_a,
             "The 50/50s that nothing can resolve. Proven mines must be 11, and safe cells 12.");
  module.def("first_click", first_click, "rows"_a, "cols"_a, "mines"_a, "opening"_a, "effort"_a,
             released, "The cell to start at, and the chance to win where that is exact.");

  nb::class_<Referee>(module, "Referee", "Plays seeded games. One thread at a time may `play`.")
      .def(
          "__init__",
          [](Referee* self, int rows, int cols, int mines, bool opening, int start,
             const std::string& effort) {
            new (self) Referee(Grid(rows, cols), mines, rule(opening), start, effort_named(effort));
          },
          "rows"_a, "cols"_a, "mines"_a, "opening"_a, "start"_a, "effort"_a)
      .def("play", play, "seed"_a, "first_game"_a, "games"_a, released,
           "The wins and the sum of the games' signatures, or None if it was stopped.")
      .def("stop", &Referee::stop);
}

}  // namespace mineproof
