#include "runtime/basic/microsoft/interpreter/expressions.h"

#include "runtime/basic/microsoft/accumulator.h"
#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <array>
#include <cmath>

namespace typein::microsoft::interpreter {
namespace {

using basic::run;

const Variant& variant() {
  return layout.isApple() ? kApple : kCommodore;
}

int relationOf(Token token) {
  return token == Token::Less ? TP_LESS : token == Token::Equal ? TP_EQUAL : token == Token::Greater ? TP_GREATER : 0;
}

int precedenceOf(Token token) {
  switch (token) {
  case Token::Plus:
  case Token::Minus:
    return kSumPrecedence;
  case Token::Times:
  case Token::Divide:
    return kProductPrecedence;
  case Token::Power:
    return variant().powerPrecedence;
  case Token::And:
    return kAndPrecedence;
  case Token::Or:
    return kOrPrecedence;
  default:
    return relationOf(token) != 0 ? kRelationPrecedence : 0;
  }
}

// The characters of a number, without its blanks.
class Numeral {
public:
  explicit Numeral(std::uint8_t first) : character(first) {
    takeDigits();
    isWhole = size <= kExactDigits && character != '.' && character != 'E';
    if (takeIf(character == '.')) takeDigits();
    if (!takeIf(character == 'E')) return;
    takeIf(tokens[character] == Token::Plus || tokens[character] == Token::Minus || character == '+' ||
           character == '-');
    takeDigits();
  }

  double value() const {
    if (isWhole) return whole;
    const double parsed = (fastMath ? number::parseFast : number::parse)(layout.rom, {text.data(), size}).value;
    if (std::isfinite(parsed)) return parsed;
    tp_fail(TP_OVERFLOW);
    return 0;
  }

private:
  static constexpr std::size_t kExactDigits = 9;

  bool takeIf(bool wanted) {
    if (!wanted || size == text.size()) return false;
    text[size++] = character;
    character = nextByte();
    return true;
  }

  void takeDigits() {
    for (std::uint8_t digit = character; takeIf(isDigit(digit)); digit = character)
      whole = whole * 10 + (digit - '0');
  }

  std::uint8_t character;
  std::array<std::uint8_t, 256> text;
  std::size_t size = 0;
  std::uint32_t whole = 0;
  bool isWhole = false;
};

class Subscripts {
public:
  explicit Subscripts(int depth) {
    depth += kCall + variant().subscriptDepth;
    do {
      next();
      const double value = requireNumber(expression(depth));
      operationDepth = depth - kCall;
      values[count++] = tp_to_subscript(value);
      depth += kKeptSubscript;
    } while (!run.interrupted() && count < values.size() && current() == Token::Comma);
    expect(Token::RightBracket);
    operationDepth = depth - variant().subscriptDepth - kKeptSubscript;
  }

