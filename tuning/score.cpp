// Writes the score of each tuning game to standard output, as doubles. compare.py pairs them up.
#include <cstdio>

#include "options.hpp"
#include "trial.hpp"

int main(int count, char** arguments) {
  using namespace mineproof;
  Options options(count, arguments);
  const Grid grid(options.number("rows", 16), options.number("cols", 30));
  Trial trial(grid, options.number("mines", 99), options.first(), options.effort());
  const int seed = options.number("seed", 0), games = options.number("games", 10'000);
  options.expect_all_used();
  for (int game = 0; game < games; ++game) {
    const double score = trial.play(seed, game);
    std::fwrite(&score, sizeof score, 1, stdout);
  }
}
