#include "ir/analysis/value_flow.h"

#include "ir/analysis/doubtful_names.h"
#include "ir/analysis/search.h"

#include <algorithm>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Flow;

// In slots copied or merged, over all walks. The largest real programs take a tenth of it.
constexpr std::size_t kMostWorkOnValues = 600'000'000;
constexpr std::size_t kCostOfStep = 100;
constexpr std::size_t kCostOfPiece = 200;

// RESUME takes what the handler has set back to any statement at all.
std::vector<bool> findUnknowable(const ir::Program& program, const ControlFlow& flow) {
  std::vector<bool> unknowable(program.variables.size());
  std::vector<bool> seen(flow.size());
  std::vector<BlockId> work;
  for (BlockId id = 0; id < flow.size(); ++id) {
    if (program.blocks[id].terminator.flow == Flow::Resume) work.push_back(id);
  }
  while (!work.empty()) {
    const BlockId id = work.back();
    work.pop_back();
    if (seen[id]) continue;
    seen[id] = true;
    for (const ir::Instruction& instruction : program.blocks[id].instructions) {
      const ir::VariableId variable = variableWritten(program.blocks[id], instruction);
      if (variable != ir::kNone) unknowable[variable] = true;
    }
    const auto isError = [&](EdgeId in) { return flow.edge(in).kind == EdgeKind::Error; };
    if (std::ranges::any_of(flow.entering(id), isError)) continue;
    for (const EdgeId in : flow.entering(id))
      work.push_back(flow.edge(in).from);
  }
  return unknowable;
}

bool isExit(const ir::Program& program, const ControlFlow& flow, BlockId id) {
  const Flow kind = program.blocks[id].terminator.flow;
  return kind == Flow::Return || kind == Flow::Pop || (kind == Flow::ComputedGoto && flow.jumpsAnywhere(id));
}

// A subroutine that jumps back to the main program has been left for good, even if the main program can then run into
// some subroutine. To count that way would make every call seem to write every variable.
std::vector<bool> findWaysToExit(const ir::Program& program, const ControlFlow& flow, const Routines& routines) {
  std::vector<bool> leads(flow.size());
  std::vector<BlockId> work;
  for (BlockId id = 0; id < flow.size(); ++id) {
    if (isExit(program, flow, id)) work.push_back(id);
  }
  while (!work.empty()) {
    const BlockId id = work.back();
    work.pop_back();
    if (leads[id]) continue;
    leads[id] = true;
    for (const EdgeId in : flow.entering(id)) {
      const Edge& edge = flow.edge(in);
      const bool leavesMain = routines.of(edge.from) == Routines::kMain && routines.of(id) != Routines::kMain;
      if (edge.keepsStack() && !leavesMain) work.push_back(edge.from);
    }
  }
  return leads;
}

// A statement that cannot be read keeps its jumps, but its condition is only a stand-in.
bool hasRealChoice(const ir::Block& block) {
  return isTest(block) && !failsToBeRead(block);
}

}  // namespace

class ValueFlow::Walker {
public:
  Walker(ValueFlow& owner, Walk& walk, const EdgeTest& follows)
      : owner(owner), program(owner.program), flow(owner.flow), states(owner.states), walk(walk), follows(follows),
        isWhole(&walk == &owner.wholeProgram),
        trapsErrors(std::ranges::count(flow.edges(), EdgeKind::Error, &Edge::kind) > 0), waiting(flow.size()) {
    walk.before.resize(flow.size());
    walk.taken.resize(flow.edges().size());
    states.forgetGrowth();
  }

  void start(const Start& start) {
    if (start.edge == ir::kNone) return reach(0, owner.initial());
    const BlockId from = flow.edge(start.edge).from;
    const bool isKnown = start.earlier->complete && !start.earlier->before[from].empty();
    const ValueState before = isKnown ? start.earlier->before[from] : states.unknown();
    ValueState after = before;
    states.run(from, after);
    cross(start.edge, before, after);
  }

  void startAnywhere(BlockId id) { reach(id, states.unknown()); }

  // Sweeps in the order of the text, so that changes travel together.
  void finish(BlockId goal) {
    for (bool isBusy = true; isBusy;) {
      isBusy = false;
      for (BlockId id = 0; id < flow.size(); ++id) {
        if (!waiting[id]) continue;
        if (id == goal) return;
        if (!owner.spend(0)) return giveUp();
        waiting[id] = false;
        isBusy = true;
        visit(id);
      }
    }
  }

