#include "runtime/basic/microsoft/arithmetic.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/run/run.h"
#include "runtime/number/integers.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace typein::microsoft {
namespace {

constexpr double kTooLarge = 0x1p127;
constexpr double kSmallest = 0x1p-128;
constexpr double kLargest = 0x1.fffffffep126;
constexpr std::uint8_t kSignBit = 0x80;

constexpr int kFormatCycles = 7300;
constexpr int kParseCyclesPerByte = 850;

// How far into an operation the ROM finds an overflow, and any other fault, in bytes of stack.
struct Site {
  std::uint8_t overflow = 0;
  std::uint8_t other = 0;
};
constexpr Site kScaling{2};
constexpr Site kPower{5, 3};

[[gnu::cold]] int failWith(Error error, int deeper = 0) {
  failInOperation(error, deeper);
  return 0;
}

[[gnu::cold]] double failWith(number::Fault fault, Site site) {
  if (fault == number::Fault::Overflow) return failWith(Error::Overflow, site.overflow);
  const Error error = fault == number::Fault::DivisionByZero ? Error::DivisionByZero : Error::IllegalQuantity;
  return failWith(error, site.other);
}

double checked(double result, Site site = {}) {
  return std::isnan(result) ? failWith(number::faultOf(result), site) : result;
}

double exact(double result, Site site = {}) {
  if (result == 0) newestZero = {};
  return checked(result, site);
}

// A product or quotient that is zero has the mantissa that the right operand had.
double exactBeside(double result, double right, Site site = {}) {
  if (result != 0 || right == 0) return checked(result, site);
  constexpr std::uint64_t kBelowMantissa = 0x1fffff;
  newestZero = number::pack(std::bit_cast<double>(std::bit_cast<std::uint64_t>(std::fabs(right)) & ~kBelowMantissa));
  newestZero[0] = 0;
  return 0;
}

bool isScaledDown(std::span<const std::uint8_t> text) {
  const auto dividesByTen = [](std::uint8_t first, std::uint8_t second) {
    return (first == '.' && isDigit(second)) || (first == 'E' && second == '-');
  };
  return std::ranges::adjacent_find(text, dividesByTen) != text.end();
}

// A double must still fit into a variable's five bytes.
double fast(double result) {
  if (std::fabs(result) < kTooLarge) return result;
  return failWith(std::isnan(result) ? Error::IllegalQuantity : Error::Overflow);
}

void clearRelation() {
  tp_memory[layout.relation] = 0;
}

double truthOf(bool holds) {
  return holds ? layout.truth : 0;
}

double storeSeed(double seed) {
  std::ranges::copy(number::pack(seed), tp_memory + layout.seed);
  return seed;
}

}  // namespace

bool fastMath = false;
number::Packed newestZero;

double rounded(double value) {
  return fastMath ? value : checked(number::round(value));
}

int toInteger(double value) {
  if (const number::Whole whole = number::toInteger(layout.rom, value, compareNumbers)) return *whole;
  if (!basic::run.interrupted()) statementDepth += kReturnAddressSize;
  fail(Error::IllegalQuantity);
  return 0;
}

int compareNumbers(double left, double right) {
  return fastMath ? (left > right) - (left < right) : number::compare(left, right);
}

double relationHolds(int sign, int relation) {
  tp_memory[layout.relation] = relation;
  if (sign == 0) return truthOf(relation & TP_EQUAL);
  return truthOf(relation & (sign > 0 ? TP_GREATER : TP_LESS));
}

number::Packed packNearest(double value) {
  if (std::fabs(value) < kSmallest) return {};
  return number::pack(number::round(std::clamp(value, -kLargest, kLargest)));
}

number::Parsed parseNumber(std::span<const std::uint8_t> text) {
  number::Parsed parsed = (fastMath ? number::parseFast : number::parse)(layout.rom, text);
  basic::run.cycles += parsed.length * kParseCyclesPerByte;
  parsed.value = fast(exact(parsed.value));
  // A zero such as 0.0 is a quotient, and so is left with the mantissa of ten.
  if (parsed.value == 0 && isScaledDown(text.first(parsed.length))) exactBeside(0, 10);
  return parsed;
}

int formatWhole(double value, char* text) {
  constexpr double kTenDigits = 1e9;
  if (!(std::fabs(value) < kTenDigits) || value != static_cast<std::int32_t>(value)) return 0;
  char* digits = text;
  if (!layout.isApple() && value >= 0) *digits++ = ' ';
  if (value != 0) basic::run.cycles += kFormatCycles;
  return static_cast<int>(std::to_chars(digits, text + kLongestWhole, static_cast<std::int32_t>(value)).ptr - text);
}

std::string formatNumber(double value) {
  if (value == 0 && (newestZero[1] & kSignBit)) return "-0";
  std::array<char, kLongestWhole> whole;
  if (const int length = formatWhole(value, whole.data())) return std::string(whole.data(), length);
  return formatScaled(value);
}

