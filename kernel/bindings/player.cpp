#include "bindings.hpp"

namespace mineproof {

void bind_player(nb::module_&) {}

}  // namespace mineproof
