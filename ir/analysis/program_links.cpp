#include "ir/analysis/program_links.h"

#include "ir/analysis/analysis.h"
#include "ir/analysis/control_flow.h"

namespace typein::analysis {

static void addLinks(const std::vector<ir::Program>& programs, std::size_t from, const DiskUse& use,
                     std::vector<ProgramLinks::Link>& links) {
  const std::size_t known = links.size();
  const bool mayStart = (use.kind == DiskUse::Kind::Run || use.kind == DiskUse::Kind::Load) && use.name != "*";
  for (std::size_t to = 0; to < programs.size() && mayStart; ++to) {
    if (nameMatches(use.name, programs[to].source.name)) links.push_back({from, use, static_cast<int>(to)});
  }
  if (links.size() == known) links.push_back({from, use});
}

ProgramLinks linkPrograms(const std::vector<ir::Program>& programs, std::size_t start) {
  ProgramLinks result{{}, std::vector<bool>(programs.size())};
  for (std::size_t from = 0; from < programs.size(); ++from) {
    const Analysis analyses(programs[from]);
    for (const DiskUse& use : analyses.diskUses()) {
      if (!use.name.empty() && analyses.flow().isLive(use.block)) addLinks(programs, from, use, result.links);
    }
  }
  result.reachable[start] = true;
  for (bool grew = true; grew;) {
    grew = false;
    for (const ProgramLinks::Link& link : result.links) {
      if (link.to == ir::kNone || !result.reachable[link.from] || result.reachable[link.to]) continue;
      result.reachable[link.to] = true;
      grew = true;
    }
  }
  return result;
}

}  // namespace typein::analysis
