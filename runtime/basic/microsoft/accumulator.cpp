#include "runtime/basic/microsoft/accumulator.h"

#include <cmath>

namespace typein::microsoft {
namespace {

constexpr int kBias = 128;
constexpr int kWideBits = 40;
constexpr int kMantissaSize = 4;
constexpr std::uint8_t kSet = 0xff;

double load(Address at, std::uint8_t roundingByte) {
  if (tp_memory[at] == 0) return 0;
  std::uint64_t mantissa = 0;
  for (int i = 0; i < kMantissaSize; ++i)
    mantissa = mantissa << 8 | tp_memory[at + kMantissaOffset + i];
  const double size = std::ldexp(static_cast<double>(mantissa << 8 | roundingByte), tp_memory[at] - kBias - kWideBits);
  return topBitAt(at + kSignOffset) && size != 0 ? -size : size;
}

void storeMantissa(Address at, std::uint32_t mantissa) {
  for (int i = 0; i < kMantissaSize; ++i)
    tp_memory[at + kMantissaOffset + i] = mantissa >> 8 * (kMantissaSize - 1 - i);
}

// Gives the rounding byte.
std::uint8_t store(Address at, double value) {
  int exponent = 0;
  auto mantissa = static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), kWideBits));
  if (exponent + kBias <= 0) mantissa = 0;
  tp_memory[at] = mantissa == 0 ? 0 : exponent + kBias;
  storeMantissa(at, mantissa >> 8);
  tp_memory[at + kSignOffset] = value < 0 ? kSet : 0;
  return mantissa;
}

}  // namespace

double accumulator() {
  return load(layout.accumulator, tp_memory[layout.roundingByte]);
}

void setAccumulator(double value) {
  tp_memory[layout.roundingByte] = store(layout.accumulator, value);
}

double argument() {
  return load(layout.argument, 0);
}

void setArgument(double rounded) {
  store(layout.argument, rounded);
  tp_memory[layout.signsDiffer] =
      tp_memory[layout.argument + kSignOffset] ^ tp_memory[layout.accumulator + kSignOffset];
}

void giveNumber(double value) {
  setAccumulator(value);
  tp_memory[layout.valueType] = 0;
}

void giveString(Address string) {
  const bool exists = string != layout.missingVariable;
  for (int i = 0; exists && i < kLowWordOffset; ++i)
    tp_memory[layout.accumulator + i] = tp_memory[string + i];
  setWord(layout.accumulator + kLowWordOffset, string);
  tp_memory[layout.roundingByte] = 0;
  tp_memory[layout.valueType] = kSet;
}

bool holdsString() {
  return topBitAt(layout.valueType);
}

Address heldString() {
  return wordAt(layout.accumulator + kLowWordOffset);
}

void setWholeMantissa(std::int32_t value) {
  storeMantissa(layout.accumulator, value);
}

}  // namespace typein::microsoft
