// What a read of the BASIC or KERNAL ROM gives: the tables and constants that programs use, and otherwise 0.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>

namespace typein::c64 {

constexpr microsoft::Address kDefaultVectors = 0xFD30;  // For $0314 to $0333.
constexpr int kKernalVectorBytes = 32;

std::uint8_t romByte(microsoft::Address address);

}  // namespace typein::c64
