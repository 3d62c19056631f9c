// A node is a program or a file, and an arrow goes from a program to what it starts, reads or writes.
#include "backends/graph/views.h"
#include "ir/analysis/program_links.h"
#include "ir/core/diagnostic.h"

#include <fmt/core.h>
#include <map>
#include <tuple>

namespace typein::graph {

using Kind = analysis::DiskUse::Kind;
using Link = analysis::ProgramLinks::Link;

static ArrowKind kindOf(Kind use) {
  switch (use) {
  case Kind::Run:
    return ArrowKind::Run;
  case Kind::Load:
  case Kind::Read:
    return ArrowKind::Read;
  case Kind::Write:
    return ArrowKind::Write;
  default:
    return ArrowKind::Use;
  }
}

static Node nodeForName(const Link& link) {
  const bool isUnknown = link.use.name == "*";
  const bool isProgram = link.use.kind == Kind::Run;
  return {.shape = isProgram ? Shape::Program : Shape::File,
          .title = isUnknown ? "?" : ir::printable(link.use.name),
          .remark = isUnknown   ? "named at run time"
                    : isProgram ? "not on this disk"
                                : ""};
}

Graph programsView(const std::vector<ir::Program>& programs, std::size_t start, const std::vector<abi::Disk>& disks,
                   const Subject* part) {
  const analysis::ProgramLinks found = analysis::linkPrograms(programs, start, disks);
  Graph graph{"programs", ir::printable(programs[start].source.file)};
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const ir::Source& source = programs[index].source;
    graph.nodes.push_back({.shape = Shape::Program,
                           .title = ir::printable(source.name.empty() ? source.file : source.name),
                           .remark = fmt::format("{} lines{}", programs[index].lines.size(),
                                                 index == start           ? ", runs first"
                                                 : found.reachable[index] ? ""
                                                                          : ", only if the user runs it"),
                           .reachable = found.reachable[index],
                           .isStart = index == start});
  }

  // Two programs that name a file at run time need not mean the same one, so each has its own.
  std::map<std::tuple<std::string, bool, std::size_t>, int> named;
  std::map<std::pair<int, int>, std::map<ArrowKind, std::string>> uses;
  for (const Link& link : found.links) {
    if (part != nullptr && link.from == start && !part->chooses(link.use.block)) continue;
    const std::size_t owner = link.use.name == "*" ? link.from : programs.size();
    int other = link.to;
    if (other == ir::kNone) {
      const auto [entry, isNew] =
          named.try_emplace({link.use.name, link.use.kind == Kind::Run, owner}, graph.nodes.size());
      if (isNew) graph.nodes.push_back(nodeForName(link));
      other = entry->second;
    }
    const ArrowKind kind = link.to == ir::kNone ? kindOf(link.use.kind) : ArrowKind::Run;
    uses[{static_cast<int>(link.from), other}].emplace(
        kind, link.namedIn.empty() ? "" : "named in " + ir::printable(link.namedIn));
  }
  for (auto& [ends, kinds] : uses) {
    if (kinds.size() > 1) kinds.erase(ArrowKind::Use);
    for (const auto& [kind, label] : kinds)
      graph.arrows.push_back({ends.first, ends.second, kind, label});
  }
  if (part == nullptr) return graph;
  std::vector<bool> isChosen(graph.nodes.size());
  isChosen[start] = true;
  return excerpt(graph, isChosen);
}

}  // namespace typein::graph
