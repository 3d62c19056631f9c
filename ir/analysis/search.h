// A breadth-first walk of the control-flow graph that remembers the way it came.
#pragma once

#include "ir/analysis/control_flow.h"

namespace typein::analysis {

class Search {
public:
  explicit Search(const ControlFlow& flow) : flow(flow), arrivals(flow.size(), kUnseen) {}

  // Goes on from `root`, along the edges that `follows` accepts, to every block that has not been found yet.
  template <class Predicate>
  void from(ir::BlockId root, Predicate follows) {
    if (found(root)) return;
    arrivals[root] = ir::kNone;
    order.push_back(root);
    for (std::size_t index = order.size() - 1; index < order.size(); ++index) {
      for (const EdgeId id : flow.leaving(order[index])) {
        const Edge& edge = flow.edge(id);
        if (found(edge.to) || !follows(edge)) continue;
        arrivals[edge.to] = id;
        order.push_back(edge.to);
      }
    }
  }

  bool found(ir::BlockId block) const { return arrivals[block] != kUnseen; }
  const std::vector<ir::BlockId>& blocks() const { return order; }

  std::vector<Edge> pathTo(ir::BlockId block) const {
    std::vector<Edge> backwards;
    for (EdgeId id = arrivals[block]; id >= 0; id = arrivals[flow.edge(id).from])
      backwards.push_back(flow.edge(id));
    return {backwards.rbegin(), backwards.rend()};
  }

private:
  static constexpr EdgeId kUnseen = -2;

  const ControlFlow& flow;
  std::vector<EdgeId> arrivals;
  std::vector<ir::BlockId> order;
};

}  // namespace typein::analysis