  void giveUp() {
    walk.complete = false;
    walk.before.clear();
    for (std::size_t id = 0; id < walk.taken.size(); ++id)
      walk.taken[id] = walk.taken[id] || follows(flow.edges()[id]);
  }

private:
  void reach(BlockId id, const ValueState& state) {
    owner.spend(kCostOfStep + state.size());
    if (walk.before[id].empty()) wake(owner.nextsOf[id]);
    if (states.merge(walk.before[id], state)) waiting[id] = true;
  }

  void wake(BlockId id) {
    if (!walk.before[id].empty()) waiting[id] = true;
  }

  void wake(const std::vector<BlockId>& blocks) {
    for (const BlockId id : blocks)
      wake(id);
  }

  void visit(BlockId id) {
    const ValueState& before = walk.before[id];
    ValueState& after = scratch;
    after = before;
    if (owner.hasEffect[id]) states.run(id, after);
    owner.spend(kCostOfStep * (program.blocks[id].instructions.size() + flow.leaving(id).size()) + 2 * after.size());
    for (const EdgeId out : flow.leaving(id)) {
      if (follows(flow.edge(out))) cross(out, before, after);
    }
    if (program.traits->loopsAreOnStack) goRound(id, after);
    if (isWhole) tellCallers(id, after);
    if (isWhole && trapsErrors) tellHandlers(id, after);
  }

  // The graph has no edge for this. A loop that was opened before the walk began is hidden by a GOSUB.
  void goRound(BlockId next, const ValueState& state) {
    for (const BlockId loop : owner.loops.served[next]) {
      const ir::Terminator& opening = program.blocks[loop].terminator;
      if (walk.before[loop].empty()) continue;
      ValueState again = state;
      if (opening.variable == ir::kNone || states.step(opening.variable, true, again)) reach(opening.next, again);
    }
  }

  void tellCallers(BlockId id, const ValueState& state) {
    const ir::Terminator& end = program.blocks[id].terminator;
    for (const BlockId entry : owner.returnsFrom[id]) {
      owner.spend(kCostOfStep + state.size());
      const bool isPop = end.flow == Flow::Pop;
      if (!isPop &&
          !states.merge(owner.subroutines[entry].atReturn, end.flow == Flow::Return ? state : states.unknown()))
        continue;
      for (const EdgeId in : flow.entering(entry)) {
        if (flow.edge(in).effect == StackEffect::Pushes) wake(flow.edge(in).from);
      }
    }
  }

  // Any statement may fail.
  void tellHandlers(BlockId id, const ValueState& state) {
    const ir::Terminator& end = program.blocks[id].terminator;
    const BlockId handler = end.flow == Flow::OnError ? end.targets[0].block : ir::kNone;
    const bool isNewHandler = handler != ir::kNone && std::ranges::count(handlers, handler) == 0;
    if (isNewHandler) handlers.push_back(handler);
    if (!states.merge(atAnyError, state) && !isNewHandler) return;
    for (const BlockId each : handlers)
      reach(each, atAnyError);
  }

  bool isOnlyWayIn(const Edge& edge) const {
    return edge.to == edge.from + 1 && flow.entering(edge.to).size() == 1 && flow.isReached(edge.to) &&
           program.blocks[edge.from].terminator.flow != Flow::For;
  }

  void cross(EdgeId id, const ValueState& before, const ValueState& after) {
    const Edge& edge = flow.edge(id);
    const ir::Block& block = program.blocks[edge.from];
    const auto arrive = [&](const ValueState& state) {
      walk.taken[id] = true;
      reach(edge.to, state);
    };
    // Where there is no other way in, the new values take the place of the old, which they include.
    const auto pass = [&](const ValueState& state) {
      if (!isOnlyWayIn(edge) || walk.before[edge.to].empty() || waiting[edge.to]) return arrive(state);
      walk.before[edge.to] = state;
      waiting[edge.to] = true;
    };
    if (edge.kind == EdgeKind::Error) return arrive(before);
    if (edge.kind == EdgeKind::Return || edge.kind == EdgeKind::Pop) return comeBack(edge, after, arrive);
    if (block.terminator.flow == Flow::Next) return closeLoop(edge, after, arrive);
    if (!hasRealChoice(block)) return pass(after);
    if (block.terminator.flow != Flow::Branch) return choose(edge, after, arrive);
    ValueState narrowed = after;
    if (states.assume(block.terminator.value, edge.kind == EdgeKind::Branch, narrowed)) pass(narrowed);
  }

