#include "ir/analysis/fold.h"

#include "runtime/number/integers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace typein::analysis {
namespace {

using ir::Op;

constexpr std::size_t kLongestString = 255;

Known checked(double result) {
  switch (number::faultOf(result)) {
  case number::Fault::None:
    return Known::of(result);
  case number::Fault::Overflow:
    return {Known::Kind::Overflow};
  case number::Fault::DivisionByZero:
    return {Known::Kind::DivisionByZero};
  default:
    return {Known::Kind::IllegalQuantity};
  }
}

Known checked(number::Whole result, Known::Kind failure = Known::Kind::IllegalQuantity) {
  return result ? Known::of(*result) : Known{failure};
}

Known truth(const ir::Traits& traits, bool holds) {
  return Known::of(holds ? traits.trueValue : 0);
}

bool relates(int sign, double relation) {
  const int found = sign < 0 ? ir::kLess : sign > 0 ? ir::kGreater : ir::kEqual;
  return (static_cast<int>(relation) & found) != 0;
}

Known foldBits(const ir::Traits& traits, Op op, double left, double right) {
  const number::Whole first = number::toInteger(traits.floats, op == Op::BitNot ? left : number::round(left));
  const number::Whole second = number::toInteger(traits.floats, right);
  if (!first || !second) return {Known::Kind::IllegalQuantity};
  return Known::of(op == Op::BitAnd ? *first & *second : op == Op::BitOr ? *first | *second : ~*first);
}

Known valueOf(const ir::Traits& traits, const std::string& text) {
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  return checked(number::parse(traits.floats, bytes).value);
}

Known foldText(const ir::Traits& traits, Op op, const std::string& text, const Known& second, double third) {
  const auto count = static_cast<std::size_t>(std::abs(second.number));
  switch (op) {
  case Op::Concatenate:
    return text.size() + second.text.size() > kLongestString ? Known{} : Known::of(text + second.text);
  case Op::CompareStrings:
    return truth(traits, relates(text.compare(second.text), third));
  case Op::Left:
    return Known::of(text.substr(0, count));
  case Op::Right:
    return Known::of(text.substr(text.size() - std::min(count, text.size())));
  case Op::Mid:
    return Known::of(text.substr(std::min(count - 1, text.size()), static_cast<std::size_t>(third)));
  case Op::Len:
    return Known::of(static_cast<double>(text.size()));
  case Op::Asc:
    return text.empty() ? Known{Known::Kind::IllegalQuantity} : Known::of(static_cast<std::uint8_t>(text[0]));
  case Op::Val:
    return valueOf(traits, text);
  default:
    return {};
  }
}

// The failures that the second operand causes, whatever the first may be.
std::optional<Known::Kind> failureOfZero(const ir::Traits& traits, Op op) {
  if (op == Op::Divide || op == Op::WordDivide) return Known::Kind::DivisionByZero;
  if (op == Op::Mid || (traits.emptySubstringFails && (op == Op::Left || op == Op::Right)))
    return Known::Kind::IllegalQuantity;
  return std::nullopt;
}

Known literal(const ir::Program& program, double offset, double length) {
  const std::vector<std::uint8_t>& image = program.source.image;
  if (offset < 0 || length < 0 || offset + length > static_cast<double>(image.size())) return {};
  const auto begin = image.begin() + static_cast<std::ptrdiff_t>(offset);
  return Known::of(std::string(begin, begin + static_cast<std::ptrdiff_t>(length)));
}

Known foldWords(Op op, double first, double second) {
  if (!isWordArithmetic(op)) return {};
  const auto left = static_cast<int>(first);
  const auto right = static_cast<int>(second);
  int steps = 0;
  switch (op) {
  case Op::WordAdd:
    return checked(number::word::add(left, right), Known::Kind::Overflow);
  case Op::WordSubtract:
    return checked(number::word::subtract(left, right), Known::Kind::Overflow);
  case Op::WordMultiply:
    return checked(number::word::multiply(left, right), Known::Kind::Overflow);
  case Op::WordDivide:
    return checked(number::word::divide(left, right), Known::Kind::DivisionByZero);
  case Op::WordPower:
    return checked(number::word::power(left, right, steps), Known::Kind::Overflow);
  case Op::WordNegate:
    return checked(number::word::subtract(0, left), Known::Kind::Overflow);
  case Op::WordAbs:
    return Known::of(number::word::abs(left));
  case Op::WordAnd:
    return Known::of(left & right);
  case Op::WordOr:
    return Known::of(left | right);
  default:
    return Known::of(~left);
  }
}

}  // namespace

