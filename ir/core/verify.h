// The IR's invariants:
// - An operand is an earlier instruction of its block, of the type that the operation's signature asks for.
// - Every variable, local, exit and block that is named exists.
// - A terminator has the value, the targets and the next block that its flow needs.
// - A program's blocks are in the order of the text, and the last is the end of the text.
// - Machine instructions appear only in kernels, and there whatever can leave has an exit.
#pragma once

#include "ir/core/program.h"

namespace typein::ir {

// Throws std::logic_error, naming the line and the first invariant that is broken.
void verify(const Program& program);
void verify(const Program& program, const Kernel& kernel);

}  // namespace typein::ir
