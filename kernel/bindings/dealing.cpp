#include "bindings.hpp"

namespace mineproof {

void bind_dealing(nb::module_&) {}

}  // namespace mineproof
