// What a read of the BASIC or KERNAL ROM gives: the tables, messages and constants that programs use, and otherwise 0.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace typein::c64 {

constexpr microsoft::Address kDefaultVectors = 0xFD30;  // For $0314 to $0333.
constexpr int kKernalVectorBytes = 32;

// The power-on message comes before and after the number of free bytes.
constexpr std::string_view kGreeting = "\x93\r    **** COMMODORE 64 BASIC V2 ****\r\r 64K RAM SYSTEM  ";
constexpr std::string_view kBytesFree = " BASIC BYTES FREE\r";

std::uint8_t romByte(microsoft::Address address);

// The first byte of the RAM under one of the two ROMs that is not a copy of it, apart from text and colours that only
// matter outside a run.
std::optional<microsoft::Address> firstPatch(microsoft::Address rom);

}  // namespace typein::c64
