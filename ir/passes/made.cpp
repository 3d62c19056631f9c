#include "ir/passes/made.h"

#include <algorithm>

namespace typein::passes {
namespace {

constexpr int kMostRoundsOfMaking = 40;

class Finder {
public:
  Finder(const Graph& graph, const Cells& cells) : before(graph.size(), ~CellSet()), graph(graph), cells(cells) {
    for (BlockId block = 0; block < graph.size(); ++block)
      if (block == 0 || (graph.predecessors(block).empty() && !graph.subroutines().contains(block)))
        before[block].reset();
  }

  // Gives whether anything changed.
  bool goThrough() {
    changed = false;
    for (const auto& [entry, subroutine] : graph.subroutines()) {
      CellSet& made = atReturn[entry].set();
      for (const BlockId block : subroutine.body)
        if (graph.program.blocks[block].terminator.flow == ir::Flow::Return) made &= before[block];
    }
    for (BlockId block = 0; block < graph.size(); ++block)
      visit(block);
    return changed;
  }

  std::vector<CellSet> before;

private:
  void visit(BlockId block) {
    const ir::Block& statement = graph.program.blocks[block];
    const ir::Flow flow = statement.terminator.flow;
    CellSet made = flow == ir::Flow::Run || flow == ir::Flow::Clear ? CellSet() : before[block];
    for (const ir::Instruction& instruction : statement.instructions) {
      if (instruction.variable == kNone || cells.of(instruction.variable) == kNone) continue;
      if (instruction.access != ir::Access::Read || cells[instruction.variable].isArray)
        made.set(cells.of(instruction.variable));
    }
    for (const BlockId callee : graph.callees(block))
      reach(callee, made);
    if (flow == ir::Flow::Gosub && !graph.callees(block).empty()) made |= atReturn[graph.callees(block).front()];
    for (const BlockId next : graph.successors(block))
      reach(next, made);
  }

  void reach(BlockId block, const CellSet& made) {
    changed = changed || (before[block] & ~made).any();
    before[block] &= made;
  }

  const Graph& graph;
  const Cells& cells;
  std::map<BlockId, CellSet> atReturn;
  bool changed = false;
};

}  // namespace

std::vector<CellSet> findMade(const Graph& graph, const Cells& cells) {
  Finder finder(graph, cells);
  for (int round = 0; round < kMostRoundsOfMaking; ++round)
    if (!finder.goThrough()) return std::move(finder.before);
  return std::vector<CellSet>(graph.size());
}

}  // namespace typein::passes
