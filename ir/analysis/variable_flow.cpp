#include "ir/analysis/variable_flow.h"

#include "ir/analysis/constants.h"
#include "ir/analysis/value_states.h"

#include <algorithm>
#include <set>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Flow;

// A jump that may go to more line numbers than this, or land on more lines, is as good as unbounded.
constexpr std::size_t kWidestJump = 1000;
constexpr std::size_t kMostTargets = 128;

// Each arrival at a block costs its slots and a fixed amount. Real programs stay a hundred times below the limit.
constexpr std::size_t kCostOfArrival = 100;
constexpr std::size_t kMostWorkOnVariables = 100'000'000;

using Targets = std::vector<BlockId>;

// A block, and the subroutine in which it runs. All that one computed GO SUB can call count as one subroutine.
using Point = std::pair<BlockId, int>;
constexpr int kMainProgram = 0;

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
      : program(program), states(program, ValueStates::Purpose::ComputedJumps, Slots::forComputedJumps(program)),
        usesConditions(usesConditions), flow(emptyFlow(program)), forsOf(program.variables.size()), subroutines(1) {
    for (BlockId id = 0; id < std::ssize(program.blocks); ++id) {
      const ir::Terminator& end = program.blocks[id].terminator;
      if (end.flow == Flow::For) forsOf[end.variable].push_back(id);
    }
    for (const ir::Line& line : program.lines)
      highestSoFar.push_back(std::max(line.number, highestSoFar.empty() ? 0 : highestSoFar.back()));
  }

  VariableFlow follow() {
    reach({0, kMainProgram}, hasSavedVariables(program) ? states.unknown() : states.cleared());
    while (!work.empty()) {
      const Point point = work.extract(work.begin()).value();
      if (spent + states.sets.effort() * kCostOfArrival > kMostWorkOnVariables) {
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
    ValueState atEntry;
    ValueState atReturn;
  };

  void reach(Point point, const ValueState& state) {
    spent += kCostOfArrival + state.size();
    if (point.first != ir::kNone && states.merge(before[point], state)) work.insert(point);
  }

  void visit(Point point, ValueState state) {
    const auto [id, routine] = point;
    const ir::Terminator& end = program.blocks[id].terminator;
    states.run(id, state);
    switch (end.flow) {
    case Flow::Goto:
    case Flow::Run:
      return reach({end.targets[0].block, routine}, state);
    case Flow::Branch:
      return branch(point, state);
    case Flow::Gosub:
      return call(point, {end.targets[0].block}, state);
    case Flow::ComputedGoto:
    case Flow::ComputedGosub:
      return jump(point, end.value == ir::kNone ? SetTable::kAny : states.valueOf(end.value), state);
    case Flow::Next:
      return next(point, state);
    case Flow::Return:
      return leave(routine, state);
    case Flow::End:
      return;
    default:
      return reach({end.next, routine}, state);
    }
  }

  // Control goes both ways all the same, but on a way that is ruled out the variable has no value to offer a jump.
  void starve(ir::VariableId variable, ValueState& state) const {
    Slot& slot = state[states.slots.ofVariable[variable]];
    if (states.slots.hasValues[variable] && slot.set != SetTable::kUnset) slot.set = SetTable::kNoValue;
  }

  void branch(Point point, const ValueState& state) {
    const ir::Block& block = program.blocks[point.first];
    for (const bool holds : {true, false}) {
      ValueState narrowed = state;
      if (usesConditions && !states.assume(block.terminator.value, holds, narrowed)) {
        for (const ir::Instruction& instruction : block.instructions) {
          if (readsScalar(instruction.op)) starve(instruction.variable, narrowed);
        }
      }
      reach({holds ? block.terminator.targets[0].block : block.terminator.next, point.second}, narrowed);
    }
  }

  void next(Point point, ValueState& state) {
    const ir::Terminator& end = program.blocks[point.first].terminator;
    ValueState again = state;
    states.step(end.variable, true, again);
    const NumberSet& opened = states.sets[state[states.slots.ofLimit[end.variable] + 1].set];
    for (const BlockId loop : forsOf[end.variable]) {
      if (!opened.contains(loop)) continue;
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

  // Nothing for a jump with no bound.
  const std::optional<Targets>& targetsOf(SetId lines) {
    const auto [entry, isNew] = landings.try_emplace(lines);
    const auto numbers = isNew ? states.sets[lines].list(kWidestJump) : std::nullopt;
    if (!numbers) return entry->second;
    Targets targets;
    for (const double line : *numbers)
      addOnce(targets, landing(static_cast<int>(line)));
    if (targets.size() <= kMostTargets) entry->second = std::move(targets);
    return entry->second;
  }

  void jump(Point point, SetId lines, ValueState& state) {
    const auto [id, routine] = point;
    const ir::Terminator& end = program.blocks[id].terminator;
    const bool calls = end.flow == Flow::ComputedGosub;
    jumps.insert(id);
    const std::optional<Targets>& targets = targetsOf(lines);
    if (!targets) {
      unbounded.insert(id);
      states.forgetValues(state);
      return calls ? reach({end.next, routine}, state) : leave(routine, state);
    }
    spent += targets->size();
    for (const BlockId target : *targets) {
      addOnce(flow.targets[id], target);
      if (!calls) reach({target, routine}, state);
    }
    if (calls) call(point, *targets, state);
  }

  void call(Point caller, const Targets& entries, const ValueState& state) {
    const auto [known, isNew] = subroutinesByEntries.try_emplace(entries, subroutines.size());
    if (isNew) subroutines.emplace_back();
    Subroutine& subroutine = subroutines[known->second];
    subroutine.callers.insert(caller);
    ValueState inside = state;
    for (Slot& slot : inside)
      slot.written = 0;
    if (states.merge(subroutine.atEntry, inside)) {
      for (const BlockId entry : entries)
        reach({entry, known->second}, subroutine.atEntry);
    }
    if (subroutine.atReturn.empty()) return;
    ValueState after = state;
    for (std::size_t slot = 0; slot < after.size(); ++slot) {
      if (subroutine.atReturn[slot].written) after[slot] = subroutine.atReturn[slot];
    }
    reach({program.blocks[caller.first].terminator.next, caller.second}, after);
  }

  void leave(int routine, const ValueState& state) {
    Subroutine& subroutine = subroutines[routine];
    if (states.merge(subroutine.atReturn, state)) work.insert(subroutine.callers.begin(), subroutine.callers.end());
  }

  void findUnsetReads() {
    std::map<BlockId, ValueState> inAnyRoutine;
    for (const auto& [point, state] : before)
      states.merge(inAnyRoutine[point.first], state);
    for (const auto& [id, state] : inAnyRoutine) {
      const std::vector<ir::Instruction>& instructions = program.blocks[id].instructions;
      for (ir::Value index = 0; index < static_cast<ir::Value>(instructions.size()); ++index) {
        const ir::Instruction& use = instructions[index];
        const bool needsVariable = use.access == ir::Access::Read || use.op == ir::Op::SetWordElement;
        if (needsVariable && use.op != ir::Op::WordNext &&
            state[states.slots.ofVariable[use.variable]].set == SetTable::kUnset) {
          flow.unsetReads.push_back({id, index});
        }
      }
    }
  }

  const ir::Program& program;
  ValueStates states;
  bool usesConditions;
  VariableFlow flow;
  std::vector<int> highestSoFar;  // The ROM stops at the first line that is high enough, even if lines are unsorted.
  std::map<Point, ValueState> before;
  std::vector<std::vector<BlockId>> forsOf;  // For each variable.
  std::vector<Subroutine> subroutines;
  std::map<Targets, int> subroutinesByEntries;
  std::map<SetId, std::optional<Targets>> landings;
  std::set<Point> work;
  std::set<BlockId> jumps;
  std::set<BlockId> unbounded;
  std::size_t spent = 0;
};

}  // namespace

bool hasSavedVariables(const ir::Program& program) {
  // One byte ends the variables.
  return program.traits->files.holdsVariables && !program.lines.empty() &&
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
