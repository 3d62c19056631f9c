#include "ir/analysis/finishing_order.h"

#include <utility>

namespace typein::analysis {

std::vector<int> finishingOrder(const std::vector<std::vector<int>>& successors) {
  std::vector<int> order;
  std::vector<bool> isSeen(successors.size());
  for (int root = 0; root < std::ssize(successors); ++root) {
    if (isSeen[root]) continue;
    isSeen[root] = true;
    std::vector<std::pair<int, std::size_t>> path{{root, 0}};
    while (!path.empty()) {
      auto& [node, taken] = path.back();
      if (taken == successors[node].size()) {
        order.push_back(node);
        path.pop_back();
      } else if (const int next = successors[node][taken++]; !isSeen[next]) {
        isSeen[next] = true;
        path.emplace_back(next, 0);
      }
    }
  }
  return order;
}

}  // namespace typein::analysis
