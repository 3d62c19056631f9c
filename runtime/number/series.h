// The ROMs' polynomials, by Horner's rule with each step cut as the ROM cuts it. No argument here is above 1 in size.
#pragma once

#include "runtime/number/model.h"

#include <array>
#include <cstddef>

namespace typein::number::model {

// Highest power first.
template <std::size_t Size>
using Series = std::array<Float, Size>;

[[gnu::noinline]] inline Float multiplyThenAdd(Float left, Float right, Float coefficient) {
  return add(coefficient, multiply(left, right));
}

// The same, faster. Nearly always the product is below the coefficient's binade, and then normalising it only to shift
// it back changes nothing.
[[gnu::always_inline]] inline Float hornerStep(Float left, Float right, Float coefficient) {
  const int gap = coefficient.exponent - (left.exponent + right.exponent - kBias);
  if (gap > 0) [[likely]] {
    const std::uint64_t term = shiftRight(product(left, right), gap);
    if ((left.negative != right.negative) == coefficient.negative)
      return absorbCarry({coefficient.mantissa + term, coefficient.exponent, coefficient.negative});
    if (coefficient.mantissa - term >= kTopBit) [[likely]]
      return {coefficient.mantissa - term, coefficient.exponent, coefficient.negative};
  }
  return multiplyThenAdd(left, right, coefficient);
}

template <std::size_t Size>
[[gnu::always_inline]] inline Float polynomial(const Series<Size>& series, Float argument) {
  const Float x = round(argument);
  // Only in the first step is x the right operand, which matters to the multiply bug.
  Float sum = hornerStep(series[0], x, series[1]);
#pragma GCC unroll 16
  for (std::size_t index = 2; index < Size; ++index)
    sum = hornerStep(x, sum, series[index]);
  return sum;
}

// x * P(x^2).
template <std::size_t Size>
[[gnu::always_inline]] inline Float oddPolynomial(const Series<Size>& series, Float argument) {
  const Float x = round(argument);
  return multiply(x, polynomial(series, multiply(x, x)));
}

}  // namespace typein::number::model
