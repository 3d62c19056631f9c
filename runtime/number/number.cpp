#include "runtime/number/number.h"

#include "runtime/number/inline.h"
#include "runtime/number/model.h"

#include <cmath>

namespace typein::number {

Fault faultOf(double result) {
  if (std::isfinite(result)) return Fault::None;
  // Infinities, and NaNs without a code, come from the hardware under --math fast.
  if (std::isinf(result)) return Fault::Overflow;
  const auto fault = static_cast<Fault>(std::bit_cast<std::uint64_t>(result) >> model::kFaultShift & 3);
  return fault == Fault::None ? Fault::IllegalQuantity : fault;
}

double round(double value) {
  return tp_exact_round(value);
}

Packed pack(double rounded) {
  model::Float value = model::fromDouble(rounded);
  if (value.overflowed()) value = {2 * model::kTopBit - 1, model::kLargestExponent, value.negative};
  const std::uint32_t bytes = value.storedMantissa() & (value.negative ? 0xFFFFFFFF : 0x7FFFFFFF);
  const auto byte = [](std::uint32_t bits) { return static_cast<std::uint8_t>(bits); };
  return {byte(value.exponent), byte(bytes >> 24), byte(bytes >> 16), byte(bytes >> 8), byte(bytes)};
}

double unpack(const std::uint8_t* bytes) {
  const std::uint32_t mantissa = std::uint32_t{bytes[1]} << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
  return model::toDouble(model::stored(std::uint64_t{bytes[0]} << 32 | mantissa));
}

// Adding 0 makes a negative zero plain.
double add(double left, double right) {
  return tp_exact_add(round(left), right) + 0.0;
}

double subtract(double left, double right) {
  return add(left, -right);
}

double multiply(double left, double right) {
  return tp_exact_multiply(round(left), right) + 0.0;
}

double divide(double left, double right) {
  return tp_exact_divide(round(left), round(right)) + 0.0;
}

int compare(double left, double right) {
  return tp_exact_compare(round(left), right);
}

double floor(double value) {
  return tp_exact_floor(value);
}

double power(double left, double right) {
  return tp_exact_power(left, right);
}

double sqrt(double value) {
  return tp_exact_sqrt(value);
}

double log(double value) {
  return tp_exact_log(value);
}

double exp(double value) {
  return tp_exact_exp(value);
}

double sin(double value) {
  return tp_exact_sin(value);
}

double cos(double value) {
  return tp_exact_cos(value);
}

double tan(double value) {
  return tp_exact_tan(value);
}

double atan(double value) {
  return tp_exact_atan(value);
}

}  // namespace typein::number
