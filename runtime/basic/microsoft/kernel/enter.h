// Going into a kernel, and coming back. See runtime/abi/kernel.h.
#pragma once

namespace typein::microsoft::kernel {

// Runs the statement's kernel, or its fallback, if the machine is as it assumes. Then the jump to its exit is left
// pending.
void enter(int statement);

}  // namespace typein::microsoft::kernel
