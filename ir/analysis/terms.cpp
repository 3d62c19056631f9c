#include "ir/analysis/terms.h"

#include "ir/core/effects.h"

#include <algorithm>

namespace typein::analysis {

using ir::Op;

bool isComparison(const ir::Instruction& instruction) {
  return instruction.op == Op::Compare || instruction.op == Op::CompareStrings || instruction.op == Op::WordCompare ||
         meaningOf(instruction) == ir::Meaning::ComparesStrings;
}

int relationOf(const ir::Block& block, const ir::Instruction& comparison) {
  return static_cast<int>(block.instructions[comparison.operands[2]].constant);
}

int countEqualities(const ir::Block& block) {
  return static_cast<int>(std::ranges::count_if(block.instructions, [&](const ir::Instruction& each) {
    return isComparison(each) && relationOf(block, each) == ir::kEqual;
  }));
}

bool isRepeatable(const ir::Instruction& instruction) {
  switch (instruction.op) {
  case Op::Call:
    return isComparison(instruction) || instruction.access == ir::Access::Read ||
           meaningOf(instruction) == ir::Meaning::Literal || meaningOf(instruction) == ir::Meaning::FirstCode;
  case Op::Rnd:
  case Op::Peek:
  case Op::Usr:
  case Op::CallFunction:
  case Op::WordRnd:
  case Op::WordPeek:
  case Op::WordUsr:
    return false;
  default:
    return instruction.type != ir::Type::Void;
  }
}

static bool areSame(const ir::Block& block, ir::Value first, ir::Value second) {
  const ir::Instruction& one = block.instructions[first];
  const ir::Instruction& other = block.instructions[second];
  const auto same = [&](ir::Value left, ir::Value right) { return areSame(block, left, right); };
  return one.op == other.op && one.callee == other.callee && one.variable == other.variable &&
         one.constant == other.constant && isRepeatable(one) && std::ranges::equal(one.operands, other.operands, same);
}

ir::Value divisorOfRemainder(const ir::Block& block, const ir::Instruction& subtraction) {
  const ir::Instruction& multiple = block.instructions[subtraction.operands[1]];
  if (multiple.op != Op::Multiply && multiple.op != Op::WordMultiply) return ir::kNone;
  for (const int side : {0, 1}) {
    const ir::Instruction* division = &block.instructions[multiple.operands[side]];
    const bool isFloored = division->op == Op::Int;
    if (isFloored) division = &block.instructions[division->operands[0]];
    if (division->op == (isFloored ? Op::Divide : Op::WordDivide) &&
        areSame(block, division->operands[0], subtraction.operands[0]) &&
        areSame(block, division->operands[1], multiple.operands[1 - side]))
      return division->operands[1];
  }
  return ir::kNone;
}

}  // namespace typein::analysis
