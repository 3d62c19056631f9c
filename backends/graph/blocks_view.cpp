// A node is a run of whole lines that is entered at its first and left at its last.
#include "backends/graph/views.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/routines.h"
#include "ir/analysis/search.h"
#include "ir/core/diagnostic.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace typein::graph {
namespace {

using analysis::Edge;
using analysis::EdgeKind;
using ir::BlockId;
using ir::Flow;

class BlocksView {
public:
  BlocksView(const Subject& subject, const BlocksOptions& options)
      : subject(subject), options(options), program(subject.program), analyses(subject.analyses), lines(subject.lines),
        flow(analyses.flow()), startsNode(lines.size() + 2), leaves(lines.size()), nodeOf(lines.size() + 1, ir::kNone) {
  }

  Graph make() {
    graph = {"blocks", ir::displayName(program.source)};
    findJumps();
    findBoundaries();
    addNodes();
    for (const Arrow& jump : jumps)
      addArrow(jump);
    if (options.hasReturns) addReturns();
    return std::move(graph);
  }

private:
  int lineCount() const { return lines.size(); }
  BlockId endOf(int line) const { return lines.endBlock(line); }
  bool isLive(int line) const { return flow.isLive(program.lines[line].first); }

  void findJumps() {
    for (const Edge& edge : flow.edges()) {
      const Flow source = program.blocks[edge.from].terminator.flow;
      const auto add = [&](ArrowKind kind, std::string label = {}, bool isDrawn = true) {
        jumps.push_back({edge.from, edge.to, kind, std::move(label), isDrawn});
      };
      const bool leavesProgram =
          edge.effect == analysis::StackEffect::Doubtful && source != Flow::Pop && !flow.jumpsAnywhere(edge.from);
      if (edge.runsOn()) add(ArrowKind::Fall, {}, !leavesProgram);
      if (leavesProgram) leaves[lines.lineOf(edge.from)] = true;
      if (edge.kind == EdgeKind::Goto)
        add(analysis::followsThen(program, edge.from) ? ArrowKind::Branch : ArrowKind::Goto,
            choicesOf(program.blocks[edge.from].terminator, edge.to, edge.to + 1));
      if (edge.kind == EdgeKind::Gosub)
        add(ArrowKind::Gosub, choicesOf(program.blocks[edge.from].terminator, edge.to, edge.to + 1));
      if (edge.kind == EdgeKind::Computed) add(ArrowKind::Computed);
      if (edge.kind == EdgeKind::Error) add(ArrowKind::Error, {}, source == Flow::OnError);
      if (edge.kind == EdgeKind::Run) add(ArrowKind::Run);
    }
    for (BlockId id = 0; id < flow.size(); ++id) {
      for (const BlockId loop : analyses.loops().served[id])
        jumps.push_back(
            {id, program.blocks[loop].terminator.next, ArrowKind::Loop, {}, lines.lineOf(loop) != lines.lineOf(id)});
    }
  }

  // Live lines of any kind go together. The rest are dead code, or only comments and DATA.
  Shape shapeOf(int line) const {
    if (isLive(line) || lines.holds(line, ir::BlockKind::Code)) return Shape::Code;
    return lines.holds(line, ir::BlockKind::Data) ? Shape::Data : Shape::Comment;
  }

  void findBoundaries() {
    std::vector<bool> runsOn(lineCount());
    startsNode[subject.first] = startsNode[subject.last + 1] = true;
    for (const int line : options.cuts)
      startsNode[line] = true;
    for (const Arrow& jump : jumps) {
      const int from = lines.lineOf(jump.from);
      const int to = lines.lineOf(jump.to);
      if (jump.kind == ArrowKind::Fall && to <= from + 1) {
        runsOn[from] = runsOn[from] || to > from;
      } else if (jump.isDrawn || jump.kind == ArrowKind::Fall) {
        startsNode[from + 1] = true;
        startsNode[to] = true;
      }
    }
    for (int line = 0; line < lineCount(); ++line) {
      const Flow last = program.blocks[endOf(line) - 1].terminator.flow;
      const bool mayStop =
          last == Flow::Return || last == Flow::End || last == Flow::Resume || flow.jumpsAnywhere(endOf(line) - 1);
      if (!runsOn[line] || mayStop || leaves[line]) startsNode[line + 1] = true;
      if (line == 0 || isLive(line) != isLive(line - 1) || shapeOf(line) != shapeOf(line - 1)) startsNode[line] = true;
    }
  }

