// ProDOS's global page, which programs PEEK and POKE.
#pragma once

#include "runtime/disk/prodos.h"
#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2::prodos {

using disk::ProDos;

constexpr Address kMli = 0xBF00;
constexpr Address kDrivers = 0xBF10;  // A word for each slot's drive 1, and then for each one's drive 2.
constexpr Address kLastUnit = 0xBF30;
constexpr Address kUnitCount = 0xBF31;  // Less one. The units follow.
constexpr Address kPagesInUse = 0xBF58;
constexpr Address kDateAndTime = 0xBF90;
constexpr Address kLevel = 0xBF94;  // A file that is opened gets it, and closing all files spares those below it.
constexpr Address kMachineKind = 0xBF98;
constexpr Address kSlotsInUse = 0xBF99;
constexpr Address kHasPrefix = 0xBF9A;
constexpr Address kVersions = 0xBFFD;

// Where the jumps and tables of the page lead.
constexpr Address kMliEntry = 0xBFB7;
constexpr Address kBlockDriver = 0xC610;

constexpr int kPagesPerBuffer = 4;
constexpr std::size_t kLongestPath = 64;  // Or prefix.

inline std::uint32_t numberAt(Address address, int length) {
  std::uint32_t value = 0;
  for (int i = length - 1; i >= 0; --i)
    value = value << 8 | microsoft::peek(address + i);
  return value;
}

inline void setNumber(Address address, std::uint32_t value, int length) {
  for (int i = 0; i < length; ++i)
    microsoft::poke(address + i, value >> 8 * i);
}

}  // namespace typein::apple2::prodos
