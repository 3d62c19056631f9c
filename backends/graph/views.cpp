// What the views share.
#include "backends/graph/views.h"

#include "ir/core/diagnostic.h"
#include "ir/core/input_error.h"

#include <fmt/core.h>
#include <tuple>

namespace typein::graph {

using analysis::EdgeKind;

static constexpr std::size_t kMostArrows = 100'000;

Extent extentOf(const analysis::LineText& lines, int first, int last) {
  Extent extent{first, last, lines.program.lines[first].number, lines.program.lines[last].number};
  if (lines.goesByRows()) std::tie(extent.firstRow, extent.lastRow) = lines.shownSpan(first, last);
  extent.words = lines.span(first, last);
  return extent;
}

std::optional<ArrowKind> kindOf(const analysis::Edge& edge) {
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

std::string choicesOf(const ir::Terminator& end, ir::BlockId begin, ir::BlockId limit) {
  if (end.flow != ir::Flow::On && end.flow != ir::Flow::OnGosub) return {};
  const auto leadsThere = [&](std::size_t index) {
    return index < end.targets.size() && end.targets[index].block >= begin && end.targets[index].block < limit;
  };
  std::string choices;
  for (std::size_t index = 0; index < end.targets.size(); ++index) {
    if (!leadsThere(index)) continue;
    choices += fmt::format("{}{}", choices.empty() ? "" : ",", index + 1);
    if (!leadsThere(index + 1) || !leadsThere(index + 2)) continue;
    while (leadsThere(index + 1))
      ++index;
    choices += fmt::format("-{}", index + 1);
  }
  return choices;
}

std::string subroutineTitle(const Subject& subject, ir::BlockId entry) {
  const analysis::LineText& lines = subject.lines;
  const int line = lines.lineOf(entry);
  if (line == lines.size()) return "the end";
  const analysis::Title title = titleOf(subject.analyses, lines, analysis::startOfHeading(lines, line), line);
  if (title.from == analysis::Title::From::Label) return title.text;
  const std::string place = lines.goesByRows() ? "at " + lines.place(line) : std::to_string(lines.shownNumber(line));
  return "subroutine " + place + (title.isAuthors() ? ": " + title.text : "");
}

void checkArrowCount(const Graph& graph) {
  if (graph.arrows.size() > kMostArrows) refuseAsTooBig(graph, fmt::format("has over {} arrows", kMostArrows));
}

void refuseAsTooBig(const Graph& graph, std::string_view why) {
  throw ir::InputError(fmt::format("{}: error: the {} view {}; try --view outline or --format html, or choose a part "
                                   "with --lines A-B",
                                   graph.title, graph.view, why));
}

}  // namespace typein::graph