  int clusterOf(BlockId block) {
    const analysis::RoutineId routine = analyses.routines().of(block);
    if (routine <= analysis::Routines::kMain) return ir::kNone;
    const auto [entry, isNew] = clusters.try_emplace(routine, graph.clusters.size());
    if (isNew) graph.clusters.push_back(subroutineTitle(subject, analyses.routines().all()[routine].entry));
    return entry->second;
  }

  void addNodes() {
    for (int line = 0; line < lineCount(); ++line) {
      const ir::Line& text = program.lines[line];
      if (startsNode[line]) {
        graph.nodes.push_back({.shape = shapeOf(line),
                               .extent = {.first = line},
                               .cluster = clusterOf(text.first),
                               .reachable = isLive(line),
                               .isStart = line == 0});
      }
      Node& node = graph.nodes.back();
      node.extent = extentOf(lines, node.extent.first, line);
      // A comment that nothing runs through is a heading, which the subroutine's title already shows.
      node.isDrawn = node.shape != Shape::Comment;
      const std::string row = lines.text(line);
      const std::string& label = lines.label(line);
      if (!label.empty() && lines.firstRow(line) != lines.row(line)) node.rows.push_back(label + ":");
      node.rows.push_back(row);
      if (!node.reachable && node.shape == Shape::Code) node.remark = "never runs";
      if (node.reachable && leaves[line]) node.remark = "leaves this program";
      for (BlockId id = text.first; id < endOf(line); ++id) {
        if (flow.jumpsAnywhere(id)) node.remark = "may jump to any line";
      }
      nodeOf[line] = static_cast<int>(graph.nodes.size()) - 1;
    }
  }

  // A picture leaves these out: a GOSUB's own arrow to the next line says the same, without the tangle.
  void addReturns() {
    for (BlockId call = 0; call < flow.size(); ++call) {
      if (!analysis::isGosub(program.blocks[call].terminator.flow)) continue;
      analysis::Search body(flow);
      for (const analysis::EdgeId id : flow.leaving(call)) {
        if (flow.edge(id).effect != analysis::StackEffect::Pushes) continue;
        body.from(flow.edge(id).to, [&](const Edge& edge) { return edge.keepsStack() && flow.canDropFrame(edge.to); });
      }
      for (const BlockId id : body.blocks()) {
        if (program.blocks[id].terminator.flow == Flow::Return)
          addArrow({id, program.blocks[call].terminator.next, ArrowKind::Return, {}, false});
      }
    }
  }

  void addArrow(const Arrow& jump) {
    const int from = nodeOf[lines.lineOf(jump.from)];
    const int to = nodeOf[lines.lineOf(jump.to)];
    if (to == ir::kNone || (jump.kind == ArrowKind::Fall && from == to)) return;
    if (!subject.chooses(jump.from) && !subject.chooses(jump.to)) return;
    const auto [entry, isNew] = arrows.try_emplace({from, to, jump.kind}, graph.arrows.size());
    if (isNew) graph.arrows.push_back({from, to, jump.kind, jump.label, false});
    const bool joinsCode = graph.nodes[from].shape == Shape::Code && graph.nodes[to].shape == Shape::Code;
    graph.arrows[entry->second].isDrawn |= jump.isDrawn && joinsCode;
    checkArrowCount(graph);
  }

  const Subject& subject;
  const BlocksOptions& options;
  const ir::Program& program;
  const analysis::Analysis& analyses;
  const analysis::LineText& lines;
  const analysis::ControlFlow& flow;
  std::vector<bool> startsNode;
  std::vector<bool> leaves;  // The line starts another program, or calls a part of the ROM that does not come back.
  std::vector<int> nodeOf;
  std::vector<Arrow> jumps;  // Between statements, not yet between nodes.
  std::map<std::tuple<int, int, ArrowKind>, std::size_t> arrows;
  std::map<analysis::RoutineId, int> clusters;
  Graph graph;
};

}  // namespace

Graph allBlocks(const Subject& subject, const BlocksOptions& options) {
  return BlocksView(subject, options).make();
}

Graph blocksView(const Subject& subject, bool hasReturns) {
  const Graph graph = allBlocks(subject, {.hasReturns = hasReturns});
  return subject.isWhole() ? graph : excerpt(graph, nodesWithin(graph, subject.first, subject.last));
}

}  // namespace typein::graph
