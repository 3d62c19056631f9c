// The ways from statement to statement that compiled code takes, and the subroutines that they make.
#pragma once

#include "ir/analysis/analysis.h"

#include <map>
#include <set>
#include <vector>

namespace typein::passes {

using ir::BlockId;

struct Subroutine {
  std::vector<BlockId> body;  // All that it can come to without a call, in the order of the text.
  std::vector<BlockId> callers;
  std::vector<bool> writes;  // By variable, with all that it calls.
};

class Graph {
public:
  explicit Graph(const analysis::Analysis& analysis);

  BlockId size() const { return static_cast<BlockId>(nodes.size()); }
  bool isLive(BlockId block) const { return nodes[block].isLive; }

  // A call goes on to the statement after it, and a NEXT to the body of each loop that it may serve.
  const std::vector<BlockId>& successors(BlockId block) const { return nodes[block].successors; }
  const std::vector<BlockId>& predecessors(BlockId block) const { return nodes[block].predecessors; }
  const std::vector<BlockId>& callees(BlockId block) const { return nodes[block].callees; }
  const std::vector<BlockId>& loopsServed(BlockId next) const { return nodes[next].loops; }  // Their FORs.
  const std::vector<ir::VariableId>& writes(BlockId block) const { return nodes[block].writes; }

  // The last statement that jumps back to this one, or kNone. Every cycle has such a jump.
  BlockId endOfLoop(BlockId head) const { return nodes[head].endOfLoop; }

  BlockId openerOf(BlockId head) const;  // The FOR whose body begins here, or kNone.
  bool isForLoop(BlockId head) const;    // Only its own NEXTs go back there.
  bool isClosedLoop(BlockId head) const { return nodes[head].isClosedLoop; }  // Nothing jumps into its middle.

  const std::map<BlockId, Subroutine>& subroutines() const { return called; }  // By their first statements.
  bool isOnlyCalled(BlockId entry) const { return called.contains(entry) && predecessors(entry).empty(); }
  bool mayWrite(BlockId block, ir::VariableId variable) const;  // Itself, or by a call.
  bool loopMayWrite(BlockId head, ir::VariableId variable) const;

  const ir::Program& program;

private:
  struct Node {
    std::vector<BlockId> successors;
    std::vector<BlockId> predecessors;
    std::vector<BlockId> callees;
    std::vector<BlockId> loops;
    std::vector<ir::VariableId> writes;
    BlockId endOfLoop = ir::kNone;
    bool isLive = false;
    bool isClosedLoop = false;
  };

  void addEdges(const analysis::Analysis& analysis, BlockId block);
  bool findIfClosed(BlockId head) const;
  void findBody(BlockId entry, Subroutine& subroutine) const;
  void spreadWrites();

  std::vector<Node> nodes;
  std::map<BlockId, Subroutine> called;
};

}  // namespace typein::passes
