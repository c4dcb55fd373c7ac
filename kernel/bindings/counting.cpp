#include "bindings.hpp"

namespace mineproof {

void bind_counting(nb::module_&) {}

}  // namespace mineproof
