// The 40-bit floating point of Microsoft's 6502 BASICs, bit for bit.
//
// A number is a double. It is *wide* when it has the ROM's rounding byte, 40 bits of mantissa in all, and *rounded*
// when it has only the 32 that are stored. Operands may be wide: each function rounds those that the ROM rounds.
// Results are wide. A fault is a NaN that says which, and every function passes a fault in an operand on.
// The FPU must be in its default rounding mode.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace typein::number {

enum class Rom : std::uint8_t { Commodore, Apple };

enum class Fault : std::uint8_t { None, Overflow, DivisionByZero, IllegalQuantity };
Fault faultOf(double result);

double round(double value);  // May overflow.

// The five bytes of a variable. `pack` takes a rounded number.
using Packed = std::array<std::uint8_t, 5>;
Packed pack(double rounded);
double unpack(const std::uint8_t* bytes);

double add(double left, double right);
double subtract(double left, double right);
double multiply(double left, double right);
double divide(double left, double right);
double timesTen(double value);  // As the ROM's reading and printing do it, by a shift and an add.
double power(double left, double right);
int compare(double left, double right);  // The sign of left - right, as the relational operators see it.

double floor(double value);
double sqrt(double value);
double log(double value);
double exp(double value);
double sin(double value);
double cos(double value);
double tan(double value);
double atan(double value);

// RND. Each gives the result, rounded, which is also the new seed.
double nextRandom(Rom rom, double seed);
double seedRandom(Rom rom, double negativeArgument);
double randomFromBytes(std::array<std::uint8_t, 4> mantissa);  // The C64's RND(0), from the bytes in the ROM's order.

// Reads a number as VAL does, skipping blanks anywhere. In program text the exponent's sign is a token.
struct Parsed {
  double value = 0;
  std::size_t length = 0;  // Up to the first byte that is neither part of the number nor a blank.
};
Parsed parse(Rom rom, std::span<const std::uint8_t> text);

// As PRINT writes it, but with no blank before a positive number. Empty for a fault, or if rounding overflows.
std::string format(double value);

// --math fast: the same syntax and the same nine digits, for any double.
Parsed parseFast(Rom rom, std::span<const std::uint8_t> text);
std::string formatFast(double value);

}  // namespace typein::number
