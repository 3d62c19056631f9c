// BASIC's arithmetic in a kernel: on integers where that gives the ROM's result, and on exact floats elsewhere.
#pragma once

#include "ir/passes/specialise/kernel_builder.h"

namespace typein::passes {

// What a value becomes depends on its use, so the last step of making it waits until that is known.
struct Number {
  enum class Form : std::uint8_t {
    Truth,     // 1 for BASIC's true, or 0.
    Whole,     // A 32-bit integer.
    Quotient,  // Of two integers. INT of it needs no floats.
    Pending,   // `op` of two floats. It is cheaper when rounded at once.
    Wide,
    Rounded,
  };

  Form form = Form::Whole;
  Value value = ir::kNone;
  Value second = ir::kNone;
  ir::Op op = ir::Op::Add;
  bool mayBeFault = false;

  bool isWhole() const { return form == Form::Truth || form == Form::Whole; }
  static Number whole(Value value) { return {Form::Whole, value}; }
  static Number truth(Value value) { return {Form::Truth, value}; }
  static Number stored(Value value) { return {Form::Rounded, value}; }
};

class Numbers {
public:
  explicit Numbers(KernelBuilder& build) : build(build), isFast(build.subject.fastMath) {}

  Number constant(double value);
  // `expected` is of the result. A cautious kernel goes by it.
  Number unary(ir::Op op, const Number& operand, const Expected& expected);
  Number binary(ir::Op op, const Number& left, const Number& right, const Expected& expected);
  Value compare(const Number& left, int relation, const Number& right);
  Value isTrue(const Number& number);

  Value whole(const Number& number);    // Of one that isWhole.
  Value floored(const Number& number);  // Any, as the ROM turns it into an integer.
  Value within(const Number& number, std::int32_t least, std::int32_t most);  // The same, or else an error.
  Number settled(const Number& number);                                       // As a variable would hold it.
  Value stored(const Number& number);                                         // The same, as a double.
  Value dividesExactly(const Number& quotient);
  Value unrounded(const Number& number) { return checkedForFault(wide(number)); }
  Number settledLimit(const Number& number);  // As a FOR frame would hold it.

private:
  Number wide(const Number& number);
  Number rounded(const Number& number);
  Value checkedForFault(const Number& number);
  std::optional<double> constantOf(const Number& number) const;
  std::optional<Number> fold(ir::Op op, const Number& left, const Number& right);
  std::optional<Number> wholeResult(ir::Op op, Value left, Value right, const Expected& expected);
  Number bitwise(ir::Op op, const Number& left, const Number& right);
  Number floor(const Number& operand, const Expected& expected);
  std::optional<Value> equalsQuotient(const Number& left, const Number& right);
  Number signOrSize(ir::Op op, const Number& operand);
  Value callOn(ir::Op op, bool rounds, std::vector<Value> operands);

  KernelBuilder& build;
  bool isFast;
};

}  // namespace typein::passes
