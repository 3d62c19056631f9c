#include "runtime/machine/zx80/expressions.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/machine_code.h"
#include "runtime/machine/zx80/variables.h"
#include "typein/zx80.h"

#include <algorithm>
#include <utility>

namespace typein::zx80 {

using basic::run;

static constexpr int kPriorities[] = {6, 6, 8, 7, 3, 2, 10, 5, 5, 5};  // From kMinus on.
static constexpr int kNegationPriority = 9;
static constexpr int kNotPriority = 4;
static constexpr int kStringOperators = 3;  // After a string, the ROM takes the routine that is this far on.

static constexpr int kDeepest = 4096;  // Bytes of the Z80's stack: far more brackets than anyone types.
static constexpr int kLargestLiteral = 32767;
static constexpr int kTooLargePage = 13;  // The ROM cuts a number's high byte to this before each digit.

static constexpr int kRelations[] = {kIsEqual, kIsGreater, kIsLess};  // From kEqual on.

static Word operate(int token, Word left, Word right) {
  switch (token) {
  case kMinus:
    return tp_zx80_subtract(left, right);
  case kPlus:
    return tp_zx80_add(left, right);
  case kTimes:
    return tp_zx80_multiply(left, right);
  case kDivide:
    return tp_zx80_divide(left, right);
  case kAnd:
    return tp_zx80_and(left, right);
  case kOr:
    return tp_zx80_or(left, right);
  case kPower:
    return tp_zx80_power(left, right);
  default:
    if (token <= kLess) return tp_zx80_compare(left, right, kRelations[token - kEqual]);
    return tp_zx80_compare_strings(left, right, kRelations[token - kStringOperators - kEqual]);
  }
}

void ExpressionReader::start(Address text, Mode newMode) {
  mode = newMode;
  error.reset();
  held.clear();
  at = text - 1;
  advance();
}

bool ExpressionReader::expect(std::uint8_t token) {
  if (!require(next() == token)) return false;
  advance();
  return true;
}

void ExpressionReader::expectEnd() {
  require(next() == kNewline);
}

void ExpressionReader::giveUp() {
  require(false);
  if (runs() && !run.interrupted()) run.refuse("this statement has a syntax error, which the ZX80 does not expect");
}

Word ExpressionReader::release() {
  const Word value = held.back();
  held.pop_back();
  return value;
}

ExpressionReader::Value ExpressionReader::expression(int depth) {
  isBroken = false;
  const Value value = operation(0, depth);
  isBroken = false;
  lastWasString = value.isString;
  return value;
}

Word ExpressionReader::number(int depth) {
  const Value value = expression(depth);
  require(!value.isString);
  return value.bits;
}

ExpressionReader::Value ExpressionReader::operation(int abovePriority, int depth) {
  Value left = operand(depth);
  while (!isBroken) {
    const std::uint8_t token = next();
    if (token < kMinus || token > kLess || kPriorities[token - kMinus] <= abovePriority) break;
    require(!left.isString || token >= kEqual);
    advance();
    hold(left.bits);
    const Value right = operation(kPriorities[token - kMinus], depth + TP_ZX80_DEPTH_OPERATOR);
    require(right.isString == left.isString);
    const Word bits = release();
    left = {runs() ? operate(token + (left.isString ? kStringOperators : 0), bits, right.bits) : bits};
  }
  return left;
}

ExpressionReader::Value ExpressionReader::operand(int depth) {
  const std::uint8_t code = next();
  if (isDigit(code)) return numberLiteral();
  if (code == kQuote) return stringLiteral();
  if (depth >= kDeepest) {
    giveUp();
    return broken();
  }
  if (isLetter(code)) return named(depth);
  if (code == kOpenBracket) return bracketed(depth + TP_ZX80_DEPTH_BRACKETS);
  return code == kMinus || code == kNot ? prefixed(code, depth) : broken();
}

ExpressionReader::Value ExpressionReader::broken() {
  require(false);
  isBroken = true;
  return {static_cast<Word>(memory.word(kResult)), lastWasString};
}

ExpressionReader::Value ExpressionReader::prefixed(std::uint8_t token, int depth) {
  advance();
  const Value value = operation(token == kNot ? kNotPriority : kNegationPriority, depth + TP_ZX80_DEPTH_OPERATOR);
  require(!value.isString);
  if (!runs()) return {};
  return {static_cast<Word>(token == kNot ? tp_zx80_not(value.bits) : tp_zx80_negate(value.bits))};
}

ExpressionReader::Value ExpressionReader::bracketed(int depth) {
  advance();
  const Value value = expression(depth);
  expect(kCloseBracket);
  return value;
}

int ExpressionReader::digits() {
  int value = 0;
  for (; isDigit(memory[at]); advance()) {
    if (value >> 8 > kTooLargePage) value = kTooLargePage << 8 | (value & 0xFF);
    value = value * 10 + memory[at] - kDigitZero;
  }
  return value;
}

ExpressionReader::Value ExpressionReader::numberLiteral() {
  const int value = digits();
  require(value <= kLargestLiteral);
  return {runs() ? memory.giveResult(value) : Word{}};
}

ExpressionReader::Value ExpressionReader::stringLiteral() {
  const Value value{static_cast<Word>(at + 1), true};
  if (runs()) memory.giveResult(value.bits);
  do {
    advance();
  } while (memory[at] != kQuote && memory[at] != kNewline);
  isBroken = !expect(kQuote);
  return value;
}

ExpressionReader::Value ExpressionReader::named(int depth) {
  const Address name = at;
  Letters letters;
  letters.add(memory[at]);
  advance();
  if (memory[at] == kOpenBracket) return element(name, depth);
  const bool isShort = !isAlphanumeric(memory[at]);
  for (; isAlphanumeric(memory[at]); advance())
    letters.add(memory[at]);
  const bool isString = memory[at] == kDollar;
  if (isString) {
    letters.add(kDollar);
    advance();
  }
  if (isShort || (!isString && memory[at] != kOpenBracket))
    return {runs() ? variableNamed(memory.from(name)).get() : Word{}, isString};
  const std::optional<Function> function = letters.function();
  if (function && memory[at] == kOpenBracket) return call(*function, depth);
  if (!error) error = name;
  giveUp();
  return {};
}

// The ROM works a subscript out once to find its end, and again to use it. So A(RND(6)) draws two numbers.
ExpressionReader::Value ExpressionReader::element(Address name, int depth) {
  const Address bracket = at;
  require(!bracketed(depth + TP_ZX80_DEPTH_SUBSCRIPT).isString);
  if (mode == Mode::Checking) return {};
  // Each level of subscripts doubles the work.
  if (run.timeIsDue() && !run.interrupted()) run.keepTime();
  if (run.interrupted()) return {};
  const Address end = std::exchange(at, bracket);
  const Word subscript = bracketed(depth + TP_ZX80_DEPTH_ARGUMENT).bits;
  at = end;
  return {runs() ? variableNamed(memory.from(name)).getElement(subscript) : Word{}};
}

ExpressionReader::Value ExpressionReader::skipVariable() {
  const Mode outer = std::exchange(mode, Mode::Checking);
  const Value value = named(0);
  mode = outer;
  return value;
}

ExpressionReader::Value ExpressionReader::call(Function function, int depth) {
  const Value argument = bracketed(depth + TP_ZX80_DEPTH_ARGUMENT);
  if (!require(argument.isString == (function == Function::Code || function == Function::Tl))) return argument;
  const bool isString = function == Function::Chr || function == Function::Str || function == Function::Tl;
  if (mode == Mode::CatchingUp && at == handover.mark && depth == handover.depth) return {takeOver()};
  return {runs() ? apply(function, argument.bits, depth) : Word{}, isString};
}

Word ExpressionReader::apply(Function function, Word argument, int depth) {
  switch (function) {
  case Function::Abs:
    return tp_zx80_abs(argument);
  case Function::Chr:
    return tp_zx80_chr(argument, depth);
  case Function::Code:
    return tp_zx80_code(argument);
  case Function::Rnd:
    return tp_zx80_rnd(argument);
  case Function::Str:
    return tp_zx80_str(argument, depth);
  case Function::Tl:
    return tp_zx80_tl(argument);
  case Function::Peek:
    memory.setWord(kChAdd, at);
    return tp_zx80_peek(argument);
  case Function::Usr:
    break;
  }
  memory.setWord(kChAdd, at);
  const Word result = callMachineCode(argument, depth);
  if (!run.interrupted()) at = placeAfterMachineCode();
  return result;
}

Word ExpressionReader::takeOver() {
  mode = Mode::Running;
  std::ranges::copy(handover.text, memory.writable(handover.begin));
  std::copy_n(handover.held.begin(), std::min(handover.held.size(), held.size()), held.begin());
  memory.setByte(kErrNr, handover.errorNumber);
  at = placeAfterMachineCode();
  return memory.giveResult(handover.result);
}

}  // namespace typein::zx80
