#include "ir/analysis/frames.h"

#include "ir/analysis/analysis.h"
#include "ir/analysis/finishing_order.h"
#include "ir/analysis/guesses.h"
#include "ir/analysis/handlers.h"
#include "ir/analysis/value_flow.h"

#include <algorithm>

namespace typein::analysis {
namespace {

using ir::BlockId;

// Names each block's strongly connected component by one of its members (Kosaraju's algorithm).
std::vector<BlockId> findCycles(const ControlFlow& flow) {
  std::vector<BlockId> component(flow.size(), ir::kNone);
  std::vector<std::vector<BlockId>> successors(flow.size());
  for (const Edge& edge : flow.edges()) {
    if (edge.keepsFrame()) successors[edge.from].push_back(edge.to);
  }
  const std::vector<BlockId> order = finishingOrder(successors);
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    std::vector<BlockId> work{*root};
    while (!work.empty()) {
      const BlockId block = work.back();
      work.pop_back();
      if (component[block] != ir::kNone) continue;
      component[block] = *root;
      for (const EdgeId id : flow.entering(block)) {
        if (flow.edge(id).keepsFrame()) work.push_back(flow.edge(id).from);
      }
    }
  }
  return component;
}

// Machine code where a subroutine's jump lands is often there to set the stack right.
bool beginsWithStackCode(const Analysis& analyses, BlockId landing) {
  const ir::Program& program = analyses.program;
  const ir::Traits& traits = *program.traits;
  for (BlockId id = landing; program.blocks[id].terminator.flow == ir::Flow::Fall; ++id) {
    if (id > landing && program.blocks[id].startsLine) break;
    const auto maySetStack = [&](const ir::Instruction& each) {
      if (each.op != ir::Op::Sys) return false;
      const int address = analyses.constants().address(id, each).value_or(ir::kNone);
      return address == traits.routines.errorStackFix || !isWithin(traits.memory.rom, address);
    };
    if (std::ranges::any_of(program.blocks[id].instructions, maySetStack)) return true;
  }
  return false;
}

// Of a statement that looks as if it might fail: all its DOS commands are settings, and no divisor can be 0.
bool cannotFail(const Analysis& analyses, BlockId id) {
  const auto needsDisk = [&](const DiskUse& use) {
    return use.block == id && (!use.name.empty() || use.verb.starts_with("CAT") || use.verb == "PREFIX");
  };
  const ir::Block& block = analyses.program.blocks[id];
  if (block.terminator.flow == ir::Flow::Fail || std::ranges::any_of(analyses.diskUses(), needsDisk)) return false;
  const std::vector<NumberSet> values = analyses.values().valuesAt(id);
  return std::ranges::none_of(block.instructions, [&](const ir::Instruction& each) {
    return each.op == ir::Op::Divide ? values.empty() || values[each.operands[1]].contains(0) : oftenFails(each.op);
  });
}

// Whether the program may drop its frames here, or never pass, in a way that the graph does not show.
bool isDoubtful(const Analysis& analyses, const Edge& edge) {
  const ir::Program& program = analyses.program;
  const ir::Terminator& end = program.blocks[edge.from].terminator;
  const RoutineId routine = analyses.routines().of(edge.from);
  // The edge from ONERR itself stands for the errors that are not foreseen, so no subroutine is held to leave by it.
  if (end.flow == ir::Flow::OnError)
    return popsUntilError(program, end.next) || (edge.kind == EdgeKind::Error && routine != Routines::kMain);
  if (edge.kind == EdgeKind::Error) return cannotFail(analyses, edge.from);
  if (routine == analyses.routines().of(edge.to)) return false;
  if (edge.kind == EdgeKind::Fall) return mayNeverEnd(program, analyses.constants(), edge.from);
  return edge.kind == EdgeKind::Goto && beginsWithStackCode(analyses, edge.to);
}

class LeakFinder {
public:
  explicit LeakFinder(const Analysis& analyses)
      : flow(analyses.flow()), routines(analyses.routines()), values(analyses.values()), component(findCycles(flow)),
        sharedEnds(findSharedEnds(analyses)), doubtful(findMissedMenus(analyses)), onward(flow.size(), ir::kNone),
        seenIn(flow.size()) {
    for (const Edge& edge : flow.edges())
      if (isDoubtful(analyses, edge)) doubtful[flow.idOf(edge)] = true;
  }

