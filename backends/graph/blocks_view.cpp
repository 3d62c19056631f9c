// A node is a run of whole lines that is entered at its first and left at its last.
#include "backends/graph/graph.h"
#include "backends/graph/names.h"
#include "ir/analysis/analysis.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/routines.h"
#include "ir/analysis/search.h"
#include "ir/core/diagnostic.h"

#include <algorithm>
#include <map>

namespace typein::graph {
namespace {

using analysis::Edge;
using analysis::EdgeKind;
using ir::BlockId;
using ir::Flow;

struct Jump {
  BlockId from = 0;
  BlockId to = 0;
  ArrowKind kind = ArrowKind::Fall;
  std::string label;
  bool isDrawn = true;
};

class BlocksView {
public:
  explicit BlocksView(const ir::Program& program)
      : program(program), analyses(program), flow(analyses.flow()), labels(findLabels(program)),
        lineOf(flow.size(), static_cast<int>(program.lines.size())), startsNode(program.lines.size() + 2),
        leaves(program.lines.size()), nodeOf(program.lines.size() + 1, ir::kNone) {
    for (int line = 0; line < lineCount(); ++line)
      std::fill(lineOf.begin() + program.lines[line].first, lineOf.begin() + endOf(line), line);
  }

  Graph make() {
    graph = {"blocks", ir::displayName(program.source)};
    findJumps();
    findBoundaries();
    addNodes();
    addReturns();
    addArrows();
    return std::move(graph);
  }

private:
  int lineCount() const { return static_cast<int>(program.lines.size()); }
  BlockId endOf(int line) const { return line + 1 < lineCount() ? program.lines[line + 1].first : flow.size() - 1; }
  bool isLive(int line) const { return flow.isLive(program.lines[line].first); }

  bool holds(int line, ir::BlockKind kind) const {
    const auto first = program.blocks.begin();
    return std::any_of(first + program.lines[line].first, first + endOf(line),
                       [&](const ir::Block& block) { return block.kind == kind; });
  }

  bool followsThen(BlockId id) const {
    for (; id > 0 && !program.blocks[id].startsLine; --id) {
      if (program.blocks[id - 1].terminator.flow == Flow::Branch) return true;
    }
    return false;
  }

  // Which choices of an ON lead there.
  std::string choicesOf(const Edge& edge) const {
    const ir::Terminator& end = program.blocks[edge.from].terminator;
    std::string choices;
    for (std::size_t index = 0; index < end.targets.size() && (end.flow == Flow::On || end.flow == Flow::OnGosub);
         ++index) {
      if (end.targets[index].block == edge.to) choices += (choices.empty() ? "" : ",") + std::to_string(index + 1);
    }
    return choices;
  }

  void findJumps() {
    for (const Edge& edge : flow.edges()) {
      const Flow source = program.blocks[edge.from].terminator.flow;
      const auto add = [&](ArrowKind kind, std::string label = {}, bool isDrawn = true) {
        jumps.push_back({edge.from, edge.to, kind, std::move(label), isDrawn});
      };
      const bool leavesProgram =
          edge.effect == analysis::StackEffect::Doubtful && source != Flow::Pop && !flow.jumpsAnywhere(edge.from);
      if (edge.runsOn()) add(ArrowKind::Fall, {}, !leavesProgram);
      if (leavesProgram) leaves[lineOf[edge.from]] = true;
      if (edge.kind == EdgeKind::Goto)
        add(followsThen(edge.from) ? ArrowKind::Branch : ArrowKind::Goto, choicesOf(edge));
      if (edge.kind == EdgeKind::Gosub) add(ArrowKind::Gosub, choicesOf(edge));
      if (edge.kind == EdgeKind::Computed) add(ArrowKind::Computed);
      if (edge.kind == EdgeKind::Error) add(ArrowKind::Error, {}, source == Flow::OnError);
      if (edge.kind == EdgeKind::Run) add(ArrowKind::Run);
    }
    for (BlockId id = 0; id < flow.size(); ++id) {
      for (const BlockId loop : analyses.loops().served[id])
        jumps.push_back({id, program.blocks[loop].terminator.next, ArrowKind::Loop, {}, lineOf[loop] != lineOf[id]});
    }
  }

