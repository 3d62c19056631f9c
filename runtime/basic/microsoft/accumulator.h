// FAC and ARG, as machine code sees them: an exponent, four bytes of mantissa with the top bit set, and a sign.
#pragma once

#include "runtime/basic/microsoft/layout.h"

#include <cstdint>

namespace typein::microsoft {

constexpr int kMantissaOffset = 1;
constexpr int kLowWordOffset = 3;  // Of a whole number, high byte first; and of a string's descriptor, low byte first.
constexpr int kSignOffset = 5;

// With the rounding byte.
double accumulator();
void setAccumulator(double value);

double argument();
void setArgument(double rounded);

// These also set the type of the value.
void giveNumber(double value);
void giveString(Address string);
bool holdsString();
Address heldString();

// QINT's result: the mantissa as a signed number. The exponent is left as it was.
void setWholeMantissa(std::int32_t value);

}  // namespace typein::microsoft
