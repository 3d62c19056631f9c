#include "backends/graph/graph.h"
#include "backends/graph/style.h"

#include <cctype>
#include <fmt/core.h>
#include <map>

namespace typein::graph {

// Mermaid reads HTML, Markdown, formulas, icons and directives in a label, so all but the plainest signs are codes.
static std::string escapedForMermaid(std::string_view text) {
  std::string result;
  for (const unsigned char letter : text) {
    const bool isPlain = letter >= 0x80 || std::isalnum(letter) != 0 ||
                         std::string_view(" ,=()/?").find(letter) != std::string_view::npos;
    result += isPlain ? std::string(1, letter) : fmt::format("#{};", static_cast<int>(letter));
  }
  return result;
}

static std::string nodeText(const Node& node, std::size_t id) {
  std::vector<std::string> rows = rowsToDraw(node);
  if (!node.title.empty()) rows.insert(rows.begin(), node.title);
  if (!node.remark.empty()) rows.push_back("(" + node.remark + ")");
  rows.insert(rows.end(), node.asides.begin(), node.asides.end());
  std::string label;
  for (const std::string& row : rows)
    label += (label.empty() ? "" : "<br/>") + escapedForMermaid(row);
  return fmt::format("  n{0}[\"{1} \"]\n  style n{0} fill:{2},color:{3},text-align:left\n", id, label, fillOf(node),
                     node.reachable ? "#000000" : "#666666");
}

// Mermaid has no key, so each arrow says what it is.
static std::string arrowText(const Arrow& arrow) {
  const ArrowStyle& style = styleOf(arrow.kind);
  const std::string_view line = style.stroke == Stroke::Solid ? "-->" : style.stroke == Stroke::Bold ? "==>" : "-.->";
  if (arrow.kind == ArrowKind::Fall) return fmt::format("  n{} {} n{}\n", arrow.from, line, arrow.to);
  const std::string label = fmt::format("{}{}{}", style.meaning, arrow.label.empty() ? "" : " ", arrow.label);
  return fmt::format("  n{} {}|\"{}\"| n{}\n", arrow.from, line, escapedForMermaid(label), arrow.to);
}

std::string toMermaid(const Graph& graph) {
  std::string text = fmt::format("flowchart {}\n", graph.view == "blocks" ? "TD" : "LR");
  std::vector<std::string> members(graph.clusters.size());
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (node.isDrawn) (node.cluster == ir::kNone ? text : members[node.cluster]) += nodeText(node, id);
  }
  for (std::size_t id = 0; id < members.size(); ++id)
    text += fmt::format("  subgraph s{}[\"{}\"]\n{}  end\n", id, escapedForMermaid(graph.clusters[id]), members[id]);

  std::map<ArrowKind, std::string> numbersByKind;
  int count = 0;
  for (const Arrow& arrow : graph.arrows) {
    if (!arrow.isDrawn) continue;
    text += arrowText(arrow);
    std::string& numbers = numbersByKind[arrow.kind];
    numbers += (numbers.empty() ? "" : ",") + std::to_string(count++);
  }
  for (const auto& [kind, numbers] : numbersByKind)
    text += fmt::format("  linkStyle {} stroke:{}\n", numbers, styleOf(kind).colour);
  return text;
}

}  // namespace typein::graph
