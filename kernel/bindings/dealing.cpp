#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "bindings.hpp"
#include "dealing/fair.hpp"

namespace mineproof {

namespace {

using namespace dealing;
using Cells = std::vector<std::pair<int, int>>;

Technique technique_from(int rank) {
  if (rank < 0 || rank > static_cast<int>(Technique::kCount)) {
    throw std::invalid_argument("a technique's rank is from 0 to 3");
  }
  return static_cast<Technique>(rank);
}

template <auto search>
std::optional<Cells> deal_fair(int rows, int cols, int mines, int start, std::optional<int> hardest,
                               uint64_t seed, uint64_t stream, int64_t budget) {
  Field field(Grid(rows, cols), start);
  Rng rng(seed, stream);
  const auto technique = hardest ? std::optional(technique_from(*hardest)) : std::nullopt;
  if (!search(field, mines, technique, budget, rng)) return std::nullopt;
  return field.mine_cells();
}

}  // namespace

void bind_dealing(nb::module_& module) {
  using namespace nb::literals;
  using Released = nb::call_guard<nb::gil_scoped_release>;
  module.def("deal_by_rejection", &deal_fair<deal_by_rejection>, "rows"_a, "cols"_a, "mines"_a,
             "start"_a, "hardest"_a.none(), "seed"_a, "stream"_a, "tries"_a, Released(),
             "The mines of the first fair deal among `tries`, or None.");
  module.def("deal_by_repair", &deal_fair<deal_by_repair>, "rows"_a, "cols"_a, "mines"_a,
             "start"_a, "hardest"_a.none(), "seed"_a, "stream"_a, "budget"_a, Released(),
             "The mines of a deal that was made fair within `budget` steps, or None.");
}

}  // namespace mineproof
