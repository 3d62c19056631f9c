#pragma once

#include "ir/core/program.h"

namespace typein::passes {

// Removes the instructions, the writes to locals and the exits that nothing uses.
void removeDeadCode(ir::Kernel& kernel);

}  // namespace typein::passes
