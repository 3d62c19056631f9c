// A part of a graph.
#include "backends/graph/views.h"

#include <map>
#include <tuple>

namespace typein::graph {

Node plainStub(const Node& neighbour) {
  const bool hasTitle = !neighbour.title.empty();
  return {.shape = Shape::Stub,
          .title = hasTitle ? neighbour.title : neighbour.extent.words,
          .remark = hasTitle ? neighbour.extent.words : "",
          .extent = neighbour.extent,
          .reachable = neighbour.reachable};
}

std::vector<bool> nodesWithin(const Graph& graph, int first, int last) {
  std::vector<bool> isWithin;
  isWithin.reserve(graph.nodes.size());
  for (const Node& node : graph.nodes)
    isWithin.push_back(node.extent.first <= last && node.extent.last >= first);
  return isWithin;
}

static void keepUsedClusters(const Graph& whole, Graph& part) {
  std::map<int, int> kept;
  for (Node& node : part.nodes) {
    if (node.cluster == ir::kNone) continue;
    const auto [entry, isNew] = kept.try_emplace(node.cluster, part.clusters.size());
    if (isNew) part.clusters.push_back(whole.clusters[node.cluster]);
    node.cluster = entry->second;
  }
}

Graph excerpt(const Graph& whole, const std::vector<bool>& isChosen, const std::function<Node(const Node&)>& stubFor) {
  Graph part{whole.view, whole.title};
  std::vector<int> ids(whole.nodes.size(), ir::kNone);
  for (std::size_t id = 0; id < whole.nodes.size(); ++id) {
    if (!isChosen[id]) continue;
    ids[id] = static_cast<int>(part.nodes.size());
    part.nodes.push_back(whole.nodes[id]);
  }
  std::map<std::pair<int, std::string>, int> stubs;
  const auto idOf = [&](int id) {
    if (ids[id] != ir::kNone) return ids[id];
    Node stub = stubFor(whole.nodes[id]);
    stub.isDrawn = false;
    const auto [entry, isNew] = stubs.try_emplace({stub.extent.first, stub.title}, part.nodes.size());
    if (isNew) part.nodes.push_back(std::move(stub));
    return ids[id] = entry->second;
  };
  std::map<std::tuple<int, int, ArrowKind>, std::size_t> arrows;
  for (const Arrow& arrow : whole.arrows) {
    if (!isChosen[arrow.from] && !isChosen[arrow.to]) continue;
    const int from = idOf(arrow.from);
    const int to = idOf(arrow.to);
    const auto [entry, isNew] = arrows.try_emplace({from, to, arrow.kind}, part.arrows.size());
    if (isNew) part.arrows.push_back({from, to, arrow.kind, arrow.label, false});
    if (arrow.isDrawn) part.arrows[entry->second].isDrawn = part.nodes[from].isDrawn = part.nodes[to].isDrawn = true;
  }
  keepUsedClusters(whole, part);
  return part;
}

}  // namespace typein::graph
