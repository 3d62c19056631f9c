// How the machine starts, and starts again.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2 {

constexpr Address kMonitorBreak = 0xFA59;  // What the BRK vector holds at first.

// Memory as the monitor, Applesoft and DOS leave it, with the screen cleared and RUN just begun.
void initialiseMemory();

// Applesoft's cold start, which DOS's leads to. The program is gone, so the run ends unless there is more to type.
void coldStart();
void resetProgramStart();  // Which a program may have moved.

// A byte after the vector tells RESET that the machine has not just been switched on.
void approveResetVector();
bool resetVectorIsApproved();

}  // namespace typein::apple2
