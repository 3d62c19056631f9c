// Moving the machine's state into a kernel's slots, and back.
#pragma once

#include "runtime/abi/kernel.h"

namespace typein::microsoft::kernel {

enum class Readiness : std::uint8_t {
  Ready,
  NotYet,      // A variable is still to be made, or the stack is not as it must be.
  WrongGuess,  // The fallback may do.
};

// Unless it is ready, this changes nothing that the program can see.
Readiness prepare(const abi::Kernel& kernel);
void writeBack(const abi::Kernel& kernel, const abi::KernelExit& exit);

}  // namespace typein::microsoft::kernel
