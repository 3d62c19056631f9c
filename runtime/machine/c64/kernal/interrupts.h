// Interrupts, which only a live run has.
#pragma once

#include <cstdint>

namespace typein::c64 {

// Takes those that have come due, and gives the cycle count of the next.
std::uint64_t takeInterrupts();

// The standard handler's work after UDTIM: the cursor, the keyboard, and acknowledging the timer.
void finishJiffyInterrupt();

}  // namespace typein::c64
