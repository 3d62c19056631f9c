#include "ir/analysis/variable_flow.h"

#include "ir/analysis/machine_facts.h"
#include "ir/analysis/word_states.h"

#include <algorithm>
#include <set>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Flow;

// A jump that may go to more line numbers than this is as good as unbounded.
constexpr int kWidestJump = 1000;

// Each visit costs its slots and a fixed amount. Real programs stay a hundred times below the limit.
constexpr std::size_t kCostOfVisit = 200;
constexpr std::size_t kWorkLimit = 40'000'000;

// A block, and the entry of the subroutine in which it runs (none in the main program).
using Point = std::pair<BlockId, BlockId>;

void addOnce(std::vector<BlockId>& blocks, BlockId block) {
  const auto place = std::lower_bound(blocks.begin(), blocks.end(), block);
  if (place == blocks.end() || *place != block) blocks.insert(place, block);
}

VariableFlow emptyFlow(const ir::Program& program) {
  VariableFlow flow;
  flow.targets.resize(program.blocks.size());
  flow.loops.resize(program.blocks.size());
  return flow;
}

class Follower {
public:
  Follower(const ir::Program& program, bool usesConditions)
      : program(program), states(program), usesConditions(usesConditions), flow(emptyFlow(program)) {
    for (const ir::Line& line : program.lines)
      highestSoFar.push_back(std::max(line.number, highestSoFar.empty() ? 0 : highestSoFar.back()));
  }

  VariableFlow follow() {
    reach({0, ir::kNone}, states.initial());
    for (std::size_t spent = 0; !work.empty();) {
      const Point point = work.extract(work.begin()).value();
      spent += kCostOfVisit + before[point].size();
      if (spent > kWorkLimit) {
        flow = emptyFlow(program);
        flow.complete = false;
        return flow;
      }
      visit(point, before[point]);
    }
    for (const BlockId block : unbounded)
      flow.targets[block].clear();
    findUnsetReads();
    return flow;
  }

  // Whether the conditions on the way to some jump left it no value at all.
  bool starvedAJump() const {
    return std::ranges::any_of(jumps, [&](BlockId id) { return flow.targets[id].empty() && !unbounded.contains(id); });
  }

private:
  struct Subroutine {
    std::set<Point> callers;
    WordState atReturn;
    bool returns = false;
  };

  void reach(Point point, const WordState& state) {
    if (point.first == ir::kNone) return;
    const auto [entry, isNew] = before.try_emplace(point);
    if (states.merge(entry->second, state) || isNew) work.insert(point);
  }

  void visit(Point point, WordState state) {
    const auto [id, entry] = point;
    const ir::Terminator& end = program.blocks[id].terminator;
    const std::vector<WordSet> values = states.run(id, state);
    if (end.flow == Flow::Clear || end.flow == Flow::Run) states.clear(state);
    switch (end.flow) {
    case Flow::Goto:
    case Flow::Run:
      return reach({end.targets[0].block, entry}, state);
    case Flow::Branch:
      return branch(point, values, state);
    case Flow::Gosub:
      return call(point, end.targets[0].block, state);
    case Flow::ComputedGoto:
    case Flow::ComputedGosub:
      return jump(point, end.value == ir::kNone ? WordSet::any() : values[end.value], state);
    case Flow::Next:
      return next(point, state);
    case Flow::Return:
      return leave(entry, state);
    case Flow::End:
      return;
    default:
      return reach({end.next, entry}, state);
    }
  }

  void branch(Point point, const std::vector<WordSet>& values, const WordState& state) {
    const ir::Block& block = program.blocks[point.first];
    for (const bool holds : {true, false}) {
      WordState narrowed = state;
      if (usesConditions && states.tracksValues()) {
        states.assume(block, values, block.terminator.value, holds, narrowed);
      }
      reach({holds ? block.terminator.targets[0].block : block.terminator.next, point.second}, narrowed);
    }
  }

