#pragma once

#include "ir/passes/specialise/specialise.h"

namespace typein::passes {

// Removes the guards and overflow checks that value ranges show cannot fail. A bold kernel also moves its tests of
// array elements and of plain RAM into its contract, where the runtime makes them once.
void removeChecks(ir::Kernel& kernel, const Subject& subject);

}  // namespace typein::passes
