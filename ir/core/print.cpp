#include "ir/core/print.h"

#include "ir/core/diagnostic.h"
#include "ir/core/flow.h"

#include <array>
#include <fmt/format.h>

namespace typein::ir {
namespace {

constexpr auto kFlowNames = std::to_array<std::string_view>(
    {"fall",   "goto",   "branch",   "gosub", "on",        "on.gosub", "for",           "next",
     "pop",    "clear",  "on.error", "run",   "may.chain", "anywhere", "goto.computed", "gosub.computed",
     "return", "resume", "end",      "fail",  "exit"});
static_assert(kFlowNames.size() == static_cast<std::size_t>(Flow::Exit) + 1);

constexpr std::array<std::string_view, 4> kReaderNames{"function", "expression", "variable", "print"};
constexpr std::array<std::string_view, 3> kStorageNames{"i16", "i32", "f40"};

bool isConstant(const Instruction& instruction) {
  return instruction.op == Op::ConstInt || instruction.op == Op::ConstFloat;
}

class Printer {
public:
  Printer(const Module& module, const Program& program, std::string& text)
      : module(module), program(program), text(text) {}

  void printAll() {
    text += fmt::format("program \"{}\" {}\n", displayName(program.source), program.traits->name);
    for (std::size_t id = 0; id < program.blocks.size(); ++id)
      printBlock(fmt::format("b{}", id), program.blocks[id]);
    for (const Thunk& thunk : program.thunks)
      printBlock(fmt::format("thunk {} at {}", kReaderNames.at(static_cast<int>(thunk.reader)), thunk.body.range.begin),
                 thunk.body);
    for (std::size_t id = 0; id < program.kernels.size(); ++id)
      printKernel(id, program.kernels[id]);
  }

private:
  void printKernel(std::size_t id, const Kernel& printed) {
    kernel = &printed;
    text += fmt::format("kernel {} for b{}, line {}\n", id, printed.head, program.blocks[printed.head].line);
    for (const Local& local : printed.locals)
      text += fmt::format("  local {} {}\n", nameOf(local.type), local.name);
    for (const abi::KernelArray& array : printed.contract.arrays)
      if (array.storage != abi::Storage::Address)
        text += fmt::format("  array {} {}\n", kStorageNames.at(static_cast<int>(array.storage)),
                            module.arrays[array.copy].name);
    for (std::size_t block = 0; block < printed.blocks.size(); ++block)
      printBlock(fmt::format("k{}", block), printed.blocks[block]);
    text += "end kernel\n";
    kernel = nullptr;
  }

  void printBlock(const std::string& label, const Block& block) {
    text += fmt::format("{}:  ; line {}\n", label, block.line);
    if (block.kernel != kNone) text += fmt::format("  try kernel {}\n", block.kernel);
    if (block.tick != 0) text += fmt::format("  tick {}\n", block.tick);
    for (Value value = 0; value < std::ssize(block.instructions); ++value)
      if (!isConstant(block.instructions[value])) printInstruction(block, value);
    printTerminator(block);
  }

  void printInstruction(const Block& block, Value value) {
    const Instruction& instruction = block.instructions[value];
    std::vector<std::string> parts;
    if (instruction.op == Op::Call) parts.emplace_back(instruction.callee);
    if (instruction.variable != kNone) parts.push_back(displayName(program.variables[instruction.variable]));
    if (instruction.op == Op::GetLocal || instruction.op == Op::SetLocal)
      parts.push_back(kernel->locals[instruction.index].name);
    if (instruction.op == Op::LoadArray || instruction.op == Op::StoreArray)
      parts.push_back(module.arrays[instruction.index].name);
    for (const Value operand : instruction.operands)
      parts.push_back(operandText(block, operand));

    std::string head(infoOf(instruction.op).text);
    if (instruction.op == Op::SetLocal && instruction.access == Access::None) head += ".unsaved";
    if (instruction.type != Type::Void) head = fmt::format("%{} = {} {}", value, head, nameOf(instruction.type));
    printRow(head, parts);
  }

  void printTerminator(const Block& block) {
    const Terminator& terminator = block.terminator;
    std::vector<std::string> parts;
    if (terminator.variable != kNone) parts.push_back(displayName(program.variables[terminator.variable]));
    if (terminator.value != kNone) parts.push_back(operandText(block, terminator.value));
    for (const Target& target : terminator.targets)
      parts.push_back(target.block == kNone ? fmt::format("missing {}", target.line) : labelOf(target.block));
    if (terminator.flow == Flow::Exit)
      parts.push_back(fmt::format("b{}", kernel->contract.exits[block.exit].statement));
    if (goesOnToNext(terminator.flow) || terminator.flow == Flow::Gosub) parts.push_back(labelOf(terminator.next));
    printRow("-> " + std::string(kFlowNames.at(static_cast<int>(terminator.flow))), parts);
  }

  void printRow(const std::string& head, const std::vector<std::string>& parts) {
    text += fmt::format("  {}{}{}\n", head, parts.empty() ? "" : " ", fmt::join(parts, ", "));
  }

  std::string labelOf(BlockId block) const { return fmt::format("{}{}", kernel ? 'k' : 'b', block); }

  static std::string operandText(const Block& block, Value value) {
    const Instruction& instruction = block.instructions[value];
    if (instruction.op == Op::ConstInt) return fmt::format("{}", static_cast<std::int32_t>(instruction.constant));
    return isConstant(instruction) ? fmt::format("{:#}", instruction.constant) : fmt::format("%{}", value);
  }

  const Module& module;
  const Program& program;
  const Kernel* kernel = nullptr;
  std::string& text;
};

}  // namespace

std::string displayName(const Variable& variable) {
  if (variable.type == VariableType::Function) return "FN " + variable.name;
  return variable.isArray ? variable.name + "()" : variable.name;
}

std::string print(const Module& module) {
  std::string text;
  for (const Program& program : module.programs)
    Printer(module, program, text).printAll();
  return text;
}

}  // namespace typein::ir
