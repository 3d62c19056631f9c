// LOG and EXP, and the powers and roots that the ROMs make of them.
#include "runtime/number/inline.h"
#include "runtime/number/series.h"

namespace typein::number::model {
namespace {

constexpr Float kRootOfHalf = stored(0x80'3504F334);
constexpr Float kRootOfTwo = stored(0x81'3504F334);
constexpr Float kLogOfTwo = stored(0x80'317217F8);
constexpr Float kInverseLogOfTwo = stored(0x81'38AA3B29);
constexpr Series<4> kLogSeries{
    {stored(0x7F'5E56CB79), stored(0x80'139B0B64), stored(0x80'76389316), stored(0x82'38AA3B20)}, kBias - 5};
constexpr Series<8> kPowerOfTwoSeries{{stored(0x71'34583E56), stored(0x74'167EB31B), stored(0x77'2FEEE385),
                                       stored(0x7A'1D841C2A), stored(0x7C'6359580A), stored(0x7E'75FDE7C6),
                                       stored(0x80'31721810), kOne},
                                      kBias};

// Of a positive number.
[[gnu::always_inline]] inline Float logarithm(Float value) {
  const Float fraction{value.mantissa, kBias};
  const Float ratio = subtract(kOne, divide(kRootOfTwo, round(add(kRootOfHalf, fraction))));
  const Float logOfFraction = add(negate(kHalf), oddPolynomial(kLogSeries, ratio));
  return multiply(kLogOfTwo, add(round(logOfFraction), fromInteger(value.exponent - kBias)));
}

// EXP adds $50 to the rounding byte. A carry out of the top moves the other bytes down, but not that one.
Float nudge(Float value) {
  const std::uint64_t mantissa = value.mantissa + 0x50;
  if (mantissa >> kWideBits != 0) [[unlikely]]
    return {kTopBit | (mantissa & kRoundingByte), value.exponent + 1, value.negative};
  return {mantissa, value.exponent, value.negative};
}

[[gnu::always_inline]] inline Float exponential(Float value) {
  Float binary = multiply(kInverseLogOfTwo, value);
  if (binary.isZero()) return kOne;
  binary = nudge(binary);
  if (binary.overflowed()) return kOverflowed;
  if (binary.exponent >= kBias + 8) return binary.negative ? Float{} : kOverflowed;

  // The whole part is taken without the rounding byte, so the fraction can be just below 0.
  const int whole = floorToInteger({binary.mantissa & ~kRoundingByte, binary.exponent, binary.negative});
  if (whole == 127) return kOverflowed;
  if (whole == -128) return {};
  Float result = polynomial(kPowerOfTwoSeries, negate(subtract(fromInteger(whole), binary)));
  result.exponent += whole;
  return result;
}

// Both operands are rounded.
double raise(Float base, Float exponent) {
  if (exponent.isZero()) return 1;
  if (base.isZero()) return 0;
  bool negative = false;
  if (base.negative) {
    if (compare(exponent, floor(exponent)) != 0) return faultValue(Fault::IllegalQuantity);
    // From 2^31 up the ROM takes the parity from a stale scratch byte. We call such exponents even.
    negative = !isBeyondFloor(exponent) && (floorToInteger(exponent) & 1) != 0;
  }
  const Float scaled = multiply(exponent, logarithm(magnitude(base)));
  if (scaled.overflowed()) return faultValue(Fault::Overflow);
  const Float result = exponential(scaled);
  return toDouble(negative ? negate(result) : result);
}

}  // namespace
}  // namespace typein::number::model

using namespace typein::number;
using model::Float;

double tp_exact_log(double value) {
  const Float argument = model::fromDouble(value);
  if (argument.overflowed()) return model::passFault(value);
  if (argument.isZero() || argument.negative) return model::faultValue(Fault::IllegalQuantity);
  return model::toDouble(model::logarithm(argument));
}

double tp_exact_exp(double value) {
  const Float argument = model::fromDouble(value);
  if (argument.overflowed()) return model::passFault(value);
  return model::toDouble(model::exponential(argument));
}

double tp_exact_power(double left, double right) {
  const Float base = model::round(model::fromDouble(left));
  const Float exponent = model::round(model::fromDouble(right));
  if (base.overflowed()) return model::passFault(left);
  // A zero base is noticed before the exponent is rounded.
  if (base.isZero() && !model::fromDouble(right).overflowed()) return exponent.isZero() ? 1 : 0;
  if (exponent.overflowed()) return model::passFault(right);
  return model::raise(base, exponent);
}

double tp_exact_sqrt(double value) {
  const Float base = model::round(model::fromDouble(value));
  if (base.overflowed()) return model::passFault(value);
  return model::raise(base, model::kHalf);
}
