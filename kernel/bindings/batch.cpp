#include "batch/batch.hpp"

#include <nanobind/ndarray.h>

#include <mutex>
#include <span>

#include "bindings.hpp"

namespace mineproof {

namespace {

template <typename Item>
using Array = nb::ndarray<Item, nb::c_contig, nb::device::cpu>;

template <typename Item>
std::span<Item> flat(const Array<Item>& array) {
  return {array.data(), array.size()};
}

// Steps run without the GIL, so two threads could otherwise meet in one batch.
struct SharedBatch {
  Batch batch;
  std::mutex turn;

  template <typename Job>
  auto use(Job job) {
    nb::gil_scoped_release released;
    const std::lock_guard held(turn);
    return job();
  }
};

}  // namespace

void bind_batch(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<SharedBatch>(module, "Batch", "Many games side by side, one move each a step.")
      .def(
          "__init__",
          [](SharedBatch* self, int boards, int rows, int cols, int mines, bool opening,
             int64_t max_steps) {
            const FirstClick first = opening ? FirstClick::kOpening : FirstClick::kSafe;
            new (self) SharedBatch{Batch(boards, Grid(rows, cols), mines, first, max_steps), {}};
          },
          "boards"_a, "rows"_a, "cols"_a, "mines"_a, "opening"_a, "max_steps"_a)
      .def(
          "restart",
          [](SharedBatch& self, int board, uint64_t seed) {
            self.use([&] { self.batch.restart(board, seed, 0); });
          },
          "board"_a, "seed"_a)
      .def(
          "advance",
          [](SharedBatch& self, int board) { self.use([&] { self.batch.advance(board); }); },
          "board"_a)
      .def(
          "episode",
          [](SharedBatch& self, int board) {
            return self.use([&] { return self.batch.stream(board); });
          },
          "board"_a)
      .def(
          "lay",
          [](SharedBatch& self, int board, const nb::bytes& numbers) {
            const std::span cells(static_cast<const uint8_t*>(numbers.data()), numbers.size());
            self.use([&] { self.batch.lay(board, cells); });
          },
          "board"_a, "numbers"_a)
      .def(
          "step",
          [](SharedBatch& self, Array<const int64_t> actions, Array<uint8_t> outcomes) {
            self.use([&] { self.batch.step(flat(actions), flat(outcomes)); });
          },
          "actions"_a.noconvert(), "outcomes"_a.noconvert())
      .def(
          "observe",
          [](SharedBatch& self, Array<int8_t> shown, Array<int8_t> covered) {
            self.use([&] { self.batch.observe(flat(shown), flat(covered)); });
          },
          "shown"_a.noconvert(), "covered"_a.noconvert());
}

}  // namespace mineproof
