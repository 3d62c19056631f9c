#include "ir/core/builder.h"

#include <stdexcept>
#include <string>
#include <utility>

namespace typein::ir {

Value Builder::append(Instruction instruction) {
  instruction.range = range;
  block->instructions.push_back(std::move(instruction));
  return static_cast<Value>(block->instructions.size() - 1);
}

Value Builder::integer(std::int32_t value) {
  return append({.op = Op::ConstInt, .type = Type::Int, .constant = static_cast<double>(value)});
}

Value Builder::floating(double value) {
  return append({.op = Op::ConstFloat, .type = Type::Float, .constant = value});
}

Value Builder::emit(Op op, std::vector<Value> operands) {
  return emit(op, kNone, Access::None, std::move(operands));
}

Value Builder::emit(Op op, VariableId variable, Access access, std::vector<Value> operands) {
  const OpInfo& info = infoOf(op);
  return append({.op = op,
                 .type = typeOfLetter(info.signature.front()),
                 .operands = std::move(operands),
                 .variable = variable,
                 .access = access,
                 .callee = info.function});
}

Value Builder::call(const Callee& callee, std::vector<Value> operands) {
  return call(callee, kNone, Access::None, std::move(operands));
}

Value Builder::call(const Callee& callee, VariableId variable, Access access, std::vector<Value> operands) {
  std::string given = variable == kNone ? "" : "i";
  for (const Value operand : operands)
    given += typeOf(operand) == Type::Float ? 'f' : 'i';
  if (given != callee.parameters) throw std::logic_error("wrong operands for " + std::string(callee.name));
  return append({.op = Op::Call,
                 .type = callee.result,
                 .operands = std::move(operands),
                 .variable = variable,
                 .access = access,
                 .callee = callee.name});
}

}  // namespace typein::ir
