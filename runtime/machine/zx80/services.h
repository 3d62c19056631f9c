// Our own versions of the ROM routines that machine code calls.
#pragma once

#include "runtime/cpu/z80.h"

namespace typein::zx80 {

// Does the job of the routine at `cpu.pc`, and returns from it. Gives false if services.def has no such routine.
bool serveRomCall(cpu::Z80& cpu);

// Machine code has jumped into the upper copy of RAM, where the hardware turns what it fetches into a picture.
void serveDisplayJump(cpu::Z80& cpu);

}  // namespace typein::zx80
