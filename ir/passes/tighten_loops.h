#pragma once

#include "ir/passes/intervals.h"

namespace typein::passes {

// Takes out of inner loops what would keep LLVM from making them as tight as C's, or from vectorising them:
// - the poll, if some variable moves one way on every pass, so that the loop must end;
// - the overflow check on a running total, if a bold kernel can test before the loop that there is room for every pass;
// - the writes to slots, if nothing in the loop can leave the kernel. They are made when the loop ends, and
//   its ticks become one.
void tightenLoops(ir::Kernel& kernel, bool mayGuess);

}  // namespace typein::passes