  // Calls `arrive` for each way in which an ON can take the edge.
  template <class Arrive>
  void choose(const Edge& edge, const ValueState& state, Arrive arrive) {
    const std::vector<ir::Target>& targets = program.blocks[edge.from].terminator.targets;
    const auto attempt = [&](std::optional<std::size_t> target) {
      ValueState narrowed = state;
      if (states.assumeChoice(target, narrowed)) arrive(narrowed);
    };
    if (edge.kind == EdgeKind::Fall) attempt(std::nullopt);
    const bool calls = isGosub(program.blocks[edge.from].terminator.flow);
    for (std::size_t index = 0; index < targets.size(); ++index) {
      // A missing subroutine is one fault. What follows is judged as if it were there, and returned.
      const bool isMissing = calls && targets[index].block == ir::kNone;
      if (edge.kind == EdgeKind::Fall ? isMissing : targets[index].block == edge.to) attempt(index);
    }
  }

  template <class Arrive>
  void closeLoop(const Edge& edge, const ValueState& state, Arrive arrive) {
    const ir::VariableId named = program.blocks[edge.from].terminator.variable;
    const auto attempt = [&](ir::VariableId variable) {
      ValueState stepped = state;
      if (variable == ir::kNone || states.step(variable, edge.kind == EdgeKind::Loop, stepped)) arrive(stepped);
    };
    const std::vector<BlockId>& served = owner.loops.served[edge.from];
    const auto isOpen = [&](BlockId loop) { return !walk.before[loop].empty(); };
    if (program.traits->loopsAreOnStack && std::ranges::none_of(served, isOpen)) return arrive(state);
    if (named != ir::kNone) return attempt(named);
    for (const BlockId loop : served)
      attempt(program.blocks[loop].terminator.variable);
  }

  template <class Arrive>
  void comeBack(const Edge& edge, const ValueState& state, Arrive arrive) {
    const ir::Block& caller = program.blocks[edge.from];
    const Walk& all = owner.wholeProgram;
    for (const EdgeId out : flow.leaving(edge.from)) {
      const Edge& call = flow.edge(out);
      if (call.effect != StackEffect::Pushes) continue;
      const Subroutine& subroutine = owner.subroutines[call.to];
      const ValueState& atExit = edge.kind == EdgeKind::Return ? subroutine.atReturn : all.before[edge.to - 1];
      if (atExit.empty()) continue;
      const auto leave = [&](ValueState back) {
        for (SlotId slot = 0; slot < states.slots.count; ++slot) {
          if (subroutine.writes[slot]) back[slot] = atExit[slot];
        }
        arrive(back);
      };
      hasRealChoice(caller) ? choose(call, state, leave) : leave(state);
    }
  }

  ValueFlow& owner;
  const ir::Program& program;
  const ControlFlow& flow;
  ValueStates& states;
  Walk& walk;
  const EdgeTest& follows;
  bool isWhole;
  bool trapsErrors;
  std::vector<bool> waiting;
  std::vector<BlockId> handlers;
  ValueState atAnyError;
  ValueState scratch;
};

ValueFlow::ValueFlow(const ir::Program& program, const ControlFlow& flow, const Routines& routines)
    : program(program), flow(flow), loops(matchLoops(program, flow, true)), unknowable(findUnknowable(program, flow)),
      states(program, ValueStates::Purpose::Conditions, Slots::forConditions(program, unknowable)),
      returnsFrom(flow.size()), nextsOf(flow.size()) {
  for (BlockId id = 0; id < flow.size(); ++id) {
    for (const BlockId loop : loops.served[id])
      nextsOf[loop].push_back(id);
  }
  summarise(routines);
  const EdgeTest everyEdge = [](const Edge&) { return true; };
  Walker walker(*this, wholeProgram, everyEdge);
  if (!loops.complete) {
    walker.giveUp();
    return;
  }
  walker.start({});
  // A jump with no bound is there to come to what nothing else does.
  for (const ir::Line& line : program.lines) {
    if (flow.isLive(line.first) && !flow.isReached(line.first)) walker.startAnywhere(line.first);
  }
  walker.finish(ir::kNone);
}

bool ValueFlow::spend(std::size_t amount) {
  spent += amount;
  return spent + states.sets.effort() * kCostOfPiece < kMostWorkOnValues;
}

// A C64 program that LOADs starts again with its variables, and a tape may hold some.
ValueState ValueFlow::initial() {
  const auto chains = [](const ir::Block& block) { return block.terminator.flow == Flow::MayChain; };
  return hasSavedVariables(program) || std::ranges::any_of(program.blocks, chains) ? states.unknown()
                                                                                   : states.cleared();
}

