// What is declared to hold at the top of a loop. Any choice here is sound, since every way there tests it. A good one
// takes tests out of the loop, and does not fail.
#include "ir/passes/routine.h"

#include <algorithm>
#include <numeric>

namespace typein::passes {
namespace {

constexpr BlockId kLongestTidyLoop = 80;
constexpr std::size_t kMostLoopsDeclared = 4;
constexpr int kLoopFrame = 18;

bool isReadOfNumber(const ir::Instruction& instruction) {
  return instruction.op == ir::Op::GetFloat || instruction.op == ir::Op::GetInteger ||
         instruction.op == ir::Op::GetWord;
}

// The part of a range from which such a change cannot overflow.
Interval leavingRoom(const Interval& range, const Interval& change) {
  return overlap(range, {kWhole.least - change.least, kWhole.most - change.most});
}

}  // namespace

bool keepsLoops(const ir::Block& block) {
  const ir::Flow flow = block.terminator.flow;
  return flow != ir::Flow::For && flow != ir::Flow::Next && flow != ir::Flow::Pop;
}

std::set<ir::VariableId> readFirst(const Graph& graph, std::span<const BlockId> blocks) {
  std::set<ir::VariableId> read;
  std::set<ir::VariableId> written;
  for (const BlockId block : blocks) {
    if (!graph.callees(block).empty()) break;
    for (const ir::Instruction& instruction : graph.program.blocks[block].instructions)
      if (isReadOfNumber(instruction) && !written.contains(instruction.variable)) read.insert(instruction.variable);
    written.insert(graph.writes(block).begin(), graph.writes(block).end());
  }
  return read;
}

void declareWholes(const Workshop& workshop, BlockId block, const std::set<ir::VariableId>& variables,
                   Facts& declared) {
  for (const ir::VariableId variable : variables) {
    if (workshop.cells.of(variable) == kNone) continue;
    const abi::Storage storage = workshop.cells[variable].storage;
    const Expected expected = workshop.plan.expectations.before(block, variable);
    if ((storage == abi::Storage::Tagged || storage == abi::Storage::Whole) && expected.isLikelyWhole())
      declared.wholes.try_emplace(variable, expected.wholeRange());
  }
}

Facts Routine::declare(BlockId head, const std::optional<Facts>& forward) const {
  const BlockId end = graph.endOfLoop(head);
  const BlockId opener = graph.openerOf(head);
  Facts declared = forward && !entrances.contains(head) ? *forward : Facts();
  declared.owed = {};
  declared.paidLast.clear();
  std::erase_if(declared.flags, [](const Flag& flag) { return flag.kind == Flag::Kind::NoLoop; });
  std::erase_if(declared.wholes, [&](const auto& known) { return graph.loopMayWrite(head, known.first); });

  const bool keepsFrames = opener != kNone || std::all_of(&program.blocks[head], &program.blocks[end] + 1, keepsLoops);
  declared.loops = forward && keepsFrames ? forward->loops : std::vector<BlockId>();
  if (opener != kNone && (declared.loops.empty() || declared.loops.back() != opener)) declared.loops = {opener};
  if (!program.traits->loopsAreOnStack || (opener != kNone && plan.staysPlain(opener))) declared.loops.clear();
  if (declared.loops.size() > kMostLoopsDeclared)
    declared.loops.erase(declared.loops.begin(), declared.loops.end() - kMostLoopsDeclared);
  declared.isOnCall =
      forward && forward->isOnCall && keepsFrames && graph.isClosedLoop(head) && declared.loops == forward->loops;

  if (!isBold()) return declared;
  declareCounters(head, declared);
  declareNeeds(head, declared);
  return declared;
}

// Those that the loop reads before it writes them too, unless it is too big for that to pay.
void Routine::declareCounters(BlockId head, Facts& declared) const {
  const BlockId length = graph.endOfLoop(head) - head;
  std::vector<BlockId> body(length <= kLongestTidyLoop ? length + 1 : 0);
  std::iota(body.begin(), body.end(), head);
  std::set<ir::VariableId> read = readFirst(graph, body);
  if (graph.openerOf(head) != kNone) read.insert(program.blocks[graph.openerOf(head)].terminator.variable);
  const ShortLoop* loop = plan.shortLoops().at(head);
  if (loop) read.insert(loop->counter);
  declareWholes(workshop, head, read, declared);
  for (auto& [variable, range] : declared.wholes)
    if (loop && loop->totals.contains(variable)) range = leavingRoom(range, loop->totals.at(variable));
}

// A statement that does not run every time round may need a variable that never comes to exist.
void Routine::declareNeeds(BlockId head, Facts& declared) const {
  const BlockId end = graph.endOfLoop(head);
  BlockId skippedUpTo = head;
  int depth = 0;
  for (BlockId block = head; block <= end && plan.partOf(block) == part && end - head <= kLongestTidyLoop; ++block) {
    const Needs& needs = workshop.needs[block];
    const auto isSure = [&](const Flag& flag) {
      // Only a NEXT drops the loops that a round has left open.
      if (flag.kind == Flag::Kind::NoLoop) return block >= skippedUpTo && graph.isForLoop(head);
      return block >= skippedUpTo || !flag.isOfVariable() || workshop.made[head][flag.index];
    };
    std::ranges::copy_if(needs.flags, std::inserter(declared.flags, declared.flags.end()), isSure);
    declared.room = std::max(declared.room, needs.room + depth * kLoopFrame);
    const ir::Flow flow = program.blocks[block].terminator.flow;
    if (program.traits->loopsAreOnStack)
      depth = std::max(depth + (flow == ir::Flow::For) - (flow == ir::Flow::Next), 0);
    for (const BlockId next : graph.successors(block))
      if ((next > block && next <= end) || next == head)
        skippedUpTo = std::max(skippedUpTo, next == head ? end + 1 : next);
    if (graph.successors(block).empty()) skippedUpTo = end + 1;
  }
}

void Routine::conformTo(BlockId head) {
  const Facts& declared = heads[head].declared;
  statement = kNone;
  payCharge();
  allowGuesses(head);
  for (const Flag& flag : declared.flags)
    need(flag);
  for (const auto& [variable, range] : declared.wholes)
    conformWhole(head, variable);
  needRoom(declared.room);
  const std::size_t count = declared.loops.size();
  if (facts.loops.size() < count || !std::equal(declared.loops.rbegin(), declared.loops.rend(), facts.loops.rbegin()))
    for (std::size_t depth = 0; depth < count; ++depth)
      translator->adoptLoop(declared.loops[count - 1 - depth], static_cast<int>(depth));
  if (declared.isOnCall && !(facts.isOnCall && facts.loops.size() == count))
    translator->adoptCall(static_cast<int>(count));
  code.jump(heads[head].block);
}

// A total that comes in with room for all the loop's rounds needs no test on the way round.
void Routine::conformWhole(BlockId head, ir::VariableId variable) {
  Interval range = heads[head].declared.wholes.at(variable);
  const ShortLoop* loop = plan.shortLoops().at(head);
  if (isBold() && loop && loop->totals.contains(variable)) {
    if (heads[head].isBegun && facts.wholes.contains(variable)) return;
    range = leavingRoom(range, loop->totals.at(variable) * Interval{loop->rounds, loop->rounds});
  }
  readWhole(variable, range);
}

}  // namespace typein::passes
