// What the files of the Python module share.
#pragma once

#include <nanobind/nanobind.h>

namespace mineproof {

namespace nb = nanobind;

void bind_counting(nb::module_& module);
void bind_player(nb::module_& module);
void bind_dealing(nb::module_& module);
void bind_batch(nb::module_& module);

}  // namespace mineproof