  // Live lines of any kind go together. The rest are dead code, or only comments and DATA.
  Shape shapeOf(int line) const {
    if (isLive(line) || holds(line, ir::BlockKind::Code)) return Shape::Code;
    return holds(line, ir::BlockKind::Data) ? Shape::Data : Shape::Comment;
  }

  void findBoundaries() {
    std::vector<bool> runsOn(lineCount());
    for (const Jump& jump : jumps) {
      const int from = lineOf[jump.from];
      const int to = lineOf[jump.to];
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
    if (isNew) graph.clusters.push_back(subroutineTitle(program, labels, analyses.routines().all()[routine].entry));
    return entry->second;
  }

  void addNodes() {
    for (int line = 0; line < lineCount(); ++line) {
      const ir::Line& text = program.lines[line];
      if (startsNode[line]) {
        graph.nodes.push_back({.shape = shapeOf(line),
                               .firstLine = text.number,
                               .cluster = clusterOf(text.first),
                               .reachable = isLive(line),
                               .isStart = line == 0});
      }
      Node& node = graph.nodes.back();
      node.lastLine = text.number;
      // A comment that nothing runs through is a heading, which the subroutine's title already shows.
      node.isDrawn = node.shape != Shape::Comment;
      const std::string row = textOfLine(program, text);
      const std::string& label = labels[text.first];
      if (!label.empty() && !row.starts_with(label + ":")) node.rows.push_back(label + ":");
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
    std::map<BlockId, std::vector<BlockId>> returnsFrom;
    for (const Edge& call : flow.edges()) {
      if (call.effect != analysis::StackEffect::Pushes) continue;
      const auto [entry, isNew] = returnsFrom.try_emplace(call.to);
      if (isNew) {
        analysis::Search body(flow);
        body.from(call.to, [&](const Edge& edge) { return edge.keepsStack() && flow.canDropFrame(edge.to); });
        std::ranges::copy_if(body.blocks(), std::back_inserter(entry->second),
                             [&](BlockId id) { return program.blocks[id].terminator.flow == Flow::Return; });
      }
      for (const BlockId exit : entry->second)
        jumps.push_back({exit, program.blocks[call.from].terminator.next, ArrowKind::Return, {}, false});
    }
  }

  void addArrows() {
    std::map<std::tuple<int, int, ArrowKind>, std::size_t> known;
    for (Jump& jump : jumps) {
      const int from = nodeOf[lineOf[jump.from]];
      const int to = nodeOf[lineOf[jump.to]];
      if (to == ir::kNone || (jump.kind == ArrowKind::Fall && from == to)) continue;
      const auto [entry, isNew] = known.try_emplace({from, to, jump.kind}, graph.arrows.size());
      if (isNew) graph.arrows.push_back({from, to, jump.kind, std::move(jump.label), false});
      const bool joinsCode = graph.nodes[from].shape == Shape::Code && graph.nodes[to].shape == Shape::Code;
      graph.arrows[entry->second].isDrawn |= jump.isDrawn && joinsCode;
    }
  }

  const ir::Program& program;
  analysis::Analysis analyses;
  const analysis::ControlFlow& flow;
  std::vector<std::string> labels;
  std::vector<int> lineOf;  // The index of each block's line.
  std::vector<bool> startsNode;
  std::vector<bool> leaves;  // The line starts another program, or calls a part of the ROM that does not come back.
  std::vector<int> nodeOf;
  std::vector<Jump> jumps;
  std::map<analysis::RoutineId, int> clusters;
  Graph graph;
};

}  // namespace

Graph blocksView(const ir::Program& program) {
  return BlocksView(program).make();
}

}  // namespace typein::graph
