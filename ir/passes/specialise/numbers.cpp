#include "ir/passes/specialise/numbers.h"

#include "runtime/number/number.h"

#include <cmath>

namespace typein::passes {
namespace {

using ir::Op;
using Form = Number::Form;

// The ROM's multiply is wrong for some right operands above this.
constexpr std::int32_t kLargestSafeFactor = 1 << 24;
constexpr int kUnequal = ir::kLess | ir::kGreater;

struct Routines {
  ir::Callee wide;
  ir::Callee fast;
  ir::Callee rounded;
};

const Routines& routinesOf(Op op) {
  static const std::map<Op, Routines> kRoutines{
      {Op::Add, {TYPEIN_CALLEE(tp_exact_add), TYPEIN_CALLEE(tp_fast_add), TYPEIN_CALLEE(tp_exact_add_rounded)}},
      {Op::Subtract,
       {TYPEIN_CALLEE(tp_exact_subtract), TYPEIN_CALLEE(tp_fast_subtract), TYPEIN_CALLEE(tp_exact_subtract_rounded)}},
      {Op::Multiply,
       {TYPEIN_CALLEE(tp_exact_multiply), TYPEIN_CALLEE(tp_fast_multiply), TYPEIN_CALLEE(tp_exact_multiply_rounded)}},
      {Op::Divide,
       {TYPEIN_CALLEE(tp_exact_divide), TYPEIN_CALLEE(tp_fast_divide), TYPEIN_CALLEE(tp_exact_divide_rounded)}},
      {Op::Power, {TYPEIN_CALLEE(tp_exact_power), TYPEIN_CALLEE(tp_fast_power)}},
      {Op::Int, {TYPEIN_CALLEE(tp_exact_floor), TYPEIN_CALLEE(tp_fast_floor)}},
      {Op::Sqr, {TYPEIN_CALLEE(tp_exact_sqrt), TYPEIN_CALLEE(tp_fast_sqrt)}},
      {Op::Log, {TYPEIN_CALLEE(tp_exact_log), TYPEIN_CALLEE(tp_fast_log)}},
      {Op::Exp, {TYPEIN_CALLEE(tp_exact_exp), TYPEIN_CALLEE(tp_fast_exp)}},
      {Op::Sin, {TYPEIN_CALLEE(tp_exact_sin), TYPEIN_CALLEE(tp_fast_sin)}},
      {Op::Cos, {TYPEIN_CALLEE(tp_exact_cos), TYPEIN_CALLEE(tp_fast_cos)}},
      {Op::Tan, {TYPEIN_CALLEE(tp_exact_tan), TYPEIN_CALLEE(tp_fast_tan)}},
      {Op::Atn, {TYPEIN_CALLEE(tp_exact_atan), TYPEIN_CALLEE(tp_fast_atan)}}};
  return kRoutines.at(op);
}

Number computed(Value value) {
  return {.form = Form::Wide, .value = value, .mayBeFault = true};
}

}  // namespace

Value Numbers::callOn(Op op, bool rounds, std::vector<Value> operands) {
  const Routines& routines = routinesOf(op);
  return build.call(isFast ? routines.fast : rounds ? routines.rounded : routines.wide, std::move(operands));
}

Number Numbers::constant(double value) {
  if (value == std::floor(value) && std::fabs(value) <= INT32_MAX)
    return Number::whole(build.integer(static_cast<std::int32_t>(value)));
  return {isFast || number::round(value) == value ? Form::Rounded : Form::Wide, build.floating(value)};
}

std::optional<double> Numbers::constantOf(const Number& number) const {
  if (number.form == Form::Truth || number.second != ir::kNone) return std::nullopt;
  const ir::Instruction& instruction = build[number.value];
  if (instruction.op != Op::ConstInt && instruction.op != Op::ConstFloat) return std::nullopt;
  return instruction.constant;
}

Value Numbers::whole(const Number& number) {
  if (number.form == Form::Whole || build.subject.program.traits->trueValue == 1) return number.value;
  return build.subtract(build.integer(0), number.value);
}

Number Numbers::wide(const Number& number) {
  if (const auto known = constantOf(number); known && number.isWhole()) return Number::stored(build.floating(*known));
  if (number.isWhole()) return Number::stored(build.emit(Op::IntToFloat, {whole(number)}));
  if (number.form == Form::Quotient)
    return computed(
        callOn(Op::Divide, false, {wide(Number::whole(number.value)).value, wide(Number::whole(number.second)).value}));
  return number.form == Form::Pending ? computed(callOn(number.op, false, {number.value, number.second})) : number;
}

Number Numbers::rounded(const Number& number) {
  if (number.form == Form::Quotient)
    return rounded(
        {Form::Pending, wide(Number::whole(number.value)).value, wide(Number::whole(number.second)).value, Op::Divide});
  if (number.form == Form::Pending)
    return {.form = Form::Rounded, .value = callOn(number.op, true, {number.value, number.second}), .mayBeFault = true};
  if (number.form != Form::Wide || isFast) return wide(number);
  if (const auto known = constantOf(number); known && std::isfinite(number::round(*known)))
    return Number::stored(build.floating(number::round(*known)));
  return {
      .form = Form::Rounded, .value = build.call(TYPEIN_CALLEE(tp_exact_round), {number.value}), .mayBeFault = true};
}

Value Numbers::checkedForFault(const Number& number) {
  if (number.mayBeFault)
    build.guard(build.call(isFast ? TYPEIN_CALLEE(tp_fast_fits) : TYPEIN_CALLEE(tp_is_number), {number.value}));
  return number.value;
}

Value Numbers::stored(const Number& number) {
  return checkedForFault(rounded(number));
}

Number Numbers::settled(const Number& number) {
  return number.isWhole() ? number : Number::stored(stored(number));
}

Number Numbers::settledLimit(const Number& number) {
  if (number.isWhole() || number.form == Form::Rounded) return settled(number);
  const Number exact = wide(number);
  const Number result = settled(exact);
  build.guard(build.call(TYPEIN_CALLEE(tp_is_sound_limit), {exact.value, result.value}));
  return result;
}

Value Numbers::floored(const Number& number) {
  if (number.isWhole()) return whole(number);
  if (number.form == Form::Quotient) {
    build.guess(build.compare(number.second, ir::kGreater, build.integer(0)));
    return build.emit(Op::FloorDivide, {number.value, number.second});
  }
  const Value value = wide(number).value;
  build.guess(build.call(TYPEIN_CALLEE(tp_fits_int), {value}));
  return build.call(TYPEIN_CALLEE(tp_floor_int), {value});
}

Value Numbers::within(const Number& number, std::int32_t least, std::int32_t most) {
  const Value value = floored(number);
  build.guard(build.inRange(value, least, most));
  return value;
}

Value Numbers::isTrue(const Number& number) {
  return number.form == Form::Truth ? number.value : compare(number, kUnequal, constant(0));
}

Value Numbers::dividesExactly(const Number& quotient) {
  return build.compare(build.checked(Op::CheckedMultiply, floored(quotient), quotient.second), ir::kEqual,
                       quotient.value);
}

// As in A/B=INT(A/B). A quotient of 32-bit integers is too far from a whole number to round to one. But the ROM rounds
// a right operand's last byte with no carry, which can make a large one look whole.
std::optional<Value> Numbers::equalsQuotient(const Number& left, const Number& right) {
  constexpr std::int32_t kLargestSafeDividend = 1 << 22;
  const bool isOnRight = right.form == Form::Quotient;
  const Number& quotient = isOnRight ? right : left;
  const Number& other = isOnRight ? left : right;
  if (quotient.form != Form::Quotient || !other.isWhole() || !build.isBold()) return std::nullopt;
  if (isOnRight && !isFast) build.guess(build.inRange(quotient.value, -kLargestSafeDividend, kLargestSafeDividend));
  return build.emit(Op::IntAnd, {build.compare(floored(quotient), ir::kEqual, whole(other)), dividesExactly(quotient)});
}

Value Numbers::compare(const Number& left, int relation, const Number& right) {
  if (relation == ir::kEqual || relation == kUnequal)
    if (const auto equal = equalsQuotient(left, right)) return build.compare(*equal, relation, build.integer(1));
  if (left.isWhole() && right.isWhole()) return build.compare(whole(left), relation, whole(right));
  const Value first = stored(left);
  const Number second = wide(right);
  const bool isPlain = isFast || second.form == Form::Rounded;
  return build.call(isPlain ? TYPEIN_CALLEE(tp_relation) : TYPEIN_CALLEE(tp_wide_relation),
                    {first, checkedForFault(second), build.integer(relation)});
}

Number Numbers::floor(const Number& operand, const Expected& expected) {
  if (operand.isWhole() || operand.form == Form::Quotient || build.isBold() || expected.isSmallWhole())
    return Number::whole(floored(operand));
  return computed(callOn(Op::Int, false, {wide(operand).value}));
}

Number Numbers::signOrSize(Op op, const Number& operand) {
  if (const auto known = constantOf(operand); known && op == Op::Negate) return constant(0 - *known);
  if (!operand.isWhole()) {
    Number result = wide(operand);
    if (op == Op::Sgn) return Number::whole(build.call(TYPEIN_CALLEE(tp_sign), {checkedForFault(result)}));
    result.value =
        build.call(op == Op::Negate ? TYPEIN_CALLEE(tp_negative) : TYPEIN_CALLEE(tp_magnitude), {result.value});
    return result;
  }
  const Value value = whole(operand);
  const Value zero = build.integer(0);
  if (op == Op::Negate) return Number::whole(build.checked(Op::CheckedSubtract, zero, value));
  const Value isNegative = build.compare(value, ir::kLess, zero);
  if (op == Op::Sgn) return Number::whole(build.subtract(build.compare(value, ir::kGreater, zero), isNegative));
  return Number::whole(build.select(isNegative, build.checked(Op::CheckedSubtract, zero, value), value));
}

Number Numbers::unary(Op op, const Number& operand, const Expected& expected) {
  switch (op) {
  case Op::Int:
    return floor(operand, expected);
  case Op::Negate:
  case Op::Abs:
  case Op::Sgn:
    return signOrSize(op, operand);
  case Op::BitNot:
    if (operand.form != Form::Truth)
      return Number::whole(build.subtract(build.integer(-1), within(operand, -INT16_MAX, INT16_MAX)));
    [[fallthrough]];
  case Op::LogicalNot:
    return Number::truth(build.compare(isTrue(operand), ir::kEqual, build.integer(0)));
  default:
    return computed(callOn(op, false, {unrounded(operand)}));
  }
}

Number Numbers::bitwise(Op op, const Number& left, const Number& right) {
  const Op machine = op == Op::BitAnd || op == Op::LogicalAnd ? Op::IntAnd : Op::IntOr;
  const bool isLogical =
      op == Op::LogicalAnd || op == Op::LogicalOr || (left.form == Form::Truth && right.form == Form::Truth);
  if (isLogical) return Number::truth(build.emit(machine, {isTrue(left), isTrue(right)}));
  const Value first = within(settled(left), -INT16_MAX, INT16_MAX);
  return Number::whole(build.emit(machine, {first, within(right, -INT16_MAX, INT16_MAX)}));
}

std::optional<Number> Numbers::fold(Op op, const Number& left, const Number& right) {
  const std::optional<double> one = constantOf(left);
  const std::optional<double> other = constantOf(right);
  if (!one || !other || isFast) return std::nullopt;
  static const std::map<Op, double (*)(double, double)> kExact{{Op::Add, number::add},
                                                               {Op::Subtract, number::subtract},
                                                               {Op::Multiply, number::multiply},
                                                               {Op::Divide, number::divide},
                                                               {Op::Power, number::power}};
  const double result = kExact.at(op)(*one, *other);
  return std::isfinite(result) ? std::optional(constant(result)) : std::nullopt;
}

std::optional<Number> Numbers::wholeResult(Op op, Value left, Value right, const Expected& expected) {
  const std::optional<std::int32_t> known = build.constantOf(right);
  if (op == Op::Divide && (known ? *known > 0 : build.isBold())) return Number{Form::Quotient, left, right};
  if (op == Op::Divide || op == Op::Power || !(build.isBold() || expected.isSmallWhole())) return std::nullopt;
  if (op != Op::Multiply)
    return Number::whole(build.checked(op == Op::Add ? Op::CheckedAdd : Op::CheckedSubtract, left, right));
  if (!isFast && known && number::multiply(1, *known) != *known) return std::nullopt;
  if (!isFast && !known) build.guess(build.inRange(right, -kLargestSafeFactor, kLargestSafeFactor));
  return Number::whole(build.checked(Op::CheckedMultiply, left, right));
}

Number Numbers::binary(Op op, const Number& left, const Number& right, const Expected& expected) {
  if (op == Op::BitAnd || op == Op::BitOr || op == Op::LogicalAnd || op == Op::LogicalOr)
    return bitwise(op, left, right);
  if (const auto folded = fold(op, left, right)) return *folded;
  if (left.isWhole() && right.isWhole())
    if (const auto result = wholeResult(op, whole(left), whole(right), expected)) return *result;
  if (op == Op::Power) return computed(callOn(op, false, {stored(left), unrounded(right)}));
  const Value first = rounded(left).value;
  return {Form::Pending, first, (op == Op::Divide ? rounded(right) : wide(right)).value, op};
}

}  // namespace typein::passes