  // The graph alone clears nearly every GOSUB, so values are followed only from the few that it does not.
  std::vector<Edge> leakOf(BlockId gosub) {
    std::vector<ValueFlow::Start> calls;
    for (const EdgeId id : flow.leaving(gosub)) {
      const Edge& edge = flow.edge(id);
      if (edge.effect == StackEffect::Pushes && mayLeadBack(edge, gosub) && values.whole().taken[id])
        calls.push_back({id, &values.whole()});
    }
    if (calls.empty() || wayBackTo(gosub, values.whole().taken).empty()) return {};
    const auto follows = [&](const Edge& edge) { return mayLeadBack(edge, gosub) || isSharedReturn(edge); };
    std::vector<bool> taken = values.walk(calls, follows, gosub).taken;
    trustFlags(taken);
    return wayBackTo(gosub, taken);
  }

private:
  bool isSharedReturn(const Edge& edge) const { return edge.kind == EdgeKind::Branch && sharedEnds[edge.from]; }

  // If the caller may have set the flag that makes shared code RETURN, it is taken to have done so.
  void trustFlags(std::vector<bool>& taken) const {
    for (const Edge& edge : flow.edges()) {
      if (!isSharedReturn(edge) || !taken[flow.idOf(edge)]) continue;
      for (const EdgeId out : flow.leaving(edge.from))
        taken[out] = false;
    }
  }

  bool mayLeadBack(const Edge& edge, BlockId gosub) const {
    return edge.keepsFrame() && component[edge.from] == component[gosub] && component[edge.to] == component[gosub] &&
           !doubtful[flow.idOf(edge)] && !recurses(edge, gosub);
  }

  // Searches backwards, which under plain recursion ends at the entry of the GOSUB's own routine.
  std::vector<Edge> wayBackTo(BlockId gosub, const std::vector<bool>& taken) {
    std::vector<BlockId> queue{gosub};
    seenIn[gosub] = ++searches;
    for (std::size_t index = 0; index < queue.size(); ++index) {
      for (const EdgeId id : flow.entering(queue[index])) {
        const Edge& edge = flow.edge(id);
        if (!taken[id] || !mayLeadBack(edge, gosub)) continue;
        if (edge.from == gosub && edge.effect == StackEffect::Pushes) return pathFrom(edge);
        if (seenIn[edge.from] == searches) continue;
        seenIn[edge.from] = searches;
        onward[edge.from] = id;
        queue.push_back(edge.from);
      }
    }
    return {};
  }

  bool recurses(const Edge& edge, BlockId gosub) const {
    if (edge.effect != StackEffect::Pushes) return false;
    for (RoutineId own = routines.of(gosub); own > Routines::kMain; own = routines.all()[own].enclosing) {
      if (routines.all()[own].entry == edge.to) return true;
    }
    return false;
  }

  std::vector<Edge> pathFrom(const Edge& call) const {
    std::vector<Edge> path{call};
    while (path.back().to != call.from)
      path.push_back(flow.edge(onward[path.back().to]));
    return path;
  }

  const ControlFlow& flow;
  const Routines& routines;
  ValueFlow& values;
  std::vector<BlockId> component;
  std::vector<bool> sharedEnds;  // For each block.
  std::vector<bool> doubtful;    // For each edge.
  std::vector<EdgeId> onward;    // For each block: its first step on the way back to the GOSUB.
  std::vector<int> seenIn;       // For each block: the last search that came to it.
  int searches = 0;
};

}  // namespace

std::vector<Leak> findLeaks(const Analysis& analyses) {
  const ControlFlow& flow = analyses.flow();
  std::vector<Leak> leaks;
  LeakFinder finder(analyses);
  for (BlockId id = 0; id < flow.size(); ++id) {
    if (!flow.isLive(id)) continue;
    std::vector<Edge> path = finder.leakOf(id);
    if (!path.empty()) leaks.push_back({id, std::move(path)});
  }
  return leaks;
}

}  // namespace typein::analysis
