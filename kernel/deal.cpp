#include "deal.hpp"

#include <stdexcept>
#include <utility>

namespace mineproof {

void deal(const Grid& grid, int mines, int start, FirstClick first, Rng& rng,
          std::vector<uint8_t>& numbers) {
  if (start < 0 || start >= grid.area()) throw std::invalid_argument("the start is off the board");
  numbers.assign(grid.area(), 1);
  numbers[start] = 0;
  if (first == FirstClick::kOpening) {
    for (int cell : grid.around(start)) numbers[cell] = 0;
  }
  std::vector<int> pool(grid.area());
  int room = 0;
  for (int cell = 0; cell < grid.area(); ++cell) {
    pool[room] = cell;
    room += std::exchange(numbers[cell], 0);
  }
  if (mines < 0 || mines > room) throw std::invalid_argument("the mines do not fit on the board");

  for (int placed = 0; placed < mines; ++placed) {
    std::swap(pool[placed], pool[placed + rng.below(room - placed)]);
    for (int cell : grid.around(pool[placed])) ++numbers[cell];
  }
  for (int placed = 0; placed < mines; ++placed) numbers[pool[placed]] = kMine;
}

}  // namespace mineproof
