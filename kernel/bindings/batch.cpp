#include "bindings.hpp"

namespace mineproof {

void bind_batch(nb::module_&) {}

}  // namespace mineproof
