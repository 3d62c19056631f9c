// The latest results of the costliest functions. A game turns through the same angles, and tests the same powers of
// two.
#include "typein/microsoft_routine.h"

#include <array>
#include <cstdint>

namespace {

class Results {
public:
  // Nothing is kept for two zeros, which is what an empty entry holds.
  template <class Function>
  double of(double left, double right, Function function) {
    const std::uint64_t first = tp_exact_bits(left);
    const std::uint64_t second = tp_exact_bits(right);
    if ((first | second) == 0) return function();
    Entry& entry = entries[(first ^ second >> 7) * kSpread >> (64 - kBits)];
    if (entry.left != first || entry.right != second) entry = {first, second, function()};
    return entry.result;
  }

private:
  static constexpr int kBits = 13;
  static constexpr std::uint64_t kSpread = 0x9e3779b97f4a7c15;

  struct Entry {
    std::uint64_t left = 0;
    std::uint64_t right = 0;
    double result = 0;
  };
  std::array<Entry, 1 << kBits> entries;
};

Results powers;
Results roots;
Results sines;
Results cosines;

}  // namespace

double tp_recall_power(double left, double right) {
  return powers.of(left, right, [=] { return tp_exact_power(left, right); });
}

double tp_recall_sqrt(double value) {
  return roots.of(value, 0, [=] { return tp_exact_sqrt(value); });
}

double tp_recall_sin(double value) {
  return sines.of(value, 0, [=] { return tp_exact_sin(value); });
}

double tp_recall_cos(double value) {
  return cosines.of(value, 0, [=] { return tp_exact_cos(value); });
}