ValueFlow::SlotSet ValueFlow::writesOf(BlockId id) const {
  const ir::Block& block = program.blocks[id];
  const Slots& slots = states.slots;
  SlotSet writes;
  const auto add = [&](ir::VariableId variable) {
    if (variable == ir::kNone) return;
    if (slots.ofVariable[variable] != ir::kNone) writes.set(slots.ofVariable[variable]);
    for (const SlotId term : slots.termsReading[variable])
      writes.set(term);
  };
  for (const ir::Instruction& instruction : block.instructions)
    add(variableWritten(block, instruction));
  add(block.terminator.variable);
  if (slots.maySet.contains(id)) std::ranges::for_each(slots.maySet.at(id), add);
  // Where loops are on the stack, a RETURN drops those of its subroutine, and the caller's limits count again.
  const bool keepsLimit = block.terminator.flow == Flow::For && !program.traits->loopsAreOnStack;
  if (keepsLimit && slots.ofLimit[block.terminator.variable] != ir::kNone)
    writes.set(slots.ofLimit[block.terminator.variable]);
  if (block.terminator.flow == Flow::Clear || block.terminator.flow == Flow::Run) writes.set();
  return writes;
}

void ValueFlow::survey(BlockId entry, const std::vector<SlotSet>& writes, const std::vector<bool>& leadsToExit) {
  Subroutine& subroutine = subroutines[entry];
  Search search(flow);
  search.from(entry, [&](const Edge& edge) { return edge.keepsStack() && flow.canDropFrame(edge.to); });
  for (const BlockId id : search.blocks()) {
    spend(kCostOfStep * (1 + flow.leaving(id).size()));
    if (!leadsToExit[id]) continue;
    subroutine.writes |= writes[id];
    if (isExit(program, flow, id)) returnsFrom[id].push_back(entry);
    for (const EdgeId out : flow.leaving(id)) {
      if (flow.edge(out).effect == StackEffect::Pushes) subroutine.callees.push_back(flow.edge(out).to);
    }
  }
}

void ValueFlow::summarise(const Routines& routines) {
  std::vector<SlotSet> writes;
  writes.reserve(flow.size());
  for (BlockId id = 0; id < flow.size(); ++id) {
    writes.push_back(writesOf(id));
    hasEffect.push_back(writes.back().any() || isTest(program.blocks[id]));
  }
  const std::vector<bool> leadsToExit = findWaysToExit(program, flow, routines);
  for (BlockId id = 0; id < flow.size() && spend(0); ++id) {
    if (flow.isEntry(id)) survey(id, writes, leadsToExit);
  }
  for (bool grew = true; grew && spend(0);) {
    grew = false;
    for (auto& [entry, subroutine] : subroutines) {
      const SlotSet before = subroutine.writes;
      for (const BlockId callee : subroutine.callees)
        subroutine.writes |= subroutines.at(callee).writes;
      grew |= subroutine.writes != before;
      spend(kCostOfStep * (1 + subroutine.callees.size()));
    }
  }
  for (const auto& [entry, subroutine] : subroutines) {
    const auto isCall = [&](EdgeId in) { return flow.edge(in).effect == StackEffect::Pushes; };
    setByCalls |= subroutine.writes;
    if (std::ranges::count_if(flow.entering(entry), isCall) > 1) setForSeveralCallers |= subroutine.writes;
  }
}

bool ValueFlow::isSetByCalls(ir::VariableId variable, bool fromSeveralPlaces) const {
  const SlotId slot = states.slots.ofVariable[variable];
  return slot == ir::kNone ? unknowable[variable] : (fromSeveralPlaces ? setForSeveralCallers : setByCalls)[slot];
}

ValueFlow::Walk ValueFlow::walk(const std::vector<Start>& starts, const EdgeTest& follows, BlockId goal) {
  Walk result;
  Walker walker(*this, result, follows);
  if (!wholeProgram.complete || !spend(kCostOfStep * flow.size() / 10)) {
    for (const Start& start : starts) {
      if (start.edge != ir::kNone) result.taken[start.edge] = true;
    }
    walker.giveUp();
    return result;
  }
  for (const Start& start : starts)
    walker.start(start);
  walker.finish(goal);
  return result;
}

std::vector<NumberSet> ValueFlow::valuesAt(BlockId block) {
  std::vector<NumberSet> values;
  if (!wholeProgram.complete || wholeProgram.before[block].empty()) return values;
  ValueState state = wholeProgram.before[block];
  states.run(block, state);
  for (std::size_t value = 0; value < program.blocks[block].instructions.size(); ++value)
    values.push_back(states.sets[states.valueOf(static_cast<ir::Value>(value))]);
  return values;
}

bool ValueFlow::canBranch(BlockId block, bool holds, bool knowingNothing) {
  if (!wholeProgram.complete || wholeProgram.before[block].empty() || !hasRealChoice(program.blocks[block]))
    return true;
  ValueState state = knowingNothing ? states.unknown() : wholeProgram.before[block];
  states.run(block, state);
  return states.assume(program.blocks[block].terminator.value, holds, state);
}

}  // namespace typein::analysis
