// What the rest of the machine asks of the disk system, whether that is DOS 3.3 or ProDOS.
#pragma once

#include "runtime/machine/apple2/addresses.h"
#include "runtime/machine/apple2/hardware/disk.h"

#include <string_view>

namespace typein::apple2::system {

void start();  // Chooses it and the model too. The disk that the machine starts from has the last word.
void boot();   // PR#6

enum class Kind : bool { Dos, ProDos };
bool require(Kind kind);  // Whether it is the one that runs. If not, the call of its routine is refused.

// Its code is not here, so a program's change to it may do nothing. Only the first is told.
void warnOfPatch(Address address);

std::string_view takeErrorText(int code);  // Nothing, for an error of Applesoft's own.

bool programIsRunning();
bool hasExecFile();

bool isWritingFile();
Disk withFilesClosed(int index);  // A copy of the disk.

}  // namespace typein::apple2::system
