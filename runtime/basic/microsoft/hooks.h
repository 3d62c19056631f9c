// Extensions of BASIC get in by patching CHRGET or one of the C64's vectors. Compiled statements pass through neither.
#pragma once

#include "runtime/basic/microsoft/memory.h"

namespace typein::microsoft {

bool isInterpreterHook(Address address);

// Ends the run if any has been changed.
void refuseInterpreterHooks();

}  // namespace typein::microsoft
