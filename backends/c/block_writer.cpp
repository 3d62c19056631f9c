#include "backends/c/block_writer.h"

#include "backends/c/text.h"
#include "ir/core/flow.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>

namespace typein::backend::c {
namespace {

using ir::Op;

// Stands for all the native arrays, among the locals that an expression reads.
constexpr std::int32_t kArrays = -1;

// A longer one is hard to read, and in the end passes the depth to which compilers let brackets nest.
constexpr std::size_t kLongestExpression = 80;

// By ir::Relation.
constexpr std::array<std::string_view, 8> kComparisons{"!=", ">", "==", ">=", "<", "!=", "<=", "!="};
constexpr std::array<std::string_view, 8> kRelationNames{
    "0",       "TP_GREATER",           "TP_EQUAL",           "TP_GREATER | TP_EQUAL",
    "TP_LESS", "TP_LESS | TP_GREATER", "TP_LESS | TP_EQUAL", "TP_LESS | TP_EQUAL | TP_GREATER"};

// Whether it matters when the instruction runs. Of the runtime's functions, only kernels' arithmetic is known not to.
bool isOrdered(const ir::Instruction& instruction) {
  return !instruction.callee.empty() && !instruction.callee.starts_with("tp_exact_") &&
         !instruction.callee.starts_with("tp_fast_");
}

bool takesRelation(const ir::Instruction& instruction) {
  return instruction.op == Op::Compare || instruction.op == Op::CompareStrings || instruction.callee == "tp_relation" ||
         instruction.callee == "tp_wide_relation";
}

// A value whose expression may not have been written down yet.
struct Pending {
  Expression expression;
  int usesLeft = 0;
  bool isOrdered = false;
  std::set<std::int32_t> reads;
};

class BlockWriter {
public:
  BlockWriter(const ir::Block& block, Scope& scope) : block(block), scope(scope), values(block.instructions.size()) {}

  BlockText write() {
    const ir::Transfer transfer = ir::transferOf(block.terminator.flow);
    const bool decides = transfer == ir::Transfer::Branch || transfer == ir::Transfer::Choice;
    if (decides) ++values[block.terminator.value].usesLeft;
    for (const ir::Instruction& instruction : block.instructions)
      for (const ir::Value operand : instruction.operands)
        ++values[operand].usesLeft;

    for (current = 0; current < std::ssize(block.instructions); ++current)
      writeInstruction(block.instructions[current]);
    if (!decides) return {std::move(text)};
    settleOrdered(block.terminator.value);
    return {std::move(text), values[block.terminator.value].expression};
  }

private:
  void writeInstruction(const ir::Instruction& instruction) {
    takeOperands(instruction);
    if (instruction.type == ir::Type::Void || ir::mayLeave(instruction.op)) return writeEffect(instruction);
    Pending& value = values[current];
    value.expression = expressionOf(instruction);
    value.isOrdered |= isOrdered(instruction);
    if (instruction.op == Op::GetLocal) value.reads.insert(instruction.index);
    if (instruction.op == Op::LoadArray) value.reads.insert(kArrays);

    const bool isFreeToRepeat = instruction.operands.empty() && instruction.callee.empty();
    if (value.usesLeft == 0 && instruction.op != Op::ConstInt && instruction.op != Op::ConstFloat) {
      statement((isOrdered(instruction) ? "" : "(void)") + value.expression.operand());
    } else if (!isFreeToRepeat && (value.usesLeft > 1 || value.expression.text.size() > kLongestExpression)) {
      settle(current);
    }
  }

  // An operand with an effect stays nested only if no other effect came after it, and if it is sure to be worked out.
  void takeOperands(const ir::Instruction& instruction) {
    ir::Value lastOrdered = current - 1;
    while (lastOrdered >= 0 && !awaitsItsTurn(lastOrdered))
      --lastOrdered;
    for (const ir::Value operand : instruction.operands)
      if (awaitsItsTurn(operand) && (operand != lastOrdered || instruction.op == Op::Select)) settle(operand);
    for (const ir::Value operand : instruction.operands) {
      Pending& taken = values[operand];
      values[current].isOrdered |= taken.isOrdered;
      values[current].reads.insert(taken.reads.begin(), taken.reads.end());
      --taken.usesLeft;
    }
  }

  bool awaitsItsTurn(ir::Value value) const { return values[value].isOrdered && values[value].usesLeft > 0; }

  // Works the value out now, into a temporary.
  void settle(ir::Value value) {
    if (values[value].isOrdered) settleOrdered(value);
    const std::string name = newTemporary();
    Pending& settled = values[value];
    text += fmt::format("const {} {} = {};\n", typeName(block.instructions[value].type), name, settled.expression.text);
    settled = {.expression = {name}, .usesLeft = settled.usesLeft};
  }

  void settleOrdered(ir::Value before) {
    for (ir::Value value = 0; value < before; ++value)
      if (awaitsItsTurn(value)) settle(value);
  }

