#include "ir/lint/silences.h"

#include "runtime/charset/ascii.h"

#include <algorithm>
#include <set>

namespace typein::lint {

static constexpr std::string_view kMarker = "typein-ignore";
static constexpr std::string_view kEveryRule = "*";

// From the rows, since the image is in the machine's own character set.
static std::string lowerCaseText(const ir::Source& source, ir::Range range) {
  const ir::Position place = ir::locate(source, range);
  if (place.row == 0 || place.row > source.rows.size()) return {};
  const std::string& row = source.rows[place.row - 1];
  return charset::lowerCase(row.substr(std::min<std::size_t>(place.column - 1, row.size())));
}

static std::vector<std::string> rulesNamed(std::string_view text) {
  std::vector<std::string> rules;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"), text.size());
    if (length > 0) rules.emplace_back(text.substr(0, length));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  if (rules.empty()) rules.emplace_back(kEveryRule);
  return rules;
}

void dropSilenced(const ir::Program& program, std::vector<Finding>& findings) {
  if (findings.empty()) return;
  std::set<std::pair<int, std::string>> silenced;
  for (std::size_t id = 0; id < program.blocks.size(); ++id) {
    const ir::Block& block = program.blocks[id];
    if (block.kind != ir::BlockKind::Comment) continue;
    const std::string text = lowerCaseText(program.source, block.range);
    const std::size_t marker = text.find(kMarker);
    if (marker == std::string::npos) continue;
    for (const std::string& rule : rulesNamed(std::string_view(text).substr(marker + kMarker.size()))) {
      silenced.emplace(block.line, rule);
      if (block.startsLine) silenced.emplace(program.blocks[id + 1].line, rule);
    }
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return silenced.contains({finding.line, finding.rule}) ||
           silenced.contains({finding.line, std::string(kEveryRule)});
  });
}

}  // namespace typein::lint
