// Labels are Graphviz's HTML-like kind, which keeps the rows of a node apart.
#include "backends/graph/graph.h"
#include "backends/graph/levels.h"
#include "backends/graph/style.h"

#include <fmt/core.h>
#include <set>

namespace typein::graph {

static std::string escapedForDot(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    // Graphviz expands \N and its like even here, after it has decoded the entities.
    if (letter == '\\') result += "&#92;";
    const bool isSpecial = std::string_view("&<>\"'\\[]").find(letter) != std::string_view::npos;
    result += isSpecial ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return result;
}

static std::string labelOf(const Node& node) {
  std::string label;
  for (const std::string& row : titleRows(node))
    label += fmt::format("<b>{}</b><br/>", escapedForDot(row));
  for (const std::string& row : rowsToDraw(node))
    label += escapedForDot(row) + "<br align=\"left\"/>";
  if (!node.remark.empty()) label += fmt::format("<i>{}</i><br/>", escapedForDot(node.remark));
  for (const std::string& aside : node.asides)
    label += fmt::format(R"(<font point-size="9" color="#555555">{}</font><br/>)", escapedForDot(aside));
  return label.empty() ? " " : label;
}

static std::string nodeText(const Graph& graph, std::size_t id) {
  const Node& node = graph.nodes[id];
  const bool isPaper = node.shape == Shape::Data || node.shape == Shape::File;
  const bool isGrey = !node.reachable && !isPaper;
  const std::string_view stub = R"(, style="rounded,filled,dashed", fontname="Helvetica")";
  return fmt::format("  n{} [label=<{}>, fillcolor=\"{}\"{}{}{}];\n", id, labelOf(node), fillOf(node),
                     isPaper ? ", shape=note, style=filled" : "", node.shape == Shape::Stub ? stub : "",
                     isGrey ? R"(, color="#999999", fontcolor="#666666")" : "");
}

static std::string arrowText(const Graph& graph, const Arrow& arrow) {
  constexpr std::string_view kStrokes[] = {"solid", "dashed", "dotted", "bold"};
  const ArrowStyle& style = styleOf(arrow.kind);
  std::string attributes =
      fmt::format("color=\"{}\", style={}", style.colour, kStrokes[static_cast<int>(style.stroke)]);
  if (!arrow.label.empty())
    attributes += fmt::format(", label=<{}>, fontcolor=\"{}\"", escapedForDot(arrow.label), style.colour);
  // The text should read downwards, whatever jumps back.
  if (graph.view == "blocks" && arrow.kind == ArrowKind::Fall) attributes += ", weight=20";
  if (arrow.placing == Placing::Free) attributes += ", constraint=false";
  std::string text = fmt::format("  n{} -> n{} [{}];\n", arrow.from, arrow.to, attributes);
  if (arrow.placing != Placing::Beside) return text;
  return text + fmt::format("  {{rank=same; n{}; n{}}}\n", arrow.from, arrow.to);
}

static std::string headingOf(const Graph& graph) {
  std::set<ArrowKind> kinds;
  for (const Arrow& arrow : graph.arrows) {
    if (arrow.isDrawn) kinds.insert(arrow.kind);
  }
  std::string key;
  for (const ArrowKind kind : kinds) {
    const ArrowStyle& style = styleOf(kind);
    const bool isBroken = style.stroke == Stroke::Dashed || style.stroke == Stroke::Dotted;
    key += fmt::format("<font color=\"{}\">  {} {}  </font>", style.colour, isBroken ? "⇢" : "→", style.meaning);
  }
  return fmt::format("<b>{} </b><br/>{}<br/> ", escapedForDot(graph.title), key);
}

static std::string_view effortFor(const Graph& graph) {
  const int points = countLayoutPoints(graph);
  if (points > kMostPointsWithCurves) return ", nslimit=0.05, mclimit=0.1, splines=line";
  return points > kMostPointsAtBest ? ", nslimit=1, mclimit=0.3" : "";
}

std::string toDot(const Graph& graph, Heading heading) {
  const bool isOutline = graph.view == "outline";
  const bool isBlocks = graph.view == "blocks";
  std::string text = fmt::format("digraph {} {{\n", graph.view);
  if (heading == Heading::WithKey) text += fmt::format("  graph [label=<{}>, labelloc=t];\n", headingOf(graph));
  text +=
      fmt::format("  graph [fontname=\"Helvetica\", rankdir={}, nodesep={}, ranksep={}{}];\n", isBlocks ? "TB" : "LR",
                  isOutline ? 0.18 : 0.25, isBlocks || isOutline ? 0.3 : 0.8, effortFor(graph));
  text += fmt::format("  node [shape=box, style=\"rounded,filled\", fontname=\"{}\", fontsize={}, height=0.25];\n",
                      isOutline ? "Helvetica" : "Courier", isOutline ? 11 : 10);
  text += "  edge [fontname=\"Helvetica\", fontsize=9, arrowsize=0.7];\n";
  std::vector<std::string> members(graph.clusters.size());
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (node.isDrawn) (node.cluster == ir::kNone ? text : members[node.cluster]) += nodeText(graph, id);
  }
  for (std::size_t id = 0; id < members.size(); ++id) {
    text += fmt::format("  subgraph cluster{} {{\n  label=<<b>{}</b>>; labeljust=l; fontsize=11;\n", id,
                        escapedForDot(graph.clusters[id]));
    text += "  style=\"rounded,filled\"; color=\"#0072b2\"; fillcolor=\"#eaf3fa\";\n" + members[id] + "  }\n";
  }
  for (const Arrow& arrow : graph.arrows) {
    if (arrow.isDrawn) text += arrowText(graph, arrow);
  }
  return text + "}\n";
}

}  // namespace typein::graph
