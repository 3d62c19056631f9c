#include "ir/passes/inner_loops.h"

#include <algorithm>
#include <map>

namespace typein::passes {
namespace {

using ir::BlockId;
using ir::Op;
using Graph = std::vector<std::vector<BlockId>>;

// The blocks that lead to `latch` without passing one in `found`, added to it.
std::set<BlockId> leadingTo(BlockId latch, const Graph& sources, std::set<BlockId> found) {
  for (std::vector<BlockId> work{latch}; !work.empty();) {
    const BlockId id = work.back();
    work.pop_back();
    if (found.insert(id).second) work.insert(work.end(), sources[id].begin(), sources[id].end());
  }
  return found;
}

std::optional<InnerLoop> loopAt(const ir::Kernel& kernel, const Graph& sources, BlockId header, BlockId latch) {
  InnerLoop loop{.header = header, .latch = latch, .blocks = leadingTo(latch, sources, {header})};
  for (const BlockId id : loop.blocks) {
    const auto goesBack = [&](BlockId source) { return source >= id && (id != header || source != latch); };
    if (id < header || std::ranges::any_of(sources[id], goesBack)) return std::nullopt;
    if (id == header || !leadingTo(latch, sources, {id}).contains(header)) loop.everyPass.insert(id);
  }
  const BlockId outside = *std::ranges::min_element(sources[header]);
  if (sources[header].size() == 2 && successorsOf(kernel.blocks[outside]).size() == 1) loop.before = outside;
  return loop;
}

std::optional<Increment> incrementIn(const ir::Block& block, const ir::Instruction& write) {
  const ir::Value sum = write.operands.front();
  const ir::Instruction& operation = block.instructions[sum];
  const bool adds = operation.op == Op::IntAdd || operation.op == Op::CheckedAdd;
  if (!adds && operation.op != Op::IntSubtract && operation.op != Op::CheckedSubtract) return std::nullopt;
  for (std::size_t side = 0; side < (adds ? 2 : 1); ++side) {
    const ir::Instruction& operand = block.instructions[operation.operands[side]];
    if (operand.op == Op::GetLocal && operand.index == write.index)
      return Increment{.local = write.index, .sum = sum, .amount = operation.operands[1 - side]};
  }
  return std::nullopt;
}

}  // namespace

std::vector<BlockId> successorsOf(const ir::Block& block) {
  std::vector<BlockId> successors;
  successors.reserve(block.terminator.targets.size() + 1);
  for (const ir::Target& target : block.terminator.targets)
    successors.push_back(target.block);
  if (block.terminator.next != ir::kNone) successors.push_back(block.terminator.next);
  return successors;
}

std::vector<InnerLoop> findInnerLoops(const ir::Kernel& kernel) {
  Graph sources(kernel.blocks.size());
  for (BlockId id = 0; id < std::ssize(kernel.blocks); ++id)
    for (const BlockId next : successorsOf(kernel.blocks[id]))
      sources[next].push_back(id);
  std::vector<InnerLoop> loops;
  for (BlockId header = 1; header < std::ssize(sources); ++header) {
    if (sources[header].empty() || sources[header].back() < header) continue;
    if (auto loop = loopAt(kernel, sources, header, sources[header].back())) loops.push_back(std::move(*loop));
  }
  return loops;
}

std::vector<Increment> findIncrements(const ir::Kernel& kernel, const InnerLoop& loop) {
  std::map<std::int32_t, int> writes;
  std::vector<Increment> increments;
  for (const BlockId id : loop.blocks) {
    for (const ir::Instruction& instruction : kernel.blocks[id].instructions) {
      if (instruction.op != Op::SetLocal) continue;
      ++writes[instruction.index];
      if (const auto increment = incrementIn(kernel.blocks[id], instruction)) {
        increments.push_back(*increment);
        increments.back().block = id;
      }
    }
  }
  std::erase_if(increments, [&](const Increment& increment) { return writes[increment.local] > 1; });
  return increments;
}

}  // namespace typein::passes