  Address place(int name) const { return run.interrupted() ? 0 : elementPlace(name, all()); }
  std::span<const int> all() const { return {values.data(), count}; }

private:
  std::array<int, kMostSubscripts> values;
  std::size_t count = 0;
};

Value variable(int depth) {
  const int key = name();
  if (current() == Token::LeftBracket) {
    const Address place = Subscripts(depth).place(key);
    if (isStringName(key)) return Value::text(place);
    return {isIntegerName(key) ? tp_load_integer(place) : tp_load_float(place)};
  }
  if (!layout.isApple() && isSystemName(key)) return machine->systemVariable(key);
  if (isStringName(key)) return Value::text(tp_get_string(key));
  return {isIntegerName(key) ? tp_get_integer(key) : tp_get_float(key)};
}

Value above(int precedence, int depth);

// The ROM forgets that it has a string in hand if a comparison follows, even if an operator takes the value first.
Value prefixed(Token sign, int depth) {
  const bool negates = sign == Token::Minus;
  const Value value = above(negates ? variant().negatePrecedence : variant().notPrecedence, depth + kPendingOperator);
  if (value.isString && relationOf(current()) != 0) return negates ? value : Value::text(tp_not_string(value.string));
  const double number = requireNumber(value);
  if (negates) return {tp_negate(number)};
  return {layout.isApple() ? tp_logical_not(number) : tp_bit_not(number)};
}

Value operandThroughVector() {
  callMachineCode(layout.operandVector.target());
  return resultOfMachineCode();
}

Value operand(int depth) {
  return extensions.operands ? operandThroughVector() : operandFrom(nextByte(), depth);
}

// The ROM joins strings at once, whatever operator is waiting, and takes only one operand.
Value concatenation(Address left, int depth) {
  const Address right = requireString(operand(depth + kKeptString));
  operationDepth = depth;
  return Value::text(tp_concatenate(left, right));
}

// Leaves the text pointer just before the right operand, as it is after any other operator.
int relation() {
  int sum = 0;
  for (int sign = relationOf(current()); sign != 0 && !run.interrupted(); sign = relationOf(next())) {
    if (sum & sign) rejectSyntax();
    sum |= sign;
  }
  moveText(textPointer() - 1);
  return sum;
}

Value comparison(const Value& left, int depth) {
  const int signs = relation();
  const Value right = above(kRelationPrecedence, depth + kPendingOperator);
  if (right.isString != left.isString || (left.isString && relationOf(current()) != 0)) rejectType();
  if (left.isString) return {tp_compare_strings(left.string, right.string, signs)};
  return {tp_compare(left.number, right.number, signs)};
}

double arithmetic(Token sign, double left, int depth) {
  const double right = requireNumber(above(precedenceOf(sign), depth + kPendingOperator));
  switch (sign) {
  case Token::Plus:
    return tp_add(left, right);
  case Token::Minus:
    return tp_subtract(left, right);
  case Token::And:
    return (layout.isApple() ? tp_logical_and : tp_bit_and)(left, right);
  case Token::Or:
    return (layout.isApple() ? tp_logical_or : tp_bit_or)(left, right);
  default:
    operationDepth = depth + kCall;
    return (sign == Token::Times ? tp_multiply : sign == Token::Divide ? tp_divide : tp_power)(left, right);
  }
}

// The operand after the text pointer, and every operator after it that binds tighter than `precedence`.
Value above(int precedence, int depth) {
  if (run.interrupted() || !stackHasRoom(depth + kStackTest)) return {};
  Value left = operand(depth);
  while (!run.interrupted()) {
    const Token sign = current();
    if (sign == Token::Plus && left.isString)
      left = concatenation(left.string, depth);
    else if (precedenceOf(sign) <= precedence)
      break;
    else if (relationOf(sign) != 0)
      left = comparison(left, depth);
    else
      left = {arithmetic(sign, requireNumber(left), depth)};
  }
  return left;
}

}  // namespace

Value resultOfMachineCode() {
  return holdsString() ? Value::text(heldString()) : Value{accumulator()};
}

Value operandFrom(std::uint8_t first, int depth) {
  constexpr double kStoredPi = 0xc90fdaa1p-30;
  while (tokens[first] == Token::Plus)
    first = nextByte();
  const Token token = tokens[first];
  switch (token) {
  case Token::Digit:
  case Token::Point:
    return {Numeral(first).value()};
  case Token::Letter:
    return variable(depth + kCall);
  case Token::Quote:
    return literal();
  case Token::LeftBracket:
    return bracketed(depth + kCall);
  case Token::Minus:
  case Token::Not:
    return prefixed(token, depth);
  case Token::Pi:
    next();
    return {kStoredPi};
  default:
    return function(token, depth + kCall);
  }
}

// A typed command does not last, so its text is copied.
Value literal() {
  const Address text = textPointer() + 1;
  Address end = text;
  while (tp_memory[end] != 0 && tp_memory[end] != '"' && end - text < kLongestString)
    ++end;
  moveText(end + (tp_memory[end] == '"'));
  if (run.interrupted()) return Value::text(0);
  if (isInInputBuffer(text)) return Value::text(makeString({tp_memory + text, tp_memory + end}));
  return Value::text(tp_literal(text - programBase, end - text));
}

Value expression(int depth) {
  if (run.interrupted()) return {};
  moveText(textPointer() - 1);
  return above(0, depth + kExpressionEntry);
}

Value bracketed(int depth) {
  expect(Token::LeftBracket);
  const Value value = expression(depth);
  expect(Token::RightBracket);
  return value;
}

double requireNumber(const Value& value) {
  if (value.isString) rejectType();
  return value.number;
}

Address requireString(const Value& value) {
  if (!value.isString) rejectType();
  return value.string;
}

double numeric(int depth) {
  return requireNumber(expression(depth + kCall));
}

Address string(int depth) {
  return requireString(expression(depth));
}

int byte(int depth) {
  const double value = numeric(depth + kCall);
  operationDepth = depth + kCall;
  return tp_to_byte(value);
}

int address(int depth) {
  const double value = numeric(depth);
  operationDepth = depth + kCall;
  return tp_to_address(value);
}

int name() {
  int key = currentByte();
  if (tokens[key] != Token::Letter) rejectSyntax();
  if (run.interrupted()) return 0;
  std::uint8_t character = nextByte();
  for (; tokens[character] == Token::Letter || isDigit(character); character = nextByte())
    if (key >> 8 == 0) key |= character << 8;
  if (character != '$' && character != '%') return key;
  nextByte();
  return key | (character == '%' ? kIntegerBits : kStringBit);
}

int plainName() {
  const int key = name();
  if (isIntegerName(key)) rejectSyntax();
  if (isStringName(key)) rejectType();
  return key;
}

int functionName() {
  return plainName() | kFunctionBit;
}

Place target(int depth) {
  const int key = name();
  if (run.interrupted()) return {};
  if (current() == Token::LeftBracket) return {key, Subscripts(depth).place(key)};
  return {key, variablePlace(key)};
}

void dimension(int depth) {
  const int key = name();
  if (run.interrupted()) return;
  if (current() != Token::LeftBracket) {
    variablePlace(key);
    return;
  }
  const Subscripts bounds(depth);
  if (!run.interrupted()) microsoft::dimension(key, bounds.all());
}

}  // namespace typein::microsoft::interpreter
