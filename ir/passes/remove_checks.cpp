#include "ir/passes/remove_checks.h"

#include "ir/passes/intervals.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace typein::passes {
namespace {

using ir::Op;
using States = std::vector<std::optional<LocalIntervals>>;

constexpr int kRoundsBeforeGivingUp = 2;

Interval everyValueOf(abi::Storage storage) {
  return storage == abi::Storage::Short ? Interval{INT16_MIN, INT16_MAX} : Interval{};
}

// What the rest of the program is expected to have put in an array.
Interval firstElements(const abi::KernelArray& array, const Subject& subject) {
  const Interval any = everyValueOf(array.storage);
  if (subject.guessing != Guessing::Bold) return any;
  std::set<const ir::Block*> inside;
  for (const Step& step : subject.graph.steps)
    if (!step.leaves) inside.insert(&subject.program.blocks[step.block]);
  const auto variable = static_cast<ir::VariableId>(array.copy);
  const auto isInside = [&](const ir::Block* writer) { return inside.contains(writer); };
  if (std::ranges::all_of(subject.expectations.writersOf(variable), isInside)) return {0, 0};
  const Expected& expected = subject.expectations.of(variable);
  const auto bound = [&](double value) {
    return static_cast<std::int64_t>(std::clamp<double>(value, any.least, any.most));
  };
  return {bound(std::floor(expected.least)), bound(std::ceil(expected.most))};
}

ArrayIntervals withStores(const ir::Kernel& kernel, const States& states, const ArrayIntervals& arrays) {
  ArrayIntervals grown = arrays;
  for (std::size_t id = 0; id < states.size(); ++id) {
    if (!states[id]) continue;
    BlockIntervals intervals(kernel.blocks[id], *states[id], arrays);
    intervals.finish();
    for (const ir::Instruction& instruction : kernel.blocks[id].instructions)
      if (instruction.op == Op::StoreArray)
        grown[instruction.index] = hull(grown[instruction.index], intervals[instruction.operands[1]]);
  }
  return grown;
}

// Solves the locals and the arrays together.
States solve(ir::Kernel& kernel, const Subject& subject, ArrayIntervals& arrays) {
  for (const abi::KernelArray& array : kernel.contract.arrays)
    arrays[static_cast<std::int32_t>(array.copy)] =
        array.storage <= abi::Storage::Int ? firstElements(array, subject) : Interval{};
  for (int round = 0;; ++round) {
    States states = solveIntervals(kernel, arrays);
    const ArrayIntervals grown = withStores(kernel, states, arrays);
    if (grown == arrays) return states;
    for (const abi::KernelArray& array : kernel.contract.arrays) {
      const auto index = static_cast<std::int32_t>(array.copy);
      if (grown.at(index) == arrays[index]) continue;
      arrays[index] =
          round < kRoundsBeforeGivingUp ? grown.at(index) : hull(grown.at(index), everyValueOf(array.storage));
    }
  }
}

class Simplifier {
public:
  Simplifier(abi::Kernel& contract, const Subject& subject) : contract(contract), subject(subject) {}

  void simplify(ir::Block& block, const LocalIntervals& locals, const ArrayIntervals& arrays) {
    const ir::Block original = block;
    BlockIntervals intervals(original, locals, arrays);
    for (ir::Instruction& instruction : block.instructions) {
      simplify(instruction, intervals);
      intervals.step();
    }
    // A guard that is known to hold is left with a constant, for the removal of dead code to find.
    for (ir::Instruction& instruction : block.instructions) {
      if (instruction.op != Op::Guard) continue;
      const ir::Instruction& condition = block.instructions[instruction.operands[0]];
      if (condition.op == Op::ConstInt && condition.constant != 0) instruction = constant(1);
    }
  }

private:
  static ir::Instruction constant(std::int64_t value) {
    return {.op = Op::ConstInt, .type = ir::Type::Int, .constant = static_cast<double>(value)};
  }

  void simplify(ir::Instruction& instruction, const BlockIntervals& intervals) {
    if (instruction.type != ir::Type::Int) return;
    const Interval result = intervals.preview();
    const auto operand = [&](std::size_t i) { return intervals[instruction.operands[i]]; };
    if (!result.isWithin({})) return;
    if (result.isPoint()) instruction = constant(result.least);
    if (instruction.op == Op::CheckedAdd) instruction.op = Op::IntAdd;
    if (instruction.op == Op::CheckedSubtract) instruction.op = Op::IntSubtract;
    if (instruction.op == Op::CheckedMultiply) instruction.op = Op::IntMultiply;
    if (instruction.op == Op::FloorDivide && operand(0).least >= 0) instruction.op = Op::IntDivide;
    if (instruction.op == Op::IntAnd && keepsEveryBit(operand(1), operand(0))) {
      instruction.op = Op::IntOr;
      instruction.operands[1] = instruction.operands[0];
    }
    if (instruction.callee == "tp_is_plain" && assumePlain(operand(0))) instruction = constant(1);
  }

  static bool keepsEveryBit(const Interval& mask, const Interval& value) {
    return mask.isPoint() && mask.least > 0 && (mask.least & (mask.least + 1)) == 0 && value.isWithin({0, mask.least});
  }

  bool assumePlain(const Interval& addresses) {
    const ir::Traits& traits = *subject.program.traits;
    const bool missesBasic =
        addresses.most < traits.imageAddress - 1 || addresses.least >= subject.expectations.firstFreeAddress();
    const auto holds = [&](const ir::AddressRange& ram) { return addresses.isWithin({ram.first, ram.last}); };
    if (subject.guessing != Guessing::Bold || !missesBasic || std::ranges::none_of(traits.usualRam, holds))
      return false;
    const abi::Span span{static_cast<std::uint32_t>(addresses.least), static_cast<std::uint32_t>(addresses.most + 1)};
    const auto touches = [&](const abi::Span& other) { return other.begin <= span.end && span.begin <= other.end; };
    const auto known = std::ranges::find_if(contract.plainMemory, touches);
    if (known == contract.plainMemory.end())
      contract.plainMemory.push_back(span);
    else
      *known = {std::min(known->begin, span.begin), std::max(known->end, span.end)};
    return true;
  }

  abi::Kernel& contract;
  const Subject& subject;
};

}  // namespace

void removeChecks(ir::Kernel& kernel, const Subject& subject) {
  ArrayIntervals arrays;
  const States states = solve(kernel, subject, arrays);
  for (abi::KernelArray& array : kernel.contract.arrays) {
    array.least = static_cast<std::int32_t>(arrays[static_cast<std::int32_t>(array.copy)].least);
    array.most = static_cast<std::int32_t>(arrays[static_cast<std::int32_t>(array.copy)].most);
  }
  Simplifier simplifier(kernel.contract, subject);
  for (std::size_t id = 0; id < states.size(); ++id)
    if (states[id]) simplifier.simplify(kernel.blocks[id], *states[id], arrays);
}

}  // namespace typein::passes