std::string formatScaled(double value) {
  const std::string digits = fastMath ? number::formatFast(value) : number::format(value);
  basic::run.cycles += kFormatCycles;
  if (digits.empty()) fail(Error::Overflow);
  return layout.isApple() || value < 0 ? digits : " " + digits;
}

void seedRandom(std::uint32_t seed) {
  constexpr std::uint32_t kSpread = 0x9e3779b1;  // The generator keeps too little of a small whole number.
  storeSeed(number::seedRandom(layout.rom, -static_cast<double>((seed + 1) * kSpread | 1U << 31)));
}

extern "C" {

int32_t tp_to_byte(double value) {
  // The shift leaves the mantissa's second byte behind, which is 0 for a whole number. See setAside.
  constexpr int kSecondByte = 37;
  tp_memory[layout.roundingByte] = std::bit_cast<std::uint64_t>(value) >> kSecondByte;
  if (const number::Whole byte = number::toByte(value)) return *byte;
  return failWith(Error::IllegalQuantity, value < 0 || value >= number::kIntegerLimit ? 2 : 0);
}

int32_t tp_to_address(double value) {
  const number::Whole address = number::toAddress(layout.rom, value);
  return address ? *address : failWith(Error::IllegalQuantity);
}

int32_t tp_to_subscript(double value) {
  const number::Whole subscript = number::toSubscript(value);
  return subscript ? *subscript : failWith(Error::IllegalQuantity);
}

double tp_add(double left, double right) {
  clearRelation();
  return fastMath ? fast(left + right) : exact(number::add(left, right));
}

double tp_subtract(double left, double right) {
  clearRelation();
  return fastMath ? fast(left - right) : exact(number::subtract(left, right));
}

double tp_multiply(double left, double right) {
  clearRelation();
  if (timing::isLongMultiplier(right)) basic::run.cycles += timing::kLongMultiplier;
  return fastMath ? fast(left * right) : exactBeside(number::multiply(left, right), right, kScaling);
}

double tp_divide(double left, double right) {
  clearRelation();
  if (!fastMath) return exactBeside(number::divide(left, right), rounded(right), kScaling);
  return right == 0 ? failWith(Error::DivisionByZero) : fast(left / right);
}

double tp_power(double left, double right) {
  if (!fastMath) return exact(number::power(left, right), kPower);
  return left == 0 && right != 0 ? 0 : fast(std::pow(left, right));
}

double tp_negate(double value) {
  return value == 0 ? 0 : -value;
}

double tp_compare(double left, double right, int32_t relation) {
  return relationHolds(compareNumbers(rounded(left), right), relation);
}

double tp_bit_and(double left, double right) {
  clearRelation();
  const int second = toInteger(right);
  return toInteger(rounded(left)) & second;
}

double tp_bit_or(double left, double right) {
  clearRelation();
  const int second = toInteger(right);
  return toInteger(rounded(left)) | second;
}

double tp_bit_not(double value) {
  return ~toInteger(value);
}

double tp_logical_and(double left, double right) {
  return truthOf(left != 0 && right != 0);
}

double tp_logical_or(double left, double right) {
  return truthOf(left != 0 || right != 0);
}

double tp_logical_not(double value) {
  return truthOf(value == 0);
}

int32_t tp_is_true(double value) {
  leaveInAccumulator(value);
  return value != 0;
}

double tp_int(double value) {
  return fastMath ? std::floor(value) : exact(number::floor(value));
}

double tp_abs(double value) {
  return std::fabs(value);
}

double tp_sgn(double value) {
  return (value > 0) - (value < 0);
}

double tp_sqr(double value) {
  return fastMath ? fast(std::sqrt(value)) : exact(number::sqrt(value), kPower);
}

double tp_log(double value) {
  if (!fastMath) return exact(number::log(value), kScaling);
  return value > 0 ? std::log(value) : failWith(Error::IllegalQuantity);
}

double tp_exp(double value) {
  return fastMath ? fast(std::exp(value)) : exact(number::exp(value), kScaling);
}

double tp_sin(double value) {
  return fastMath ? std::sin(value) : exact(number::sin(value));
}

double tp_cos(double value) {
  return fastMath ? std::cos(value) : exact(number::cos(value));
}

double tp_tan(double value) {
  return fastMath ? fast(std::tan(value)) : exact(number::tan(value));
}

double tp_atn(double value) {
  return fastMath ? std::atan(value) : exact(number::atan(value));
}

// The sequence is the ROM's under --math fast too.
double tp_rnd(double value) {
  if (basic::run.interrupted()) return 0;
  const double seed = number::unpack(tp_memory + layout.seed);
  if (value > 0) return storeSeed(exact(number::nextRandom(layout.rom, seed)));
  if (value == 0) return layout.isApple() ? seed : storeSeed(number::randomFromBytes(machine->timerBytes()));
  return storeSeed(number::seedRandom(layout.rom, fastMath ? number::unpack(packNearest(value).data()) : value));
}

}  // extern "C"
}  // namespace typein::microsoft
