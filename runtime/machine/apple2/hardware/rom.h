// What a program finds in the ROM and in the slots.
#pragma once

#include "runtime/machine/apple2/addresses.h"

#include <optional>
#include <vector>

namespace typein::apple2 {

// The ROM's code is not here, unless --rom gives it. Its tables and the bytes that tell one Apple from another are; the
// rest reads as 0.
std::uint8_t readRom(Address address);
bool romByteIsMissing(Address address);

std::vector<std::uint8_t> keywordTable();  // In the order of their tokens. The last letter of each has bit 7 set.

// While the card is read: the first byte of Applesoft that is not the ROM's.
std::optional<Address> firstPatchInCard();

}  // namespace typein::apple2
