#include "ir/analysis/routines.h"

namespace typein::analysis {

using ir::BlockId;

Routines::Routines(const ir::Program& program, const ControlFlow& flow)
    : flow(flow), routines(1), owners(flow.size(), ir::kNone) {
  for (BlockId id = 0; id < flow.size(); ++id)
    stretches.push_back((id == 0 ? 0 : stretches.back()) + (flow.isEntry(id) ? 1 : 0));

  std::vector<BlockId> main;
  claim(kMain, 0, main);
  claim(kMain, flow.size() - 1, main);
  for (const Edge& edge : flow.edges()) {
    const bool restarts = program.blocks[edge.from].terminator.flow == ir::Flow::Run && flow.isReached(edge.from);
    if (restarts && edge.kind == EdgeKind::Run && !flow.isEntry(edge.to)) claim(kMain, edge.to, main);
  }
  spread(main, false);
  claimCallees(main);

  // Subroutines that only dead code calls, or code that only a jump with no bound can come to.
  for (BlockId id = 0; id < flow.size(); ++id) {
    if (flow.isEntry(id)) claimCallees(claimSubroutines({id}));
  }
  findEnclosing();
}

void Routines::claim(RoutineId routine, BlockId block, std::vector<BlockId>& claimed) {
  if (owners[block] != ir::kNone) return;
  owners[block] = routine;
  claimed.push_back(block);
}

// An entry that cannot return is no boundary: its GOSUB is only a GOTO that wastes the stack.
void Routines::spread(std::vector<BlockId>& claimed, bool withinStretch) {
  for (std::size_t index = 0; index < claimed.size(); ++index) {
    const BlockId block = claimed[index];
    for (const EdgeId id : flow.leaving(block)) {
      const Edge& edge = flow.edge(id);
      if (edge.effect == StackEffect::Pushes || edge.kind == EdgeKind::Pop) continue;
      if (flow.isEntry(edge.to) && flow.canDropFrame(edge.to)) continue;
      // Code after a way on that is doubtful is left for a subroutine that begins there.
      if (flow.isEntry(edge.to) && edge.effect == StackEffect::Doubtful) continue;
      if (!withinStretch || stretches[edge.to] == stretches[block]) claim(owners[block], edge.to, claimed);
    }
  }
}

std::vector<BlockId> Routines::claimSubroutines(const std::vector<BlockId>& entries) {
  std::vector<BlockId> claimed;
  for (const BlockId entry : entries) {
    if (owners[entry] != ir::kNone) continue;
    routines.push_back({entry});
    claim(static_cast<RoutineId>(routines.size()) - 1, entry, claimed);
  }
  spread(claimed, true);
  spread(claimed, false);
  return claimed;
}

// A depth of calls at a time, so that a subroutine that jumps back into its caller does not take the caller's code.
void Routines::claimCallees(std::vector<BlockId> callers) {
  while (!callers.empty()) {
    std::vector<BlockId> entries;
    for (const BlockId block : callers) {
      for (const EdgeId id : flow.leaving(block)) {
        if (flow.isEntry(flow.edge(id).to)) entries.push_back(flow.edge(id).to);
      }
    }
    callers = claimSubroutines(entries);
  }
}

void Routines::findEnclosing() {
  for (Routine& routine : routines) {
    for (const EdgeId id : flow.entering(routine.entry)) {
      const Edge& edge = flow.edge(id);
      const RoutineId before = owners[edge.from];
      if (!edge.runsOn() || !edge.keepsStack() || before == kMain || before == ir::kNone) continue;
      if (routines[before].entry < routine.entry) routine.enclosing = before;
    }
  }
}

}  // namespace typein::analysis
