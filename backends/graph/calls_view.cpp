// A node is a routine, and an arrow any way from one into another.
#include "backends/graph/graph.h"
#include "backends/graph/names.h"
#include "ir/analysis/analysis.h"
#include "ir/analysis/routines.h"
#include "ir/core/diagnostic.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <optional>

namespace typein::graph {

using analysis::EdgeKind;

static std::optional<ArrowKind> kindOf(const analysis::Edge& edge) {
  if (edge.effect == analysis::StackEffect::Pushes) return ArrowKind::Gosub;
  if (edge.effect == analysis::StackEffect::Doubtful || edge.kind == EdgeKind::Pop) return std::nullopt;
  switch (edge.kind) {
  case EdgeKind::Goto:
    return ArrowKind::Goto;
  case EdgeKind::Computed:
    return ArrowKind::Computed;
  case EdgeKind::Error:
    return ArrowKind::Error;
  case EdgeKind::Run:
    return ArrowKind::Run;
  case EdgeKind::Loop:
    return ArrowKind::Loop;
  default:
    return ArrowKind::Fall;
  }
}

static void addRoutines(const analysis::Analysis& analyses, Graph& graph) {
  const ir::Program& program = analyses.program;
  const std::vector<std::string> labels = findLabels(program);
  for (const analysis::Routine& routine : analyses.routines().all()) {
    const bool isMain = graph.nodes.empty();
    const int line = program.blocks[routine.entry].line;
    graph.nodes.push_back({.shape = Shape::Routine,
                           .title = isMain ? "main program" : subroutineTitle(program, labels, routine.entry),
                           .firstLine = line,
                           .lastLine = line,
                           .reachable = analyses.flow().isLive(routine.entry),
                           .isStart = isMain});
  }
  for (ir::BlockId id = 0; id + 1 < analyses.flow().size(); ++id) {
    const analysis::RoutineId routine = analyses.routines().of(id);
    if (routine != ir::kNone)
      graph.nodes[routine].lastLine = std::max(graph.nodes[routine].lastLine, program.blocks[id].line);
  }
  for (Node& node : graph.nodes) {
    node.remark = node.firstLine == node.lastLine ? fmt::format("line {}", node.firstLine)
                                                  : fmt::format("lines {}-{}", node.firstLine, node.lastLine);
    if (!node.reachable) node.remark += ", never called";
  }
}

Graph callsView(const ir::Program& program) {
  const analysis::Analysis analyses(program);
  Graph graph{"calls", ir::displayName(program.source)};
  addRoutines(analyses, graph);
  std::map<std::tuple<int, int, ArrowKind>, int> counts;
  for (const analysis::Edge& edge : analyses.flow().edges()) {
    const int from = analyses.routines().of(edge.from);
    const int to = analyses.routines().of(edge.to);
    const std::optional<ArrowKind> kind = kindOf(edge);
    if (!kind || from == ir::kNone || to == ir::kNone || edge.to + 1 == analyses.flow().size()) continue;
    if (from != to || kind == ArrowKind::Gosub) ++counts[{from, to, *kind}];
  }
  for (const auto& [arrow, count] : counts) {
    const auto [from, to, kind] = arrow;
    graph.arrows.push_back(
        {from, to, kind, count > 1 && kind == ArrowKind::Gosub ? fmt::format("{} calls", count) : ""});
  }
  return graph;
}

}  // namespace typein::graph
