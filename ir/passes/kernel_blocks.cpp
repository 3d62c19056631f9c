// Which statements a kernel can run: those that only compute, with no input, output or device.
#include "ir/passes/loop_graph.h"

#include <algorithm>

namespace typein::passes {
namespace {

using ir::Op;

constexpr int kDeepestFunction = 3;
constexpr int kTemporaries = 3;

bool onlyComputes(Op op) {
  switch (op) {
  case Op::Dim:
  case Op::Define:
    return false;
  case Op::Peek:
  case Op::Poke:
    return true;
  default:
    return op <= Op::YieldFloat;
  }
}

bool makesTemporary(const ir::Instruction& instruction) {
  return instruction.type == ir::Type::String && instruction.op != Op::GetString && instruction.op != Op::LoadString;
}

class Judge {
public:
  Judge(const ir::Program& program, const Expectations& expectations)
      : program(program), expectations(expectations), dimensions(program.variables.size()) {}

  bool accepts(const ir::Block& block, int functionDepth = 0) {
    const std::vector<Expected> values = expectations.valuesOf(block);
    int temporaries = 0;
    for (const ir::Instruction& instruction : block.instructions) {
      for (const ir::Value operand : instruction.operands)
        temporaries -= makesTemporary(block.instructions[operand]);
      temporaries += makesTemporary(instruction);
      // Inside a function, the caller may hold temporaries of its own.
      if (temporaries > (functionDepth == 0 ? kTemporaries : 0)) return false;
      if (!accepts(block, instruction, values, functionDepth)) return false;
    }
    return true;
  }

private:
  bool accepts(const ir::Block& block, const ir::Instruction& instruction, const std::vector<Expected>& values,
               int functionDepth) {
    constexpr double kStackEnd = 0x1ff;
    switch (instruction.op) {
    case Op::Call:
      return instruction.callee == "tp_on_gosub" || instruction.callee == "tp_at_depth";
    case Op::Declare:
      return block.terminator.flow == ir::Flow::Next;
    case Op::Variable:
      return program.variables[instruction.variable].name != program.traits->clockVariable;
    case Op::Element:
    case Op::Target:
      return block.terminator.flow != ir::Flow::Next && hasUsualSubscripts(instruction);
    case Op::Rnd: {
      const ir::Instruction& argument = block.instructions[instruction.operands.front()];
      return argument.op == Op::ConstFloat && argument.constant > 0;
    }
    case Op::Peek:
    case Op::Poke: {
      const Expected& address = values[instruction.operands.front()];
      return address.least < program.traits->firstDeviceAddress && address.most > kStackEnd;
    }
    case Op::CallFunction: {
      const ir::Block* body = expectations.function(instruction.variable).body;
      return body && functionDepth < kDeepestFunction && accepts(*body, functionDepth + 1);
    }
    default:
      return onlyComputes(instruction.op);
    }
  }

  bool hasUsualSubscripts(const ir::Instruction& element) {
    std::size_t& usual = dimensions[element.variable];
    if (usual == 0) usual = expectations.sizesOf(element.variable).size();
    if (usual == 0) usual = element.operands.size();
    return usual == element.operands.size();
  }

  const ir::Program& program;
  const Expectations& expectations;
  std::vector<std::size_t> dimensions;
};

}  // namespace

std::vector<bool> findKernelBlocks(const ir::Program& program, const Expectations& expectations) {
  Judge judge(program, expectations);
  std::vector<bool> accepted;
  for (const ir::Block& block : program.blocks) {
    const auto isMissing = [](const ir::Target& target) { return target.block == ir::kNone; };
    accepted.push_back(std::ranges::none_of(block.terminator.targets, isMissing) && judge.accepts(block));
  }
  return accepted;
}

}  // namespace typein::passes
