#include "backends/c/loop_nest.h"

#include "ir/core/flow.h"

#include <algorithm>
#include <set>

namespace typein::backend::c {
namespace {

std::vector<ir::BlockId> successors(const ir::Terminator& terminator) {
  std::vector<ir::BlockId> found;
  if (ir::goesOnToNext(terminator.flow)) found.push_back(terminator.next);
  for (const ir::Target& target : terminator.targets)
    found.push_back(target.block);
  return found;
}

class LoopFinder {
public:
  explicit LoopFinder(const ir::Kernel& kernel)
      : kernel(kernel), seen(kernel.blocks.size()), predecessors(kernel.blocks.size()) {}

  std::vector<Nest> find() {
    visit(0);
    std::ranges::reverse(order);
    return nest({order.begin(), order.end()});
  }

private:
  void visit(ir::BlockId block) {
    seen[block] = true;
    for (const ir::BlockId successor : successors(kernel.blocks[block].terminator)) {
      predecessors[successor].push_back(block);
      if (!seen[successor]) visit(successor);
    }
    order.push_back(block);
  }

  std::vector<Nest> nest(std::set<ir::BlockId> unplaced) const {
    std::vector<Nest> placed;
    for (const ir::BlockId block : order) {
      if (!unplaced.contains(block)) continue;
      std::set<ir::BlockId> loop = takeWaysBackTo(block, unplaced);
      unplaced.erase(block);
      placed.push_back({block});
      if (loop.empty()) continue;
      loop.erase(block);
      std::vector<Nest>& body = placed.back().body;
      body = nest(std::move(loop));
      body.insert(body.begin(), {block});
    }
    return placed;
  }

  // All that comes before the head has been placed, so whatever else leads to it is part of its loop.
  std::set<ir::BlockId> takeWaysBackTo(ir::BlockId head, std::set<ir::BlockId>& unplaced) const {
    std::set<ir::BlockId> loop;
    for (std::vector<ir::BlockId> waiting{head}; !waiting.empty();) {
      const ir::BlockId block = waiting.back();
      waiting.pop_back();
      for (const ir::BlockId predecessor : predecessors[block]) {
        if (unplaced.erase(predecessor) == 0) continue;
        loop.insert(predecessor);
        waiting.push_back(predecessor);
      }
    }
    return loop;
  }

  const ir::Kernel& kernel;
  std::vector<bool> seen;
  std::vector<std::vector<ir::BlockId>> predecessors;
  std::vector<ir::BlockId> order;  // Reverse postorder, once found.
};

}  // namespace

std::vector<Nest> nestLoops(const ir::Kernel& kernel) {
  return LoopFinder(kernel).find();
}

}  // namespace typein::backend::c
