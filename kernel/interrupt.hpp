// Lets the host stop a long search, as on Ctrl-C.
#pragma once

namespace mineproof {

// Set once by the host. It stops the search by throwing.
inline void (*interrupt_hook)() = nullptr;

// Long loops call this every few milliseconds of work; it may cost a few microseconds.
inline void poll_interrupt() {
  if (interrupt_hook) interrupt_hook();
}

}  // namespace mineproof
