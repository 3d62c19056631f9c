// The PETSCII codes that do something other than show a character.
#pragma once

#include <cstdint>

namespace typein::c64::code {

constexpr std::uint8_t kStop = 0x03;
constexpr std::uint8_t kLockCase = 0x08;
constexpr std::uint8_t kUnlockCase = 0x09;
constexpr std::uint8_t kLineFeed = 0x0A;
constexpr std::uint8_t kReturn = 0x0D;
constexpr std::uint8_t kLowerCase = 0x0E;
constexpr std::uint8_t kDown = 0x11;
constexpr std::uint8_t kReverseOn = 0x12;
constexpr std::uint8_t kHome = 0x13;
constexpr std::uint8_t kDelete = 0x14;
constexpr std::uint8_t kRight = 0x1D;
constexpr std::uint8_t kRun = 0x83;
constexpr std::uint8_t kF1 = 0x85;
constexpr std::uint8_t kShiftedReturn = 0x8D;
constexpr std::uint8_t kUpperCase = 0x8E;
constexpr std::uint8_t kUp = 0x91;
constexpr std::uint8_t kReverseOff = 0x92;
constexpr std::uint8_t kClear = 0x93;
constexpr std::uint8_t kInsert = 0x94;
constexpr std::uint8_t kLeft = 0x9D;

// By colour number.
constexpr std::uint8_t kColours[16] = {144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155};

}  // namespace typein::c64::code
