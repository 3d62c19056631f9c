// The routines of the ROM, DOS and ProDOS that machine code and CALL can reach. Each has a services.def that lists
// them.
#pragma once

#include "runtime/basic/microsoft/service.h"

#include <span>

namespace typein::apple2 {

std::span<const microsoft::Service> ownServices();

void saveRegisters();  // Where the monitor keeps them.
void restoreRegisters();

}  // namespace typein::apple2
