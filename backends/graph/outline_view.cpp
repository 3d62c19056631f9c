// A node is a section, and an arrow any way from one into another.
#include "backends/graph/views.h"
#include "ir/core/diagnostic.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace typein::graph {
namespace {

using analysis::Role;
using analysis::Section;

constexpr int kMostSourcesDrawn = 3;
constexpr std::size_t kMostFreeArrows = 10;
constexpr std::size_t kMostAsides = 3;

Node nodeFor(const Subject& subject, const Section& section) {
  Node node{.shape = section.role == Role::Data ? Shape::Data : Shape::Section,
            .title = section.name,
            .extent = extentOf(subject.lines, section.first, section.last),
            .reachable = section.isLive,
            .isStart = section.first == 0,
            .role = section.role};
  const std::string_view role = nameOf(section.role);
  const bool roleIsPlain = role.empty() || role == section.name || section.role == Role::Choice;
  node.remark = node.extent.words + (roleIsPlain ? "" : ", " + std::string(role));
  if (!section.isLive && section.role != Role::Data) node.remark += ", never runs";
  return node;
}

void addArrows(const Subject& subject, const std::vector<Section>& sections, Graph& graph) {
  const analysis::LineText& lines = subject.lines;
  std::vector<int> sectionOf(lines.size() + 1, ir::kNone);
  for (std::size_t id = 0; id < sections.size(); ++id)
    std::fill(&sectionOf[sections[id].first], &sectionOf[sections[id].last + 1], id);

  std::map<std::tuple<int, int, bool>, std::size_t> known;
  for (const analysis::Edge& edge : subject.analyses.flow().edges()) {
    const ir::Terminator& end = subject.program.blocks[edge.from].terminator;
    const int from = sectionOf[lines.lineOf(edge.from)];
    const int to = sectionOf[lines.lineOf(edge.to)];
    const std::optional<ArrowKind> kind = kindOf(edge);
    if (!kind || from == to || to == ir::kNone || (kind == ArrowKind::Error && end.flow != ir::Flow::OnError)) continue;
    if (sections[from].isLive && !subject.analyses.flow().isLive(edge.from)) continue;
    if (!sections[from].isLive && kind == ArrowKind::Fall) continue;
    if (!subject.chooses(edge.from) && !subject.chooses(edge.to)) continue;
    const auto [entry, isNew] = known.try_emplace({from, to, kind == ArrowKind::Gosub}, graph.arrows.size());
    if (isNew) graph.arrows.push_back({from, to, *kind});
    Arrow& arrow = graph.arrows[entry->second];
    if (kind == ArrowKind::Fall) arrow.kind = *kind;
    if (arrow.label.empty())
      arrow.label = choicesOf(end, lines.firstBlock(sections[to].first), lines.endBlock(sections[to].last));
  }
}

// For each section, the arrow by which a reader first comes to it. A call is followed only when no jump is left.
std::vector<int> findSpine(const Graph& graph) {
  std::vector<int> spine(graph.nodes.size(), ir::kNone);
  std::vector<int> found{0};
  const auto follow = [&](int node, const auto& accepts) {
    for (int id = 0; id < std::ssize(graph.arrows); ++id) {
      const Arrow& arrow = graph.arrows[id];
      if (arrow.from != node || std::ranges::count(found, arrow.to) > 0 || !accepts(arrow)) continue;
      spine[arrow.to] = id;
      found.push_back(arrow.to);
    }
  };
  for (std::size_t jumped = 0, called = 0; called < found.size();) {
    if (jumped < found.size())
      follow(found[jumped++], [](const Arrow& arrow) { return arrow.kind != ArrowKind::Gosub; });
    else
      follow(found[called++], [](const Arrow&) { return true; });
  }
  return spine;
}

// The picture is a tree. What runs on, and the way to the main loop, go down the page; other jumps and calls go across.
void placeAlongSpine(Graph& graph) {
  const std::vector<int> spine = findSpine(graph);
  for (int id = 0; id < std::ssize(graph.arrows); ++id) {
    Arrow& arrow = graph.arrows[id];
    const bool runsOn = arrow.kind == ArrowKind::Fall && graph.nodes[arrow.from].role != Role::MainLoop;
    if (spine[arrow.to] == id)
      arrow.placing = runsOn ? Placing::Beside : Placing::After;
    else if (spine[arrow.to] != ir::kNone || arrow.to == 0)
      arrow.placing = Placing::Free;
  }
  auto node = std::ranges::find(graph.nodes, Role::MainLoop, &Node::role) - graph.nodes.begin();
  for (; node < std::ssize(spine) && spine[node] != ir::kNone; node = graph.arrows[spine[node]].from)
    graph.arrows[spine[node]].placing = Placing::Beside;
}

// Every command of a game goes back to the same place, and calls the same subroutines. Such arrows would hide the rest.
void hideArrowsToHubs(Graph& graph) {
  std::vector<int> sources(graph.nodes.size());
  for (const Arrow& arrow : graph.arrows)
    ++sources[arrow.to];
  for (int most = kMostSourcesDrawn; most >= 0; --most) {
    std::size_t drawn = 0;
    for (Arrow& arrow : graph.arrows) {
      arrow.isDrawn = arrow.placing != Placing::Free || sources[arrow.to] <= most;
      drawn += arrow.isDrawn && arrow.placing == Placing::Free ? 1 : 0;
    }
    if (drawn <= kMostFreeArrows) break;
  }
}

void tellOfHiddenArrows(Graph& graph) {
  for (const Arrow& arrow : graph.arrows) {
    if (!arrow.isDrawn)
      graph.nodes[arrow.from].asides.push_back((arrow.kind == ArrowKind::Gosub ? "GOSUB " : "→ ") +
                                               graph.nodes[arrow.to].title);
  }
  for (Node& node : graph.nodes) {
    if (node.asides.size() <= kMostAsides) continue;
    node.asides[kMostAsides - 1] = "and " + std::to_string(node.asides.size() - kMostAsides + 1) + " more";
    node.asides.resize(kMostAsides);
  }
}

}  // namespace

Graph outlineView(const Subject& subject, const std::vector<Section>& sections) {
  Graph graph{"outline", ir::displayName(subject.program.source)};
  if (sections.empty()) return graph;
  for (const Section& section : sections)
    graph.nodes.push_back(nodeFor(subject, section));
  addArrows(subject, sections, graph);
  if (!subject.isWhole()) return excerpt(graph, nodesWithin(graph, subject.first, subject.last));
  placeAlongSpine(graph);
  if (graph.arrows.size() > kMostFreeArrows) hideArrowsToHubs(graph);
  tellOfHiddenArrows(graph);
  return graph;
}

}  // namespace typein::graph
