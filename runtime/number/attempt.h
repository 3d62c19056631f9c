// An attempt at one of the ROMs' functions on hardware doubles, which takes half the time of the model. Each step gives
// what the ROM's would, or else the attempt is marked as failed, and the caller asks the model.
#pragma once

#include "runtime/number/inline.h"
#include "runtime/number/series.h"

#include <cmath>

namespace typein::number::model {

constexpr std::uint64_t kDoubleExponentBits = std::uint64_t{0x7FF} << kDoubleFractionBits;

// A smaller difference of numbers near 1 may lie wholly in the rounding byte, and be lost.
constexpr double kLeastSureDifference = 0x1p-30;

// The power of two at or below a number's size, or 0.
inline double binadeOf(double value) {
  return tp_exact_from_lane(tp_exact_to_lane(value) & kDoubleExponentBits);
}

inline double cutTo(double exact, std::uint64_t unit) {
  return tp_exact_from_lane(tp_exact_to_lane(exact) & -unit);
}

inline double cutToWide(double exact) {
  return cutTo(exact, TP_EXACT_WIDE_UNIT);
}

class Attempt {
public:
  bool hasFailed() const { return failed; }

  void require(bool condition) {
    if (!condition) [[unlikely]]
      failed = true;
  }

  // Cuts a number that the hardware has rounded. If nothing is cut off, the true number may lie just below.
  double cut(double value, std::uint64_t unit = TP_EXACT_WIDE_UNIT) {
    require((tp_exact_bits(value) & (unit - 1)) != 0);
    return cutTo(value, unit);
  }

  void avoidMultiplyBug(double rightOperand) {
    require(!meetsBug(tp_exact_bits(rightOperand) >> kDoubleSpareBits | kTopBit));
  }

  // The size of the sum, for a rounded x above 0. Each product must be below the binade of the next coefficient: then
  // cutting it to 40 bits and aligning it come to one cut, at that coefficient's last place.
  template <std::size_t Size>
  [[gnu::always_inline]] double polynomial(const Series<Size>& series, double x) {
    double sum = toDouble(magnitude(series[0]));
#pragma GCC unroll 16
    for (std::size_t index = 1; index < Size; ++index) {
      const double next = toDouble(magnitude(series[index]));
      const double binade = binadeOf(next);
      avoidMultiplyBug(index == 1 ? x : sum);
      if (series[index - 1].negative == series[index].negative)
        sum = cut(next + x * sum);
      else
        sum = (next + binade) - cut(binade + x * sum);
    }
    return sum;
  }

private:
  bool failed = false;
};

}  // namespace typein::number::model
