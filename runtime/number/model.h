// The ROMs' arithmetic on integer mantissas: complete, and the definition of what the fast path in inline.h must give.
//
// As in the ROM, a left operand is rounded and a right operand may be wide. No operand may have overflowed.
#pragma once

#include "runtime/number/number.h"

#include <bit>
#include <cstdint>

namespace typein::number::model {

constexpr int kBias = 128;
constexpr int kLargestExponent = 255;
constexpr int kWideBits = 40;
constexpr int kRoundingBits = 8;
constexpr std::uint64_t kRoundingByte = 0xFF;
constexpr std::uint64_t kTopBit = std::uint64_t{1} << (kWideBits - 1);

// The value is mantissa * 2^(exponent - kBias - kWideBits). Zero has every field 0.
struct Float {
  std::uint64_t mantissa = 0;
  int exponent = 0;
  bool negative = false;

  constexpr bool isZero() const { return exponent == 0; }
  constexpr bool overflowed() const { return exponent > kLargestExponent; }
  constexpr std::uint32_t storedMantissa() const { return mantissa >> kRoundingBits; }
};

constexpr Float kOverflowed{kTopBit, kLargestExponent + 1};

// From the five bytes of a variable, written as one number with the exponent first.
constexpr Float stored(std::uint64_t bytes) {
  const int exponent = bytes >> 32;
  if (exponent == 0) return {};
  const std::uint64_t mantissa = (bytes & 0xFFFFFFFF) << kRoundingBits;
  return {mantissa | kTopBit, exponent, (mantissa & kTopBit) != 0};
}

constexpr Float kHalf = stored(0x80'00000000);
constexpr Float kOne = stored(0x81'00000000);

constexpr int kDoubleFractionBits = 52;
constexpr int kDoubleSpareBits = kDoubleFractionBits + 1 - kWideBits;
constexpr int kDoubleExponentOffset = 1022 - kBias;

// A fault, like any double that is too large, gives an overflowed number.
constexpr Float fromDouble(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const int exponent = static_cast<int>(bits >> kDoubleFractionBits & 0x7FF) - kDoubleExponentOffset;
  if (exponent <= 0) return {};
  return {(bits >> kDoubleSpareBits & (kTopBit - 1)) | kTopBit, exponent, (bits >> 63) != 0};
}

// The code sits high in a quiet NaN, where rounding and masking leave it alone.
constexpr int kFaultShift = 48;
constexpr double faultValue(Fault fault) {
  constexpr std::uint64_t kQuietNan = 0x7FF8'0000'0000'0000;
  return std::bit_cast<double>(kQuietNan | static_cast<std::uint64_t>(fault) << kFaultShift);
}

constexpr double toDouble(Float value) {
  if (value.isZero()) return 0;
  if (value.overflowed()) return faultValue(Fault::Overflow);
  const std::uint64_t sign = static_cast<std::uint64_t>(value.negative) << 63;
  const std::uint64_t exponent = value.exponent + kDoubleExponentOffset;
  return std::bit_cast<double>(sign | exponent << kDoubleFractionBits | (value.mantissa ^ kTopBit) << kDoubleSpareBits);
}

// The result for an operand that `fromDouble` calls overflowed.
constexpr double passFault(double operand) {
  return __builtin_isnan(operand) ? operand : faultValue(Fault::Overflow);
}

constexpr Float negate(Float value) {
  value.negative = !value.negative && !value.isZero();
  return value;
}

constexpr Float magnitude(Float value) {
  value.negative = false;
  return value;
}

// The ROM gives up after four bytes, so what lies wholly in the rounding byte is lost.
constexpr Float normalise(Float value) {
  if (value.mantissa <= kRoundingByte) return {};
  const int places = std::countl_zero(value.mantissa) - (64 - kWideBits);
  if (places >= value.exponent) return {};
  return {value.mantissa << places, value.exponent - places, value.negative};
}

constexpr Float absorbCarry(Float value) {
  const int carry = value.mantissa >> kWideBits;
  return {value.mantissa >> carry, value.exponent + carry, value.negative};
}

constexpr Float round(Float value) {
  value.mantissa = (value.mantissa + 0x80) & ~kRoundingByte;
  if (value.mantissa >> kWideBits != 0) [[unlikely]]
    return {kTopBit, value.exponent + 1, value.negative};
  return value;
}

constexpr Float fromInteger(std::int32_t value) {
  const std::int64_t wide = value;
  const std::uint64_t size = wide < 0 ? -wide : wide;
  return normalise({size << kRoundingBits, kBias + 32, value < 0});
}

constexpr std::uint64_t shiftRight(std::uint64_t mantissa, int places) {
  return mantissa >> (places < kWideBits ? places : kWideBits);
}

[[gnu::always_inline]] constexpr Float add(Float left, Float right) {
  if (right.isZero()) return left;
  if (left.isZero()) return right;
  const int exponent = left.exponent > right.exponent ? left.exponent : right.exponent;
  const std::uint64_t first = shiftRight(left.mantissa, exponent - left.exponent);
  const std::uint64_t second = shiftRight(right.mantissa, exponent - right.exponent);
  if (left.negative == right.negative) {
    // Comparing equal exponents leaves the carry set, and no shift comes to clear it.
    const std::uint64_t strayCarry = left.exponent == right.exponent ? 1 : 0;
    return absorbCarry({first + second + strayCarry, exponent, left.negative});
  }
  const bool rightWins = second > first;
  return normalise({rightWins ? second - first : first - second, exponent, left.negative != rightWins});
}

[[gnu::always_inline]] constexpr Float subtract(Float left, Float right) {
  return add(left, negate(right));
}

// The multiply bug. The right operand's bytes are taken from the low end, and a zero byte that follows a zero byte
// shifts the partial product nine places.
[[gnu::cold, gnu::noinline]] constexpr std::uint64_t productByBytes(std::uint64_t left, std::uint64_t right) {
  std::uint64_t product = 0;
  bool afterZero = false;
  for (; right != 0; right >>= 8) {
    const std::uint64_t byte = right & 0xFF;
    product = (product >> 8) + left * byte;
    if (byte == 0 && afterZero) product >>= 1;
    afterZero = byte == 0;
  }
  return product;
}

// Two zero bytes in a row, with something below them.
constexpr bool meetsBug(std::uint64_t mantissa) {
  if ((mantissa & 0xFF0000) != 0) [[likely]]
    return false;
  return (mantissa & 0xFFFF) != 0 && ((mantissa & 0xFF000000) == 0 || (mantissa & 0xFF00) == 0);
}

constexpr std::uint64_t highProduct(std::uint64_t left, std::uint64_t right) {
  return static_cast<__uint128_t>(left) * right >> 64;
}

// The top 40 bits of the product of the mantissas, not normalised.
[[gnu::always_inline]] constexpr std::uint64_t product(Float left, Float right) {
  if (meetsBug(right.mantissa)) [[unlikely]]
    return productByBytes(left.storedMantissa(), right.mantissa);
  return highProduct(left.mantissa << (64 - kWideBits), right.mantissa);
}

// For a product or quotient, which is at most one place short. Overflow is judged first, so 2^63 * 2^63 fails.
constexpr Float normaliseOnce(Float value) {
  if (value.overflowed()) return kOverflowed;
  const int places = value.mantissa < kTopBit ? 1 : 0;
  if (places >= value.exponent) return {};
  return {value.mantissa << places, value.exponent - places, value.negative};
}

[[gnu::always_inline]] constexpr Float multiply(Float left, Float right) {
  if (left.isZero() || right.isZero()) return {};
  return normaliseOnce({product(left, right), left.exponent + right.exponent - kBias, left.negative != right.negative});
}

// The divisor is rounded too, and is not zero. The quotient has 33 binary places.
[[gnu::always_inline]] constexpr Float divide(Float left, Float right) {
  if (left.isZero()) return {};
  const std::uint64_t dividend = std::uint64_t{left.storedMantissa()} << 32;
  const std::uint64_t divisor = right.storedMantissa();
  const std::uint64_t lastBit = dividend % divisor * 2 >= divisor ? 1 : 0;
  const std::uint64_t quotient = dividend / divisor * 2 + lastBit;
  const int exponent = left.exponent - right.exponent + kBias + 1;
  // At the smallest exponent the ROM has already cleared the sign, expecting a zero.
  return normaliseOnce({quotient << 6, exponent, left.negative != right.negative && exponent != 1});
}

// From 2^31 up INT changes nothing, not even the rounding byte.
constexpr bool isBeyondFloor(Float value) {
  return value.exponent >= kBias + 32;
}

constexpr std::int32_t floorToInteger(Float value) {
  const std::int64_t mantissa = value.mantissa;
  const int places = kBias + kWideBits - value.exponent;
  return (value.negative ? -mantissa : mantissa) >> (places < kWideBits ? places : kWideBits);
}

constexpr Float floor(Float value) {
  return isBeyondFloor(value) ? value : fromInteger(floorToInteger(value));
}

// The sign of left - right. The right side's last byte is rounded without a carry into the byte above.
constexpr int compare(Float left, Float right) {
  if (left.negative != right.negative) return left.negative ? -1 : 1;
  const std::uint64_t wrapped = (right.mantissa & ~std::uint64_t{0xFFFF}) | ((right.mantissa + 0x80) & 0xFF00);
  if (left.exponent == right.exponent && left.mantissa == wrapped) return 0;
  const bool smaller =
      left.exponent != right.exponent ? left.exponent < right.exponent : left.mantissa < right.mantissa;
  return smaller != left.negative ? -1 : 1;
}

}  // namespace typein::number::model
