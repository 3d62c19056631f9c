#include "ir/analysis/program_links.h"

#include "ir/analysis/analysis.h"
#include "ir/analysis/control_flow.h"
#include "runtime/disk/dos33.h"

#include <algorithm>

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

// Empty unless the disk is in DOS 3.3's format, and has that file.
static std::string firstRecordOf(const abi::Disk& given, const std::string& file) {
  std::string whyNot;
  const auto volume = disk::Dos33::open(given.image, whyNot);
  const auto entry = volume ? volume->find(file) : std::nullopt;
  if (!entry) return {};
  std::string text;
  for (const std::uint8_t byte : volume->read(*entry).bytes)
    text += static_cast<char>(byte & 0x7f);
  return text.substr(0, text.find('\r'));
}

// A name that is not in the text has often been read from a file, as Eamon reads the name of each adventure.
static void addLinksThroughFiles(const std::vector<ir::Program>& programs, const std::vector<abi::Disk>& disks,
                                 std::size_t firstOwn, std::vector<ProgramLinks::Link>& links) {
  const std::vector own(links.begin() + static_cast<std::ptrdiff_t>(firstOwn), links.end());
  const auto run = std::ranges::find_if(
      own, [](const ProgramLinks::Link& link) { return link.use.kind == DiskUse::Kind::Run && link.use.name == "*"; });
  for (const ProgramLinks::Link& read : own) {
    if (run == own.end() || read.use.kind != DiskUse::Kind::Read) continue;
    for (const abi::Disk& given : disks) {
      const std::string name = firstRecordOf(given, read.use.name);
      const auto named =
          std::ranges::find_if(programs, [&](const ir::Program& each) { return each.source.name == name; });
      if (!name.empty() && named != programs.end())
        links.push_back({run->from, run->use, static_cast<int>(named - programs.begin()), read.use.name});
    }
  }
}

ProgramLinks linkPrograms(const std::vector<ir::Program>& programs, std::size_t start,
                          const std::vector<abi::Disk>& disks) {
  ProgramLinks result{{}, std::vector<bool>(programs.size())};
  for (std::size_t from = 0; from < programs.size(); ++from) {
    const Analysis analyses(programs[from]);
    const std::size_t firstOwn = result.links.size();
    for (const DiskUse& use : analyses.diskUses()) {
      if (!use.name.empty() && analyses.flow().isLive(use.block)) addLinks(programs, from, use, result.links);
    }
    addLinksThroughFiles(programs, disks, firstOwn, result.links);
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
