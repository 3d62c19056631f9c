#include "ir/analysis/frames.h"

#include <algorithm>

namespace typein::analysis {
namespace {

using ir::BlockId;

bool keepsFrame(const Edge& edge) {
  return edge.effect == StackEffect::Keeps || edge.effect == StackEffect::Pushes;
}

Search searchSubroutines(const ControlFlow& flow) {
  Search inside(flow);
  for (const Edge& edge : flow.edges()) {
    if (edge.effect == StackEffect::Pushes && flow.isReached(edge.from)) inside.from(edge.to, keepsFrame);
  }
  return inside;
}

// The statements of code from which the main program comes to the end of this edge by running on.
std::vector<BlockId> codeBefore(const ir::Program& program, const ControlFlow& flow, const Edge& last) {
  std::vector<BlockId> code;
  std::vector<Edge> work{last};
  while (!work.empty()) {
    const Edge edge = work.back();
    work.pop_back();
    if (!edge.runsOn() || edge.effect == StackEffect::Doubtful) continue;
    const ir::Block& block = program.blocks[edge.from];
    if (block.kind == ir::BlockKind::Code) {
      code.push_back(edge.from);
    } else if (!flow.isEntry(edge.from)) {
      for (const EdgeId id : flow.entering(edge.from))
        work.push_back(flow.edge(id));
    }
  }
  return code;
}

// Blocks in the order in which a depth-first walk finishes with them.
std::vector<BlockId> finishingOrder(const ControlFlow& flow) {
  std::vector<BlockId> order;
  std::vector<bool> seen(flow.size());
  std::vector<std::pair<BlockId, std::size_t>> stack;
  for (BlockId root = 0; root < flow.size(); ++root) {
    if (!seen[root]) stack.emplace_back(root, 0);
    seen[root] = true;
    while (!stack.empty()) {
      auto& [block, next] = stack.back();
      if (next == flow.leaving(block).size()) {
        order.push_back(block);
        stack.pop_back();
        continue;
      }
      const Edge& edge = flow.edge(flow.leaving(block)[next++]);
      if (!keepsFrame(edge) || seen[edge.to]) continue;
      seen[edge.to] = true;
      stack.emplace_back(edge.to, 0);
    }
  }
  return order;
}

// Names each block's strongly connected component by one of its members (Kosaraju's algorithm).
std::vector<BlockId> findCycles(const ControlFlow& flow) {
  std::vector<BlockId> component(flow.size(), ir::kNone);
  const std::vector<BlockId> order = finishingOrder(flow);
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    std::vector<BlockId> work{*root};
    while (!work.empty()) {
      const BlockId block = work.back();
      work.pop_back();
      if (component[block] != ir::kNone) continue;
      component[block] = *root;
      for (const EdgeId id : flow.entering(block)) {
        if (keepsFrame(flow.edge(id))) work.push_back(flow.edge(id).from);
      }
    }
  }
  return component;
}

class LeakFinder {
public:
  LeakFinder(const ControlFlow& flow, const Routines& routines)
      : flow(flow), routines(routines), component(findCycles(flow)), onward(flow.size(), ir::kNone),
        searchedFor(flow.size(), ir::kNone) {}

  // Searches backwards, which under plain recursion ends at the entry of the GOSUB's own routine.
  std::vector<Edge> wayBackTo(BlockId gosub) {
    const auto callsIntoCycle = [&](EdgeId id) {
      return flow.edge(id).effect == StackEffect::Pushes && component[flow.edge(id).to] == component[gosub];
    };
    if (std::ranges::none_of(flow.leaving(gosub), callsIntoCycle)) return {};
    std::vector<BlockId> queue{gosub};
    searchedFor[gosub] = gosub;
    for (std::size_t index = 0; index < queue.size(); ++index) {
      for (const EdgeId id : flow.entering(queue[index])) {
        const Edge& edge = flow.edge(id);
        if (!keepsFrame(edge) || component[edge.from] != component[gosub] || recurses(edge, gosub)) continue;
        if (edge.from == gosub && edge.effect == StackEffect::Pushes) return pathFrom(edge);
        if (searchedFor[edge.from] == gosub) continue;
        searchedFor[edge.from] = gosub;
        onward[edge.from] = id;
        queue.push_back(edge.from);
      }
    }
    return {};
  }

private:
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
  std::vector<BlockId> component;
  std::vector<EdgeId> onward;
  std::vector<BlockId> searchedFor;
};

}  // namespace

TopLevel::TopLevel(const ir::Program& program, const ControlFlow& flow, const Routines& routines) : search(flow) {
  const Search inside = searchSubroutines(flow);
  const auto fallsIn = [&](const Edge& edge) {
    if (!flow.isEntry(edge.to) || !flow.canDropFrame(edge.to) || routines.of(edge.to) == Routines::kMain) return false;
    const std::size_t known = falls.size();
    for (const BlockId code : codeBefore(program, flow, edge)) {
      if (routines.of(code) == Routines::kMain) falls.push_back({code, edge.to});
    }
    return falls.size() > known;
  };
  const auto follows = [&](const Edge& edge) {
    // A handler that also serves subroutines may well be meant for their errors alone.
    if (edge.kind == EdgeKind::Error && inside.found(edge.to)) return false;
    return (edge.keepsStack() || edge.effect == StackEffect::Empties) && !fallsIn(edge);
  };
  search.from(0, follows);
  for (const Edge& edge : flow.edges()) {
    if (edge.effect == StackEffect::Empties && inside.found(edge.from) && !fallsIn(edge)) search.from(edge.to, follows);
  }
}

std::vector<Leak> findLeaks(const ControlFlow& flow, const Routines& routines) {
  std::vector<Leak> leaks;
  LeakFinder finder(flow, routines);
  for (BlockId id = 0; id < flow.size(); ++id) {
    if (!flow.isLive(id)) continue;
    std::vector<Edge> path = finder.wayBackTo(id);
    if (!path.empty()) leaks.push_back({id, std::move(path)});
  }
  return leaks;
}

}  // namespace typein::analysis
