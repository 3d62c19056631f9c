#include "ir/passes/remove_dead_code.h"

#include "ir/core/flow.h"

#include <map>

namespace typein::passes {
namespace {

using ir::Op;

// In a kernel, a call that gives a value has no effect that matters if the value does not.
bool hasEffect(const ir::Instruction& instruction, const std::vector<bool>& liveLocals) {
  if (instruction.op == Op::SetLocal) return liveLocals[instruction.index];
  return instruction.type == ir::Type::Void || ir::mayLeave(instruction.op);
}

void sweep(ir::Block& block, const std::vector<bool>& liveLocals) {
  std::vector<ir::Instruction>& instructions = block.instructions;
  std::vector<bool> isLive(instructions.size());
  if (block.terminator.value != ir::kNone) isLive[block.terminator.value] = true;
  for (std::size_t i = instructions.size(); i-- > 0;) {
    if (!isLive[i] && !hasEffect(instructions[i], liveLocals)) continue;
    isLive[i] = true;
    for (const ir::Value operand : instructions[i].operands)
      isLive[operand] = true;
  }

  std::vector<ir::Value> renumbered(instructions.size());
  std::vector<ir::Instruction> kept;
  for (std::size_t i = 0; i < instructions.size(); ++i) {
    if (!isLive[i]) continue;
    for (ir::Value& operand : instructions[i].operands)
      operand = renumbered[operand];
    renumbered[i] = static_cast<ir::Value>(kept.size());
    kept.push_back(std::move(instructions[i]));
  }
  instructions = std::move(kept);
  if (block.terminator.value != ir::kNone) block.terminator.value = renumbered[block.terminator.value];
}

std::vector<bool> findLiveLocals(const ir::Kernel& kernel) {
  std::vector<bool> live;
  live.reserve(kernel.locals.size());
  for (const ir::Local& local : kernel.locals)
    live.push_back(local.keptInSlot);
  for (const ir::Block& block : kernel.blocks)
    for (const ir::Instruction& instruction : block.instructions)
      if (instruction.op == Op::GetLocal) live[instruction.index] = true;
  return live;
}

void sweepContract(ir::Kernel& kernel) {
  std::vector<abi::KernelExit> kept;
  std::map<std::int32_t, std::int32_t> renumbered;
  const auto keep = [&](std::int32_t& exit) {
    const auto [entry, isNew] = renumbered.try_emplace(exit, kept.size());
    if (isNew) kept.push_back(kernel.contract.exits[exit]);
    exit = entry->second;
  };
  kernel.contract.testsPages = false;
  for (ir::Block& block : kernel.blocks) {
    for (ir::Instruction& instruction : block.instructions) {
      if (ir::mayLeave(instruction.op)) keep(instruction.index);
      if (instruction.callee == "tp_is_plain") kernel.contract.testsPages = true;
    }
    if (block.terminator.flow == ir::Flow::Exit) keep(block.exit);
  }
  kernel.contract.exits = std::move(kept);
}

}  // namespace

void removeDeadCode(ir::Kernel& kernel) {
  const std::vector<bool> liveLocals = findLiveLocals(kernel);
  for (ir::Block& block : kernel.blocks)
    sweep(block, liveLocals);
  sweepContract(kernel);
}

}  // namespace typein::passes
