// Text that is read at run time, and not by the statement that holds it.
#pragma once

#include "frontend/lower/microsoft/lowering.h"

namespace typein::frontend::microsoft {

// Makes the thunks of a statement that has been lowered: the body of a DEF, or whatever machine code may read.
void lowerThunks(Lowering& lowering, ir::BlockId owner);

}  // namespace typein::frontend::microsoft