  void next(Point point, WordState& state) {
    const ir::Terminator& end = program.blocks[point.first].terminator;
    WordState again = state;
    states.step(end.variable, true, again);
    for (const BlockId loop : states.loopsOf(end.variable, state)) {
      addOnce(flow.loops[point.first], loop);
      reach({program.blocks[loop].terminator.next, point.second}, again);
    }
    states.step(end.variable, false, state);
    reach({end.next, point.second}, state);
  }

  BlockId landing(int line) const {
    const auto index = static_cast<std::size_t>(std::ranges::lower_bound(highestSoFar, line) - highestSoFar.begin());
    const bool pastTheEnd = line < 0 || index == program.lines.size();
    return pastTheEnd ? static_cast<BlockId>(program.blocks.size()) - 1 : program.lines[index].first;
  }

  void jump(Point point, const WordSet& lines, WordState& state) {
    const auto [id, entry] = point;
    const ir::Terminator& end = program.blocks[id].terminator;
    const bool calls = end.flow == Flow::ComputedGosub;
    jumps.insert(id);
    if (!lines.isList() && lines.most() - lines.least() > kWidestJump) {
      unbounded.insert(id);
      states.forgetValues(state);
      return calls ? reach({end.next, entry}, state) : leave(entry, state);
    }
    std::vector<BlockId> targets;
    for (const int line : lines.values())
      addOnce(targets, landing(line));
    for (const BlockId target : targets) {
      addOnce(flow.targets[id], target);
      calls ? call(point, target, state) : reach({target, entry}, state);
    }
  }

  void call(Point caller, BlockId entry, const WordState& state) {
    if (entry == ir::kNone) return;
    WordState inside = state;
    for (Slot& slot : inside)
      slot.written = 0;
    reach({entry, entry}, inside);

    Subroutine& subroutine = subroutines[entry];
    subroutine.callers.insert(caller);
    if (!subroutine.returns) return;
    WordState after = state;
    for (std::size_t slot = 0; slot < after.size(); ++slot) {
      if (subroutine.atReturn[slot].written) after[slot] = subroutine.atReturn[slot];
    }
    reach({program.blocks[caller.first].terminator.next, caller.second}, after);
  }

  void leave(BlockId entry, const WordState& state) {
    Subroutine& subroutine = subroutines[entry];
    const bool grew = states.merge(subroutine.atReturn, state) || !subroutine.returns;
    subroutine.returns = true;
    if (grew) work.insert(subroutine.callers.begin(), subroutine.callers.end());
  }

  void findUnsetReads() {
    std::map<BlockId, WordState> inAnyRoutine;
    for (const auto& [point, state] : before)
      states.merge(inAnyRoutine[point.first], state);
    for (const auto& [id, state] : inAnyRoutine) {
      const std::vector<ir::Instruction>& instructions = program.blocks[id].instructions;
      for (ir::Value index = 0; index < static_cast<ir::Value>(instructions.size()); ++index) {
        const ir::Instruction& use = instructions[index];
        const bool needsVariable = use.access == ir::Access::Read || use.op == ir::Op::SetWordElement;
        if (needsVariable && use.op != ir::Op::WordNext && state[use.variable].set == Slot::kUnset) {
          flow.unsetReads.push_back({id, index});
        }
      }
    }
  }

  const ir::Program& program;
  WordStates states;
  bool usesConditions;
  VariableFlow flow;
  std::vector<int> highestSoFar;  // The ROM stops at the first line that is high enough, even if lines are unsorted.
  std::map<Point, WordState> before;
  std::map<BlockId, Subroutine> subroutines;
  std::set<Point> work;
  std::set<BlockId> jumps;
  std::set<BlockId> unbounded;
};

}  // namespace

bool hasSavedVariables(const ir::Program& program) {
  // One byte ends the variables.
  return factsOf(*program.traits).savesVariables && !program.lines.empty() &&
         program.source.image.size() > program.lines.back().range.end + 1;
}

VariableFlow followVariables(const ir::Program& program) {
  if (program.traits->loopsAreOnStack) return emptyFlow(program);
  Follower careful(program, true);
  VariableFlow flow = careful.follow();
  // A condition may go either way, so a jump that one seems to rule out must still go somewhere.
  return flow.complete && careful.starvedAJump() ? Follower(program, false).follow() : flow;
}

}  // namespace typein::analysis
