// The page of devices at 49152. Most act on any access, read or write.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2 {

std::uint8_t readSwitch(Address address);
void writeSwitch(Address address);

std::uint8_t timePaddle(int paddle);  // PREAD: its position, which takes longer to read the higher it is.

}  // namespace typein::apple2
