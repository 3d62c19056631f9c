// All that is not plain RAM: the page of devices at 49152, the ROM, and the memory that the IIe switches in.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2 {

// Each answers to sixteen addresses.
enum Device : Address {
  kKeyboardData = 0xC000,
  kKeyboardStrobe = 0xC010,
  kSpeaker = 0xC030,
  kDisplaySwitches = 0xC050,
  kGamePort = 0xC060,
  kPaddleTrigger = 0xC070,
  kLanguageCard = 0xC080,
  kDiskCard = 0xC0E0,
};

std::uint8_t readAddress(Address address);
void writeAddress(Address address, std::uint8_t value);

std::uint8_t timePaddle(int paddle);  // PREAD: its position, which takes longer to read the higher it is.

}  // namespace typein::apple2
