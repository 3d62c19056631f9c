#include "ir/passes/tighten_loops.h"

#include "ir/core/builder.h"
#include "ir/core/flow.h"
#include "ir/passes/inner_loops.h"

#include <algorithm>
#include <utility>

namespace typein::passes {
namespace {

using ir::BlockId;
using ir::Op;

constexpr std::int64_t kLargestGrowth = 1 << 30;

class Tightener {
public:
  Tightener(ir::Kernel& kernel, const InnerLoop& loop, const std::vector<std::optional<LocalIntervals>>& states,
            const ArrayIntervals& arrays)
      : kernel(kernel), loop(loop), states(states), arrays(arrays), increments(findIncrements(kernel, loop)) {}

  void run(bool mayGuess) {
    const std::optional<std::int64_t> passes = mostPasses();
    if (!passes || kernel.blocks[loop.header].instructions.empty()) return;
    ir::Instruction& first = kernel.blocks[loop.header].instructions.front();
    if (first.op != Op::Poll) return;
    // The poll's exit is the start of the loop, which suits a test made just before it too.
    abi::KernelExit exit = kernel.contract.exits[first.index];
    exit.guessedWrong = true;
    first = {.op = Op::ConstInt, .type = ir::Type::Int};
    if (mayGuess && loop.before != ir::kNone && onlyTotalsCanLeave(*passes))
      for (const Increment& total : increments)
        checkBeforehand(total, *passes, exit);
    if (!leavers().empty()) return;
    sinkSlotWrites();
    mergeTicks();
  }

private:
  Interval intervalOf(BlockId block, ir::Value value) const {
    if (!states[block]) return {};
    BlockIntervals intervals(kernel.blocks[block], *states[block], arrays);
    intervals.finish();
    return intervals[value];
  }

  std::optional<std::int64_t> mostPasses() const {
    std::optional<std::int64_t> most;
    for (const Increment& counter : increments) {
      const Interval amount = intervalOf(counter.block, counter.amount);
      if (!states[loop.header] || !loop.everyPass.contains(counter.block) || (amount.least <= 0 && amount.most >= 0))
        continue;
      const Interval range = (*states[loop.header])[counter.local];
      most = std::min(most.value_or(INT64_MAX), range.most - range.least + 1);
    }
    return most;
  }

  std::vector<std::pair<BlockId, ir::Value>> leavers() const {
    std::vector<std::pair<BlockId, ir::Value>> found;
    for (const BlockId id : loop.blocks)
      for (ir::Value value = 0; value < std::ssize(kernel.blocks[id].instructions); ++value)
        if (ir::mayLeave(kernel.blocks[id].instructions[value].op)) found.emplace_back(id, value);
    return found;
  }

  std::int64_t growthOf(const Increment& total, std::int64_t passes) const {
    const Interval amount = intervalOf(total.block, total.amount);
    return std::min(passes, kLargestGrowth) * std::max(-amount.least, amount.most);
  }

  bool onlyTotalsCanLeave(std::int64_t passes) const {
    return std::ranges::all_of(leavers(), [&](const auto& leaver) {
      return std::ranges::any_of(increments, [&](const Increment& total) {
        return std::pair(total.block, total.sum) == leaver && growthOf(total, passes) < kLargestGrowth;
      });
    });
  }

  void checkBeforehand(const Increment& total, std::int64_t passes, const abi::KernelExit& exit) {
    Op& op = kernel.blocks[total.block].instructions[total.sum].op;
    if (!ir::mayLeave(op)) return;
    op = op == Op::CheckedAdd ? Op::IntAdd : Op::IntSubtract;
    const auto room = static_cast<std::int32_t>(INT32_MAX - growthOf(total, passes));

    ir::Block& test = insertBlock(entering, loop.header);
    entering = static_cast<BlockId>(kernel.blocks.size() - 1);
    ir::Builder build(test);
    const ir::Value value = build.append({.op = Op::GetLocal, .type = ir::Type::Int, .index = total.local});
    const ir::Value fits = build.emit(Op::InRange, {value, build.integer(-room), build.integer(room)});
    test.instructions[build.emit(Op::Guard, {fits})].index = static_cast<std::int32_t>(kernel.contract.exits.size());
    kernel.contract.exits.push_back(exit);
  }

  // A local may be saved only where it is certain to hold a value, so this is for loops that end at their latch, and
  // for locals that every pass writes.
  void sinkSlotWrites() {
    std::set<std::int32_t> sunk;
    for (const BlockId id : loop.blocks) {
      const auto leadsOut = [&](BlockId next) { return !loop.blocks.contains(next); };
      if (id != loop.latch && std::ranges::any_of(successorsOf(kernel.blocks[id]), leadsOut)) return;
      for (const ir::Instruction& instruction : kernel.blocks[id].instructions)
        if (instruction.op == Op::SetLocal && (loop.everyPass.contains(id) || isTotal(instruction.index)))
          sunk.insert(instruction.index);
    }
    for (const BlockId id : loop.blocks)
      for (ir::Instruction& instruction : kernel.blocks[id].instructions)
        if (instruction.op == Op::SetLocal && sunk.contains(instruction.index)) instruction.access = ir::Access::None;

    for (const BlockId next : successorsOf(kernel.blocks[loop.latch])) {
      if (next == loop.header) continue;
      ir::Builder build(insertBlock(loop.latch, next));
      for (const std::int32_t local : sunk) {
        const ir::Value value = build.append({.op = Op::GetLocal, .type = kernel.locals[local].type, .index = local});
        build.append({.op = Op::SetLocal, .operands = {value}, .access = ir::Access::Write, .index = local});
      }
    }
  }

  // A statement that some passes skip is charged to every pass, at half its cost.
  void mergeTicks() {
    std::uint32_t total = 0;
    for (const BlockId id : loop.blocks)
      total += std::exchange(kernel.blocks[id].tick, 0) / (loop.everyPass.contains(id) ? 1 : 2);
    kernel.blocks[loop.latch].tick = total;
  }

  // It is read before it is written, so it has a value.
  bool isTotal(std::int32_t local) const {
    return std::ranges::find(increments, local, &Increment::local) != increments.end();
  }

  ir::Block& insertBlock(BlockId from, BlockId to) {
    const auto inserted = static_cast<BlockId>(kernel.blocks.size());
    ir::Terminator& terminator = kernel.blocks[from].terminator;
    for (ir::Target& target : terminator.targets)
      if (target.block == to) target.block = inserted;
    if (terminator.next == to) terminator.next = inserted;
    const ir::Block block{.line = kernel.blocks[from].line,
                          .range = kernel.blocks[from].range,
                          .terminator = {.flow = ir::Flow::Goto, .targets = {{to}}}};
    return kernel.blocks.emplace_back(block);
  }

  ir::Kernel& kernel;
  const InnerLoop& loop;
  const std::vector<std::optional<LocalIntervals>>& states;
  const ArrayIntervals& arrays;
  std::vector<Increment> increments;
  BlockId entering = loop.before;
};

}  // namespace

void tightenLoops(ir::Kernel& kernel, bool mayGuess) {
  const std::vector<InnerLoop> loops = findInnerLoops(kernel);
  if (loops.empty()) return;
  ArrayIntervals arrays;
  for (const abi::KernelArray& array : kernel.contract.arrays)
    arrays[static_cast<std::int32_t>(array.copy)] = {array.least, array.most};
  const auto states = solveIntervals(kernel, arrays);
  for (const InnerLoop& loop : loops)
    Tightener(kernel, loop, states, arrays).run(mayGuess);
}

}  // namespace typein::passes
