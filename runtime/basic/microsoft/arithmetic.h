// Numbers as the running program has them: the ROM's 40 bits, or doubles under --math fast. Faults become errors.
#pragma once

#include "runtime/basic/microsoft/layout.h"
#include "runtime/number/number.h"

#include <cstdint>
#include <span>
#include <string>

namespace typein::microsoft {

extern bool fastMath;

// Any number whose exponent is 0 is zero, and the ROM leaves the other bytes as they happen to be. These are the bytes
// of the newest zero in this statement. Only PEEK can tell, unless a POKE has set the sign: that prints as -0.
extern number::Packed newestZero;

double rounded(double value);

// Leaves enough of a number in FAC for IF to find there, when its condition is a string variable.
inline void leaveInAccumulator(double value) {
  tp_memory[layout.accumulator] = value != 0 ? 0x81 : 0;
}

// AYINT: a signed 16-bit number, rounded down.
int toInteger(double value);

// The sign of left - right, as the relational operators see it.
int compareNumbers(double left, double right);

// The dialect's true or false, for whether the sign of a difference is among the relations.
double relationHolds(int sign, int relation);

// The five bytes nearest to any double.
number::Packed packNearest(double value);

number::Parsed parseNumber(std::span<const std::uint8_t> text);

// FOUT: as STR$ gives it, with the C64's blank for a plus sign.
std::string formatNumber(double value);

// The same, sooner, for a whole number of nine digits or fewer, of which scaling loses nothing. Gives the length, or 0
// for any other number.
constexpr int kLongestWhole = 10;
int formatWhole(double value, char* text);
std::string formatScaled(double value);  // For those others.

void seedRandom(std::uint32_t seed);

}  // namespace typein::microsoft
