// A node is a routine, and an arrow any way from one into another.
#include "backends/graph/views.h"
#include "ir/analysis/routines.h"
#include "ir/core/diagnostic.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <optional>
#include <tuple>

namespace typein::graph {

static void addRoutines(const Subject& subject, Graph& graph) {
  const analysis::Routines& routines = subject.analyses.routines();
  std::vector<int> lastLines(routines.all().size());
  for (ir::BlockId id = 0; id + 1 < subject.analyses.flow().size(); ++id) {
    if (routines.of(id) != ir::kNone) lastLines[routines.of(id)] = subject.lines.lineOf(id);
  }
  for (const analysis::Routine& routine : routines.all()) {
    const bool isMain = graph.nodes.empty();
    const int first = subject.lines.lineOf(routine.entry);
    Node node{.shape = Shape::Routine,
              .title = isMain ? "main program" : subroutineTitle(subject, routine.entry),
              .reachable = subject.analyses.flow().isLive(routine.entry),
              .isStart = isMain};
    if (first < subject.lines.size())
      node.extent = extentOf(subject.lines, first, std::max(first, lastLines[graph.nodes.size()]));
    node.remark = node.extent.words + (node.reachable ? "" : ", never called");
    graph.nodes.push_back(std::move(node));
  }
}

Graph callsView(const Subject& subject) {
  const analysis::ControlFlow& flow = subject.analyses.flow();
  const analysis::Routines& routines = subject.analyses.routines();
  Graph graph{"calls", ir::displayName(subject.program.source)};
  addRoutines(subject, graph);
  std::map<std::tuple<int, int, ArrowKind>, int> counts;
  for (const analysis::Edge& edge : flow.edges()) {
    const int from = routines.of(edge.from);
    const int to = routines.of(edge.to);
    const std::optional<ArrowKind> kind = kindOf(edge);
    if (!kind || from == ir::kNone || to == ir::kNone || edge.to + 1 == flow.size()) continue;
    if (!subject.chooses(edge.from) && !subject.chooses(edge.to)) continue;
    if (from != to || kind == ArrowKind::Gosub) ++counts[{from, to, *kind}];
  }
  for (const auto& [arrow, count] : counts) {
    const auto [from, to, kind] = arrow;
    graph.arrows.push_back(
        {from, to, kind, count > 1 && kind == ArrowKind::Gosub ? fmt::format("{} calls", count) : ""});
    checkArrowCount(graph);
  }
  if (subject.isWhole()) return graph;
  std::vector<bool> isChosen(graph.nodes.size());
  for (ir::BlockId id = 0; id < flow.size(); ++id) {
    if (subject.chooses(id) && routines.of(id) != ir::kNone) isChosen[routines.of(id)] = true;
  }
  return excerpt(graph, isChosen);
}

}  // namespace typein::graph
