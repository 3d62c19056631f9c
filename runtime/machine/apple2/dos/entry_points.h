// Booting DOS, and what machine code can reach of it. RWTS and the file manager set the carry after an error.
#pragma once

#include "runtime/basic/microsoft/service.h"

#include <span>

namespace typein::apple2::dos {

std::span<const microsoft::Service> services();

void boot();  // PR#6: runs the greeting program of the disk in the first drive.

}  // namespace typein::apple2::dos
