// What a program's numbers are likely to be, from every assignment in it and regardless of their order.
//
// This need not be sound, since POKEs and machine code can change anything. A kernel tests what it takes from here.
#pragma once

#include "ir/core/program.h"

#include <limits>
#include <vector>

namespace typein::passes {

struct Expected {
  // In order of doubt. Foreign is what INPUT, READ or VAL gave: usually whole, but nothing says so.
  enum class Kind : std::uint8_t { Nothing, Whole, Foreign, Fraction };
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  Kind kind = Kind::Nothing;
  double least = kUnbounded;
  double most = -kUnbounded;

  bool operator==(const Expected&) const = default;
  bool isWithin(double low, double high) const { return kind != Kind::Nothing && least >= low && most <= high; }
  bool isSmallWhole() const { return kind == Kind::Whole && isWithin(-INT32_MAX, INT32_MAX); }
};

class Expectations {
public:
  explicit Expectations(const ir::Program& program);

  const Expected& of(ir::VariableId variable) const { return variables[variable]; }  // For an array, its elements.
  std::vector<Expected> valuesOf(const ir::Block& block) const;                      // One for each instruction.

  // The size of each dimension, if the array has one DIM and that is constant.
  const std::vector<std::int32_t>& sizesOf(ir::VariableId array) const { return sizes[array]; }
  const std::vector<const ir::Block*>& writersOf(ir::VariableId variable) const { return writers[variable]; }

  struct Function {
    const ir::Block* body = nullptr;  // Null unless there is exactly one DEF.
    ir::VariableId parameter = ir::kNone;
  };
  const Function& function(ir::VariableId name) const { return functions[name]; }

  // The first address after the program and, as far as can be told, its variables.
  std::uint32_t firstFreeAddress() const { return variablesEnd; }
  // Whether the program could tell when the string heap's garbage is collected.
  bool seesHeap() const { return looksAtHeap; }

private:
  void findDefinitions();
  void assumeZeroUnlessSetFirst();
  bool learnFrom(const ir::Block& block, bool widens);
  bool learn(ir::VariableId variable, const Expected& value, bool widens);
  bool removesFactor(const ir::Block& block, const ir::Instruction& store) const;
  void measureMemory();
  Expected resultOf(const ir::Block& block, ir::Value value, const std::vector<Expected>& earlier) const;

  const ir::Program& program;
  std::vector<Expected> variables;
  std::vector<std::vector<std::int32_t>> sizes;
  std::vector<std::vector<const ir::Block*>> writers;
  std::vector<Function> functions;
  std::uint32_t variablesEnd = 0;
  std::vector<bool> isDividedDown;  // The program has INT(X/...), as it would to test for a factor.
  bool looksAtHeap = false;
};

}  // namespace typein::passes
