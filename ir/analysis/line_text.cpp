#include "ir/analysis/line_text.h"

#include "ir/core/diagnostic.h"
#include "runtime/charset/ascii.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::analysis {

// The NAME of a text that is `NAME:` and nothing else.
static std::string_view labelIn(std::string_view text) {
  text = trimmed(text);
  if (!text.ends_with(':')) return {};
  text.remove_suffix(1);
  const auto isNameCharacter = [](char letter) { return charset::isWordCharacter(letter) || letter == '@'; };
  return std::ranges::all_of(text, isNameCharacter) ? text : std::string_view();
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

LineText::LineText(const ir::Program& program)
    : program(program), lines(program.lines.size()), linesOfBlocks(program.blocks.size(), size()) {
  for (int line = 0; line < size(); ++line) {
    std::fill(linesOfBlocks.begin() + firstBlock(line), linesOfBlocks.begin() + endBlock(line), line);
    readOwnRows(line);
    readRowsAbove(line);
  }
}

void LineText::readOwnRows(int line) {
  const ir::Source& source = program.source;
  const ir::Range range = program.lines[line].range;
  const ir::Position start = ir::locate(source, {range.begin, range.begin + 1});
  if (start.row == 0 || start.row > source.rows.size()) return;
  Line& entry = lines[line];
  entry.firstRow = entry.row = entry.lastRow = static_cast<int>(start.row);
  for (std::size_t at = range.begin; at < std::min<std::size_t>(range.end, source.positions.size()); ++at) {
    const std::uint32_t row = source.positions[at].row;
    if (row <= source.rows.size()) entry.lastRow = std::max(entry.lastRow, static_cast<int>(row));
  }

  const std::string_view row = source.rows[start.row - 1];
  const std::size_t column = std::min<std::size_t>(start.column - 1, row.size());
  byRows = byRows || (column < row.size() && !charset::isDigit(row[column]));
  const ir::Position code = ir::locate(source, program.blocks[firstBlock(line)].range);
  if (code.row != start.row || code.column <= start.column) return;
  const std::string_view before = row.substr(column, code.column - start.column);
  entry.label = labelIn(before.substr(std::min(before.find_first_not_of("0123456789"), before.size())));
}

void LineText::readRowsAbove(int line) {
  Line& entry = lines[line];
  const int previous = line == 0 || lastRow(line - 1) > entry.row ? 0 : lastRow(line - 1);
  for (int row = entry.row - 1; row > previous; --row) {
    const std::string_view text = trimmed(program.source.rows[row - 1]);
    if (text.empty()) {
      entry.followsBlankRow = true;
    } else if (text.starts_with("# ") || text == "#") {
      entry.notes.push_back(ir::printable(trimmed(text.substr(1))));
    } else if (!labelIn(text).empty()) {
      entry.label = labelIn(text);
      entry.firstRow = row;
    } else {
      break;
    }
  }
  std::ranges::reverse(entry.notes);
}

int LineText::lineAt(std::uint32_t offset) const {
  const auto found =
      std::ranges::partition_point(program.lines, [&](const ir::Line& line) { return line.range.end <= offset; });
  return std::min(static_cast<int>(found - program.lines.begin()), size() - 1);
}

ir::BlockId LineText::endBlock(int line) const {
  return line + 1 < size() ? firstBlock(line + 1) : static_cast<ir::BlockId>(program.blocks.size()) - 1;
}

bool LineText::holds(int line, ir::BlockKind kind) const {
  const auto blocks = program.blocks.begin();
  return std::any_of(blocks + firstBlock(line), blocks + endBlock(line),
                     [&](const ir::Block& block) { return block.kind == kind; });
}

int LineText::shownNumber(int line) const {
  return byRows ? static_cast<int>(ir::placeOf(program.source, row(line)).row) : program.lines[line].number;
}

// Only an included file is named.
std::string LineText::inFile(int line) const {
  const std::string file = ir::placeOf(program.source, row(line)).file;
  return byRows && file != program.source.file ? " of " + ir::printable(file) : "";
}

std::string LineText::place(int line) const {
  return fmt::format("{} {}{}", byRows ? "row" : "line", shownNumber(line), inFile(line));
}

std::pair<int, int> LineText::shownSpan(int first, int last) const {
  return {shownNumber(first) - (byRows ? row(first) - firstRow(first) : 0), shownNumber(last)};
}

std::string LineText::span(int first, int last) const {
  const auto [from, to] = shownSpan(first, last);
  if (inFile(first) != inFile(last)) return place(first) + " to " + place(last);
  return from == to ? place(first) : fmt::format("{} {}-{}{}", byRows ? "rows" : "lines", from, to, inFile(first));
}

std::string LineText::text(int line) const {
  std::string text;
  for (int at = std::max(row(line), 1); at <= lastRow(line); ++at)
    text += program.source.rows[at - 1];
  std::ranges::replace(text, '\t', ' ');
  return ir::printable(trimmed(text));
}

std::string LineText::textOf(ir::Range range) const {
  std::string text = ir::writtenText(program.source, range);
  std::ranges::replace(text, '\t', ' ');
  return ir::printable(text);
}

std::string LineText::comment(ir::BlockId block) const {
  const ir::Range range = program.blocks[block].range;
  if (program.blocks[block].kind != ir::BlockKind::Comment || range.end - range.begin < 2) return {};
  return std::string(trimmed(textOf({range.begin + 1, range.end})));
}

}  // namespace typein::analysis
