// ProDOS's map of the pages of memory that are in use. It reads nothing into them.
#pragma once

#include "runtime/machine/apple2/prodos/mli/globals.h"

namespace typein::apple2::prodos {

inline void markPages(int first, int count, bool inUse) {
  for (int page = first; page < first + count && page < kDevices >> 8; ++page) {
    std::uint8_t& bits = ram(kPagesInUse + page / 8);
    bits = inUse ? bits | 0x80 >> page % 8 : bits & ~(0x80 >> page % 8);
  }
}

inline bool memoryIsFree(Address start, int length) {
  if (start < kAfterStack || start + length > kDevices) return false;
  for (int page = start >> 8; length > 0 && page <= (start + length - 1) >> 8; ++page) {
    if (ram(kPagesInUse + page / 8) & 0x80 >> page % 8) return false;
  }
  return true;
}

}  // namespace typein::apple2::prodos