  // What is about to be overwritten must first be read by all that still wants the old value.
  void settleReaders(std::int32_t overwritten) {
    settleOrdered(current);
    for (ir::Value value = 0; value < current; ++value)
      if (values[value].usesLeft > 0 && values[value].reads.contains(overwritten)) settle(value);
  }

  std::string newTemporary() { return fmt::format("t{}", ++scope.temporaries); }

  void statement(const std::string& body) {
    settleOrdered(current);
    text += body + ";\n";
  }

  const Expression& operand(std::size_t index) const {
    return values[block.instructions[current].operands[index]].expression;
  }

  std::size_t relation() const {
    return static_cast<std::size_t>(block.instructions[block.instructions[current].operands.back()].constant);
  }

  void writeEffect(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::SetLocal:
      return setLocal(instruction);
    case Op::StoreArray:
      settleReaders(kArrays);
      return statement(fmt::format("{} = {}", element(instruction), operand(1).text));
    case Op::Guard:
      return leaveIf(operand(0).isFalse(), instruction);
    case Op::Poll:
      return leaveIf("tp_host_is_due(cycles)", instruction);
    case Op::CheckedAdd:
      return checked("tp_add_overflows", instruction);
    case Op::CheckedSubtract:
      return checked("tp_subtract_overflows", instruction);
    case Op::CheckedMultiply:
      return checked("tp_multiply_overflows", instruction);
    default:
      return statement(call(instruction.callee).text);
    }
  }

  void setLocal(const ir::Instruction& instruction) {
    settleReaders(instruction.index);
    const ir::Local& local = scope.kernel->locals[instruction.index];
    const std::string& name = scope.locals[instruction.index];
    const bool isKept = local.keptInSlot && instruction.access == ir::Access::Write;
    const std::string_view keep = local.type == ir::Type::Float ? "tp_keep_real" : "tp_keep_whole";
    const std::string value = isKept ? fmt::format("{}({}, {})", keep, local.slot, operand(0).text) : operand(0).text;
    if (name.empty())
      statement(isKept ? value : "(void)" + operand(0).operand());
    else if (name != value)
      statement(name + " = " + value);
  }

  void leaveIf(const std::string& condition, const ir::Instruction& instruction) {
    statement(fmt::format("if (TP_RARELY({})) {}", condition, leaveBy(instruction.index)));
  }

  void checked(std::string_view overflows, const ir::Instruction& instruction) {
    const std::string result = newTemporary();
    statement("int32_t " + result);
    leaveIf(fmt::format("{}({}, {}, &{})", overflows, operand(0).text, operand(1).text, result), instruction);
    values[current] = {.expression = {result}, .usesLeft = values[current].usesLeft};
  }

  Expression expressionOf(const ir::Instruction& instruction) const {
    switch (instruction.op) {
    case Op::ConstInt:
    case Op::ConstFloat:
      return {literal(instruction)};
    case Op::GetLocal:
      return {scope.locals[instruction.index]};
    case Op::LoadArray:
      return {element(instruction)};
    case Op::IntAdd:
      return binary("+");
    case Op::IntSubtract:
      return binary("-");
    case Op::IntMultiply:
      return binary("*");
    case Op::IntAnd:
      return binary("&");
    case Op::IntOr:
      return binary("|");
    case Op::IntCompare:
      return {binary(kComparisons.at(relation())).text, true, true};
    case Op::IntDivide:
      return call("tp_quotient");
    case Op::FloorDivide:
      return call("tp_floor_quotient");
    case Op::InRange:
      return call("tp_in_range");
    case Op::Select:
      return {fmt::format("{} ? {} : {}", operand(0).isTrue(), operand(1).operand(), operand(2).operand()), true};
    case Op::IntToFloat:
      return {"(double)" + operand(0).operand()};
    default:
      return call(instruction.callee);
    }
  }

  Expression binary(std::string_view sign) const {
    return {fmt::format("{} {} {}", operand(0).operand(), sign, operand(1).operand()), true};
  }

  std::string element(const ir::Instruction& instruction) const {
    return fmt::format("{}[{}]", scope.arrays[instruction.index], operand(0).text);
  }

  Expression call(std::string_view function) const {
    const ir::Instruction& instruction = block.instructions[current];
    std::vector<std::string> arguments;
    if (instruction.variable != ir::kNone) arguments.push_back(scope.variables[instruction.variable]);
    if (ir::infoOf(instruction.op).signature.ends_with('*'))
      arguments.push_back(std::to_string(instruction.operands.size()));
    for (const ir::Value value : instruction.operands)
      arguments.push_back(values[value].expression.text);
    if (takesRelation(instruction)) arguments.back() = kRelationNames.at(relation());
    return {fmt::format("{}({})", function, fmt::join(arguments, ", "))};
  }

  const ir::Block& block;
  Scope& scope;
  std::vector<Pending> values;
  ir::Value current = 0;
  std::string text;
};

}  // namespace

BlockText writeBlock(const ir::Block& block, Scope& scope) {
  return BlockWriter(block, scope).write();
}

std::string leaveBy(std::int32_t exit) {
  return fmt::format("return tp_leave(cycles, {})", exit);
}

}  // namespace typein::backend::c
