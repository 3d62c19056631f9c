// The monitor's, the graphics and DOS's routines that machine code and CALL can reach. services.def lists them.
#pragma once

#include "runtime/basic/microsoft/service.h"

#include <span>

namespace typein::apple2 {

std::span<const microsoft::Service> ownServices();

void saveRegisters();  // Where the monitor keeps them.
void restoreRegisters();

}  // namespace typein::apple2