bool isWordArithmetic(Op op) {
  constexpr std::array kOps{Op::WordAdd,    Op::WordSubtract, Op::WordMultiply, Op::WordDivide, Op::WordPower,
                            Op::WordNegate, Op::WordAbs,      Op::WordAnd,      Op::WordOr,     Op::WordNot};
  return std::ranges::find(kOps, op) != kOps.end();
}

bool isArithmetic(Op op) {
  constexpr std::array kOps{Op::ToByte, Op::ToAddress, Op::ToSubscript, Op::Add,    Op::Subtract, Op::Multiply,
                            Op::Divide, Op::Power,     Op::Negate,      Op::BitAnd, Op::BitOr,    Op::BitNot,
                            Op::Int,    Op::Abs,       Op::Sgn,         Op::Sqr,    Op::Sin,      Op::Cos};
  return std::ranges::find(kOps, op) != kOps.end() || isWordArithmetic(op);
}

Known foldNumbers(const ir::Traits& traits, Op op, double left, double right, double third) {
  switch (op) {
  case Op::ToByte:
    return checked(number::toByte(left));
  case Op::ToSubscript:
    return checked(number::toSubscript(left));
  case Op::ToAddress:
    return checked(number::toAddress(traits.floats, left));
  case Op::Add:
    return checked(number::add(left, right));
  case Op::Subtract:
    return checked(number::subtract(left, right));
  case Op::Multiply:
    return checked(number::multiply(left, right));
  case Op::Divide:
    return checked(number::divide(left, right));
  case Op::Power:
    return checked(number::power(left, right));
  case Op::Negate:
    return Known::of(0 - left);
  case Op::Compare:
    return truth(traits, relates(number::compare(left, right), third));
  case Op::WordCompare:
    return truth(traits, relates(static_cast<int>(left - right), third));
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitNot:
    return foldBits(traits, op, left, right);
  case Op::LogicalAnd:
    return truth(traits, left != 0 && right != 0);
  case Op::LogicalOr:
    return truth(traits, left != 0 || right != 0);
  case Op::LogicalNot:
    return truth(traits, left == 0);
  case Op::IsTrue:
    return Known::of(left != 0 ? 1 : 0);
  case Op::Int:
    return checked(number::floor(left));
  case Op::Abs:
    return Known::of(std::abs(left));
  case Op::Sgn:
    return Known::of(left < 0 ? -1 : left > 0 ? 1 : 0);
  case Op::Sqr:
    return checked(number::sqrt(left));
  case Op::Log:
    return checked(number::log(left));
  case Op::Exp:
    return checked(number::exp(left));
  case Op::Chr:
    return Known::of(std::string(1, static_cast<char>(static_cast<int>(left))));
  case Op::Sin:
    return checked(number::sin(left));
  case Op::Cos:
    return checked(number::cos(left));
  case Op::Tan:
    return checked(number::tan(left));
  case Op::Atn:
    return checked(number::atan(left));
  default:
    return foldWords(op, left, right);
  }
}

Known fold(const ir::Program& program, const ir::Instruction& instruction, const std::vector<Known>& values) {
  const std::vector<ir::Value>& operands = instruction.operands;
  if (instruction.op == Op::ConstInt || instruction.op == Op::ConstFloat) return Known::of(instruction.constant);
  if (operands.empty() || instruction.type == ir::Type::Void || instruction.op == Op::Call) return {};

  static const Known kZero = Known::of(0);
  const Known& first = values[operands[0]];
  const Known& second = operands.size() > 1 ? values[operands[1]] : kZero;
  const Known& third = operands.size() > 2 ? values[operands[2]] : kZero;
  if (second == kZero) {
    if (const auto failure = failureOfZero(*program.traits, instruction.op)) return {*failure};
  }
  if (!first.isKnown() || !second.isKnown() || !third.isKnown()) return {};
  if (instruction.op == Op::Literal) return literal(program, first.number, second.number);
  if (first.isText()) return foldText(*program.traits, instruction.op, first.text, second, third.number);
  return foldNumbers(*program.traits, instruction.op, first.number, second.number, third.number);
}

Known stored(const ir::Traits& traits, Op store, const Known& value) {
  if (!value.isKnown()) return {};
  if (store == Op::StoreFloat || store == Op::ReadFloat) return checked(number::round(value.number));
  if (store == Op::StoreInteger || store == Op::ReadInteger) {
    return checked(number::toInteger(traits.floats, number::round(value.number)));
  }
  return value;
}

}  // namespace typein::analysis
