#include "backends/graph/names.h"

#include "ir/core/diagnostic.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::graph {

static constexpr std::size_t kLongestComment = 32;
static constexpr std::string_view kOrnaments = " \t*-=#+/:.<>_'\"";

static std::string trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return ir::printable(text.substr(0, text.find_last_not_of(unwanted) + 1));
}

static std::string textOf(const ir::Source& source, ir::Range range) {
  const ir::Position place = ir::locate(source, range);
  if (place.row == 0 || place.row > source.rows.size()) return {};
  const std::string& row = source.rows[place.row - 1];
  return row.substr(std::min<std::size_t>(place.column - 1, row.size()), place.width);
}

std::string textOfLine(const ir::Program& program, const ir::Line& line) {
  const ir::Source& source = program.source;
  std::string text;
  std::uint32_t lastRow = 0;
  for (std::uint32_t at = line.range.begin; at < std::min<std::size_t>(line.range.end, source.positions.size()); ++at) {
    const std::uint32_t row = source.positions[at].row;
    if (row <= lastRow || row > source.rows.size()) continue;
    lastRow = row;
    text += source.rows[row - 1];
  }
  std::ranges::replace(text, '\t', ' ');
  return trimmed(text, " ");
}

std::vector<std::string> findLabels(const ir::Program& program) {
  std::vector<std::string> labels(program.blocks.size());
  for (const ir::Block& block : program.blocks) {
    for (const ir::Target& target : block.terminator.targets) {
      if (target.block == ir::kNone || std::isdigit(program.source.image[target.range.begin]) == 0) continue;
      const std::string text = trimmed(textOf(program.source, target.range), " ");
      const bool isWord = !text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0;
      if (isWord && text.find(' ') == std::string::npos) labels[target.block] = text;
    }
  }
  return labels;
}

static std::string commentOf(const ir::Program& program, const ir::Block& block) {
  if (block.kind != ir::BlockKind::Comment || block.range.end - block.range.begin < 2) return {};
  const std::string text = trimmed(textOf(program.source, {block.range.begin + 1, block.range.end}), kOrnaments);
  return text.size() > kLongestComment ? ir::printable(text.substr(0, kLongestComment)) + "..." : text;
}

std::string subroutineTitle(const ir::Program& program, const std::vector<std::string>& labels, ir::BlockId entry) {
  if (!labels[entry].empty()) return labels[entry];
  const auto isRemark = [&](ir::BlockId id) {
    return id >= 0 && program.blocks[id].startsLine && program.blocks[id].kind == ir::BlockKind::Comment;
  };
  std::string comment;
  for (ir::BlockId id = entry; comment.empty() && isRemark(id); ++id)
    comment = commentOf(program, program.blocks[id]);
  for (ir::BlockId id = entry - 1; comment.empty() && isRemark(id); --id)
    comment = commentOf(program, program.blocks[id]);
  return fmt::format("subroutine {}{}{}", program.blocks[entry].line, comment.empty() ? "" : ": ", comment);
}

}  // namespace typein::graph
