// What each statement costs on the real machine.
#pragma once

#include "ir/core/program.h"
#include "runtime/number/number.h"

namespace typein::frontend::microsoft {

// Gives each block of a linked program its tick. The runtime adds what depends on the data.
void addTicks(ir::Program& program, number::Rom rom);

}  // namespace typein::frontend::microsoft
