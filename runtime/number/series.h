// The ROMs' polynomials, by Horner's rule with each step cut as the ROM cuts it. No argument here is above 1 in size.
#pragma once

#include "runtime/number/model.h"

#include <array>
#include <cstddef>
#include <span>

namespace typein::number::model {

template <std::size_t Size>
struct Series {
  std::array<Float, Size> coefficients;  // Highest power first.
  int largestExponent = 0;               // Of the arguments that may take the fixed-point path, if any may.
};

// Only in the first step is x the right operand, which matters to the multiply bug.
[[gnu::noinline]] inline Float hornerInFloatingPoint(std::span<const Float> coefficients, Float x) {
  Float sum = add(coefficients[1], multiply(coefficients[0], x));
  for (const Float& coefficient : coefficients.subspan(2))
    sum = add(coefficient, multiply(x, sum));
  return sum;
}

// The same, several times faster. While each product is below the next coefficient's binade, cutting it to 40 bits,
// normalising and aligning it come to one shift that is known in advance. Gives zero where it cannot be sure.
template <std::size_t Size>
[[gnu::always_inline]] inline Float hornerInFixedPoint(const Series<Size>& series, Float x) {
  if (x.negative || x.exponent < kBias - 32 || x.exponent > series.largestExponent || meetsBug(x.mantissa)) return {};
  const std::uint64_t fraction = std::uint64_t{x.storedMantissa()} << (x.exponent - (kBias - 32));
  std::uint64_t sum = series.coefficients[0].mantissa;  // In the last coefficient's units; a carry makes it 41 bits.
#pragma GCC unroll 16
  for (std::size_t index = 1; index < Size; ++index) {
    const Float previous = series.coefficients[index - 1];
    const Float next = series.coefficients[index];
    const int places = next.exponent - previous.exponent;
    const int carry = sum >> kWideBits;
    if (places + (kBias - series.largestExponent) <= carry || (index > 1 && meetsBug(sum >> carry))) return {};
    const std::uint64_t term =
        places >= 0 ? highProduct(fraction, sum) >> places : highProduct(fraction, sum << -places);
    if (previous.negative == next.negative) {
      sum = next.mantissa + term;
      sum &= ~(sum >> kWideBits);
    } else {
      sum = next.mantissa - term;
      if (sum < kTopBit) return {};
    }
  }
  return absorbCarry({sum, series.coefficients.back().exponent, series.coefficients.back().negative});
}

template <std::size_t Size>
[[gnu::always_inline]] inline Float polynomial(const Series<Size>& series, Float argument) {
  const Float x = round(argument);
  const Float sum = series.largestExponent == 0 ? Float{} : hornerInFixedPoint(series, x);
  if (sum.isZero()) [[unlikely]]
    return hornerInFloatingPoint(series.coefficients, x);
  return sum;
}

// x * P(x^2).
template <std::size_t Size>
[[gnu::always_inline]] inline Float oddPolynomial(const Series<Size>& series, Float argument) {
  const Float x = round(argument);
  return multiply(x, polynomial(series, multiply(x, x)));
}

}  // namespace typein::number::model
