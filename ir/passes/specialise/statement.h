// Translates the instructions of one statement into a kernel's.
#pragma once

#include "ir/passes/specialise/strings.h"
#include "ir/passes/specialise/variables.h"

#include <variant>

namespace typein::passes {

class Statement {
public:
  // A function's body is translated with its parameters bound to the arguments.
  using Arguments = std::map<ir::VariableId, Number>;
  Statement(KernelBuilder& build, Numbers& numbers, Variables& variables, const ir::Block& source,
            Arguments arguments = {});

  const Number& number(Value value) const { return std::get<Number>(results[value]); }
  Value integer(Value value) const { return number(value).value; }
  const Expected& expected(Value value) const { return expectations[value]; }
  int stackDepth() const { return deepest; }  // The most of the machine's stack that the ROM would have used.

private:
  using Result = std::variant<std::monostate, Number, Text, Place>;

  Result translate(const ir::Instruction& instruction, const Expected& expected);
  Result variableOperation(const ir::Instruction& instruction);
  Result stringOperation(const ir::Instruction& instruction);
  Result memoryOperation(const ir::Instruction& instruction);
  Text afterBytes(Text text);
  Number callFunction(const ir::Instruction& instruction);
  Number random();

  KernelBuilder& build;
  Numbers& numbers;
  Variables& variables;
  Strings strings;
  Arguments arguments;
  std::vector<Expected> expectations;
  std::vector<Result> results;
  int deepest = 0;
  bool cutFraction = false;  // A byte argument has been made from a number that may not be whole.
};

}  // namespace typein::passes
