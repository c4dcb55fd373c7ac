#include <nanobind/stl/optional.h>

#include <stdexcept>

#include "bindings.hpp"
#include "dealing/fair.hpp"

namespace mineproof {

namespace {

std::optional<dealing::Technique> technique_from(std::optional<int> rank) {
  if (!rank) return std::nullopt;
  if (*rank < 0 || *rank > static_cast<int>(dealing::Technique::kCount)) {
    throw std::invalid_argument("a technique's rank is from 0 to 3");
  }
  return static_cast<dealing::Technique>(*rank);
}

template <auto search>
std::optional<nb::bytes> deal_fair(int rows, int cols, int mines, int start,
                                   std::optional<int> hardest, uint64_t seed, uint64_t stream,
                                   int64_t budget) {
  std::vector<uint8_t> mask;
  {
    nb::gil_scoped_release released;
    dealing::Field field(Grid(rows, cols), start);
    Rng rng(seed, stream);
    if (!search(field, mines, technique_from(hardest), budget, rng)) return std::nullopt;
    mask = field.mask();
  }
  return nb::bytes(mask.data(), mask.size());
}

}  // namespace

void bind_dealing(nb::module_& module) {
  using namespace nb::literals;
  module.def("deal_by_rejection", &deal_fair<dealing::deal_by_rejection>, "rows"_a, "cols"_a,
             "mines"_a, "start"_a, "hardest"_a.none(), "seed"_a, "stream"_a, "budget"_a,
             "The mask of the first fair deal within `budget` steps, or None.");
  module.def("deal_by_repair", &deal_fair<dealing::deal_by_repair>, "rows"_a, "cols"_a, "mines"_a,
             "start"_a, "hardest"_a.none(), "seed"_a, "stream"_a, "budget"_a,
             "The mask of a deal that was made fair within `budget` steps, or None.");
}

}  // namespace mineproof
