// The value of one operation whose operands are known, worked out by the code that runs it.
#pragma once

#include "ir/core/program.h"

#include <utility>

namespace typein::analysis {

struct Known {
  // The last three say that this very operation stops the program.
  enum class Kind : std::uint8_t { Unknown, Number, Text, IllegalQuantity, DivisionByZero, Overflow };

  Kind kind = Kind::Unknown;
  double number = 0;
  std::string text;

  static Known of(double number) { return {Kind::Number, number, {}}; }
  static Known of(std::string text) { return {Kind::Text, 0, std::move(text)}; }

  bool isNumber() const { return kind == Kind::Number; }
  bool isText() const { return kind == Kind::Text; }
  bool isKnown() const { return isNumber() || isText(); }
  bool fails() const { return kind > Kind::Text; }
  bool operator==(const Known&) const = default;
};

// `values` are those of the instructions before it in its block. Whatever has an effect or reads a variable is unknown.
Known fold(const ir::Program& program, const ir::Instruction& instruction, const std::vector<Known>& values);

// The same for an operation on numbers. Operands that it does not have are ignored.
Known foldNumbers(const ir::Traits& traits, ir::Op op, double left, double right, double third = 0);

// What a variable holds after a store of this kind.
Known stored(const ir::Traits& traits, ir::Op store, const Known& value);

// Whether an operation makes one number from one or two others, and bounds on those say something of the result.
bool isArithmetic(ir::Op op);
bool isWordArithmetic(ir::Op op);

}  // namespace typein::analysis
