// The Z80's arithmetic: each function gives a result and updates the flags.
#pragma once

#include "runtime/cpu/z80.h"

#include <array>
#include <bit>
#include <cstdint>

namespace typein::cpu::z80 {

constexpr std::uint8_t kSignZeroParity = Z80::kSign | Z80::kZero | Z80::kParity;

constexpr std::uint8_t signAndZero(std::uint8_t value) {
  return (value & (Z80::kSign | Z80::kCopiedBits)) | (value == 0 ? Z80::kZero : 0);
}

// The flags after a logical operation, by its result.
inline constexpr auto kLogicFlags = [] {
  std::array<std::uint8_t, 256> flags{};
  for (unsigned value = 0; value < flags.size(); ++value)
    flags[value] = signAndZero(value) | (std::popcount(value) % 2 == 0 ? Z80::kParity : 0);
  return flags;
}();

// `carries` has a 1 for each bit that got a carry or a borrow. Overflow is one into the sign and none out, or the
// reverse.
constexpr std::uint8_t carryFlags(unsigned carries) {
  return (carries & Z80::kHalfCarry) | (carries >> 8 & Z80::kCarry) | ((carries >> 5 ^ carries >> 6) & Z80::kParity);
}

inline std::uint8_t add(unsigned left, unsigned right, unsigned carry, std::uint8_t& flags) {
  const unsigned sum = left + right + carry;
  flags = signAndZero(sum) | carryFlags(left ^ right ^ sum);
  return sum;
}

inline std::uint8_t subtract(unsigned left, unsigned right, unsigned borrow, std::uint8_t& flags) {
  const unsigned difference = left - right - borrow;
  flags = signAndZero(difference) | carryFlags(left ^ right ^ difference) | Z80::kSubtract;
  return difference;
}

// INC and DEC leave the carry alone.
inline std::uint8_t count(std::uint8_t value, bool up, std::uint8_t& flags) {
  std::uint8_t fresh = 0;
  const std::uint8_t result = up ? add(value, 1, 0, fresh) : subtract(value, 1, 0, fresh);
  flags = (fresh & ~Z80::kCarry) | (flags & Z80::kCarry);
  return result;
}

// ADD, ADC, SUB, SBC, AND, XOR, OR and CP, by their row in the opcode table.
inline std::uint8_t accumulate(unsigned row, std::uint8_t a, std::uint8_t operand, std::uint8_t& flags) {
  switch (row) {
  case 0:
    return add(a, operand, 0, flags);
  case 1:
    return add(a, operand, flags & Z80::kCarry, flags);
  case 2:
    return subtract(a, operand, 0, flags);
  case 3:
    return subtract(a, operand, flags & Z80::kCarry, flags);
  case 4:
    flags = kLogicFlags[a & operand] | Z80::kHalfCarry;
    return a & operand;
  case 5:
    flags = kLogicFlags[a ^ operand];
    return a ^ operand;
  case 6:
    flags = kLogicFlags[a | operand];
    return a | operand;
  default:
    subtract(a, operand, 0, flags);
    flags = (flags & ~Z80::kCopiedBits) | (operand & Z80::kCopiedBits);
    return a;
  }
}

// ADC HL and SBC HL. The chip works a byte at a time, so the flags are the high byte's, but for zero.
inline std::uint16_t accumulateWord(unsigned left, unsigned right, bool subtracts, std::uint8_t& flags) {
  const unsigned row = subtracts ? 3 : 1;
  const std::uint8_t low = accumulate(row, left, right, flags);
  const std::uint8_t high = accumulate(row, left >> 8, right >> 8, flags);
  if (low != 0) flags &= ~Z80::kZero;
  return high << 8 | low;
}

inline std::uint16_t addWord(unsigned left, unsigned right, std::uint8_t& flags) {
  const unsigned sum = left + right;
  flags = (flags & kSignZeroParity) | (sum >> 8 & Z80::kCopiedBits) | ((left ^ right ^ sum) >> 8 & Z80::kHalfCarry) |
          sum >> 16;
  return sum;
}

// RLC, RRC, RL, RR, SLA, SRA, SLL and SRL, by their row. Even rows go left.
inline std::uint8_t shift(unsigned row, std::uint8_t value, std::uint8_t& flags) {
  const bool left = row % 2 == 0;
  const unsigned leaving = left ? value >> 7 : value & 1;
  unsigned entering = leaving;
  if (row >= 6)
    entering = left ? 1 : 0;
  else if (row >= 4)
    entering = left ? 0 : value >> 7;
  else if (row >= 2)
    entering = flags & Z80::kCarry;
  const std::uint8_t result = left ? value << 1 | entering : value >> 1 | entering << 7;
  flags = kLogicFlags[result] | leaving;
  return result;
}

inline void testBit(unsigned bit, std::uint8_t value, std::uint8_t copied, std::uint8_t& flags) {
  flags = (flags & Z80::kCarry) | Z80::kHalfCarry | (kLogicFlags[value & 1 << bit] & kSignZeroParity) |
          (copied & Z80::kCopiedBits);
}

inline std::uint8_t decimalAdjust(std::uint8_t a, std::uint8_t& flags) {
  const bool carry = (flags & Z80::kCarry) != 0 || a > 0x99;
  const bool halfCarry = (flags & Z80::kHalfCarry) != 0 || (a & 0x0F) > 9;
  const unsigned correction = (carry ? 0x60 : 0) | (halfCarry ? 0x06 : 0);
  const std::uint8_t result = (flags & Z80::kSubtract) != 0 ? a - correction : a + correction;
  flags = kLogicFlags[result] | (flags & Z80::kSubtract) | ((a ^ result) & Z80::kHalfCarry) | (carry ? Z80::kCarry : 0);
  return result;
}

}  // namespace typein::cpu::z80
