// What a read of the BASIC or KERNAL ROM gives: the tables and constants that programs use, and otherwise 0.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <optional>

namespace typein::c64 {

constexpr microsoft::Address kDefaultVectors = 0xFD30;  // For $0314 to $0333.
constexpr int kKernalVectorBytes = 32;

std::uint8_t romByte(microsoft::Address address);

// The first byte of the RAM under one of the two ROMs that is not a copy of it, apart from text and colours that only
// matter outside a run.
std::optional<microsoft::Address> firstPatch(microsoft::Address rom);

}  // namespace typein::c64
