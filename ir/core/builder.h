// Appends instructions to a block.
#pragma once

#include "ir/core/program.h"

#include <string_view>
#include <type_traits>
#include <vector>

namespace typein::ir {

// A runtime function that has no operation of its own. TYPEIN_CALLEE takes its signature from its C prototype.
struct Callee {
  std::string_view name;
  Type result = Type::Void;
  std::string_view parameters;  // A letter for each: f for a double, and i for any integer or handle.

  // The same function, with its int32_t result taken as a string or a place.
  constexpr Callee giving(Type handle) const { return {name, handle, parameters}; }
};

template <class Function>
struct Signature;

template <class Result, class... Parameters>
struct Signature<Result(Parameters...)> {
  static constexpr char kLetters[] = {(std::is_same_v<Parameters, double> ? 'f' : 'i')..., '\0'};
  static constexpr Type kResult = std::is_void_v<Result>           ? Type::Void
                                  : std::is_same_v<Result, double> ? Type::Float
                                                                   : Type::Int;
  static constexpr Callee named(std::string_view name) { return {name, kResult, kLetters}; }
};

#define TYPEIN_CALLEE(function) (::typein::ir::Signature<decltype(function)>::named(#function))

class Builder {
public:
  explicit Builder(Block& block) : block(&block) {}

  Value integer(std::int32_t value);
  Value floating(double value);
  Value emit(Op op, std::vector<Value> operands = {});
  Value emit(Op op, VariableId variable, Access access, std::vector<Value> operands = {});
  Value call(const Callee& callee, std::vector<Value> operands = {});
  Value call(const Callee& callee, VariableId variable, Access access, std::vector<Value> operands = {});
  Value append(Instruction instruction);

  const Instruction& operator[](Value value) const { return block->instructions[value]; }
  Type typeOf(Value value) const { return (*this)[value].type; }

  Range range;  // Given to the instructions that follow.

private:
  Block* block;
};

}  // namespace typein::ir
