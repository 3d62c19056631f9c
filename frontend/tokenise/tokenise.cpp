#include "frontend/tokenise/tokenise.h"

#include "frontend/tokenise/image.h"
#include "frontend/tokenise/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace typein::frontend {
namespace {

constexpr std::size_t kMostBytesRead = 1 << 18;  // Lines that are replaced later count too.

struct EncodedLine {
  std::uint32_t number = 0;
  ir::Position position;
  Code code;

  void remark(std::string rule, std::string message) {
    code.remarks.push_back({std::move(rule), std::move(message), position});
  }
};

void checkNumber(ir::Dialect dialect, const Listing& listing, const TextLine& line) {
  const Language& language = languageOf(dialect);
  const bool typeable = *line.number >= language.firstLine && *line.number <= language.lastLine;
  const bool storable = *line.number <= (language.linksLines ? 0xffffU : 0x3fffU);
  if (listing.directives.asWritten ? storable : typeable) return;
  refuse(listing.file, line.position,
         fmt::format("the {} numbers its lines from {} to {}", ir::traitsOf(dialect).machine, language.firstLine,
                     language.lastLine));
}

EncodedLine encodeLine(ir::Dialect dialect, const Listing& listing, const TextLine& line, Spelling spelling) {
  const Language& language = languageOf(dialect);
  checkNumber(dialect, listing, line);
  EncodedLine encoded{*line.number, line.position, language.encode(line.text, spelling)};
  const Bytes& bytes = encoded.code.bytes;
  if (const auto end = std::ranges::find(bytes, language.endOfLine); end != bytes.end() && language.linksLines)
    refuse(listing.file, encoded.code.positions[end - bytes.begin()], "a line cannot hold a zero byte; use CHR$(0)");

  const std::size_t keystrokes = std::to_string(*line.number).size() + encoded.code.keystrokes;
  if (language.longestTyped != 0 && keystrokes > language.longestTyped)
    encoded.remark("line-too-long",
                   fmt::format("line {} takes at least {} keys to type, and the {} takes only {} in a line",
                               *line.number, keystrokes, ir::traitsOf(dialect).machine, language.longestTyped));
  return encoded;
}

// As on the machine, lines are sorted, a repeated number replaces its line, and a bare number deletes it.
std::vector<EncodedLine> inOrderOfNumber(std::vector<EncodedLine> typed) {
  std::map<std::uint32_t, EncodedLine> program;
  std::uint32_t previous = 0;
  for (EncodedLine& line : typed) {
    const std::uint32_t number = line.number;
    if (line.code.bytes.empty()) {
      program.erase(number);
      continue;
    }
    if (const auto earlier = program.find(number); earlier != program.end())
      line.remark("line-order", fmt::format("line {} is given twice; this replaces the one in row {}", number,
                                            earlier->second.position.row));
    else if (number < previous)
      line.remark("line-order", fmt::format("line {} is written after line {}, but runs before it", number, previous));
    previous = number;
    program.insert_or_assign(number, std::move(line));
  }
  std::vector<EncodedLine> sorted;
  sorted.reserve(program.size());
  for (auto& [number, line] : program)
    sorted.push_back(std::move(line));
  return sorted;
}

// With labels the lines stay in the order of the file, where a jump may fail to find one that is out of order.
void remarkOnOrder(std::vector<EncodedLine>& lines) {
  std::erase_if(lines, [](const EncodedLine& line) { return line.code.bytes.empty(); });
  for (std::size_t i = 1; i < lines.size(); ++i)
    if (lines[i].number <= lines[i - 1].number)
      lines[i].remark("line-order", fmt::format("line {} follows line {}, so a jump may not find it", lines[i].number,
                                                lines[i - 1].number));
}

// The bytes that came from the text at the position, or else the last one before it.
ir::Range rangeOf(ir::Position wanted, const std::vector<ir::Position>& positions, std::size_t from) {
  ir::Range before{static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(from + 1)};
  ir::Range inside;
  for (auto at = static_cast<std::uint32_t>(from); at < positions.size(); ++at) {
    const ir::Position& position = positions[at];
    if (position.row != wanted.row || position.column >= wanted.column + wanted.width) continue;
    if (position.column < wanted.column)
      before = {at, at + 1};
    else
      inside = {inside.end == 0 ? at : inside.begin, at + 1};
  }
  return inside.end == 0 ? before : inside;
}

void appendLine(const Language& language, const EncodedLine& line, ir::Source& source) {
  const std::size_t begin = source.image.size();
  const auto low = static_cast<std::uint8_t>(line.number);
  const auto high = static_cast<std::uint8_t>(line.number >> 8);
  const Bytes head = language.linksLines ? Bytes{1, 1, low, high} : Bytes{high, low};
  source.image.insert(source.image.end(), head.begin(), head.end());
  source.positions.resize(source.image.size(), line.position);
  source.image.insert(source.image.end(), line.code.bytes.begin(), line.code.bytes.end());
  source.positions.insert(source.positions.end(), line.code.positions.begin(), line.code.positions.end());
  const ir::Position last = source.positions.back();
  source.image.push_back(language.endOfLine);
  source.positions.push_back({last.row, last.column + last.width, 0});
  for (const TextRemark& remark : line.code.remarks)
    source.remarks.push_back({remark.rule, remark.message, rangeOf(remark.position, source.positions, begin)});
}

// The lines may have been edited since the system variables were listed.
void correctZx80Pointers(std::size_t linesEnd, Bytes& image) {
  const std::size_t address = ir::traitsOf(ir::Dialect::Zx80).imageAddress;
  if (wordAt(image, kZx80EndPointer) == address + image.size()) return;
  setWord(image, kZx80VariablesPointer, address + linesEnd);
  setWord(image, kZx80EndPointer, address + image.size());
}

void assemble(ir::Dialect dialect, const std::vector<EncodedLine>& lines, const Directives& directives,
              ir::Source& source) {
  const Language& language = languageOf(dialect);
  const std::size_t headerSize = freshHeader(dialect, 0, 0).size();
  source.image.resize(headerSize);
  source.positions.resize(headerSize);
  for (const EncodedLine& line : lines)
    appendLine(language, line, source);

  const std::size_t linesEnd = source.image.size();
  const Bytes trailer = directives.after.value_or(freshTrailer(dialect));
  const Bytes header = directives.before.value_or(freshHeader(dialect, linesEnd - headerSize, trailer.size()));
  if (header.size() != headerSize) refuse(source.file, fmt::format("#before must give {} bytes", headerSize));
  if (trailer.size() < freshTrailer(dialect).size() || !isEndOfProgram(language, trailer))
    refuse(source.file, "#after must begin with the bytes that end a program");
  std::ranges::copy(header, source.image.begin());
  source.image.insert(source.image.end(), trailer.begin(), trailer.end());
  source.positions.resize(source.image.size());
  if (language.linksLines) return;
  correctZx80Pointers(linesEnd, source.image);
  const StoredLines stored = splitImage(dialect, source.image);
  if (stored.cutShort) refuse(source.file, "a NEWLINE inside a line makes the ZX80 lose the end of the program");
}

}  // namespace

ir::Source tokenise(ir::Dialect dialect, Listing listing) {
  const Language& language = languageOf(dialect);
  const Spelling spelling = language.spellingOf != nullptr ? language.spellingOf(listing.lines) : Spelling();
  const bool labelled = !listing.directives.asWritten && usesLabels(language, listing.lines);
  const bool unnumbered = std::ranges::any_of(listing.lines, [](const TextLine& line) { return !line.number; });
  std::multimap<std::uint32_t, TextRemark> labelRemarks;
  if (labelled || unnumbered) {
    for (TextRemark& remark : resolveLabels(language, listing))
      labelRemarks.emplace(remark.position.row, std::move(remark));
  }

  std::vector<EncodedLine> lines;
  std::size_t bytesRead = 0;
  for (const TextLine& line : listing.lines) {
    lines.push_back(encodeLine(dialect, listing, line, spelling));
    for (auto [remark, end] = labelRemarks.equal_range(line.position.row); remark != end; ++remark)
      lines.back().code.remarks.push_back(remark->second);
    bytesRead += lines.back().code.bytes.size();
    if (bytesRead > kMostBytesRead)
      refuse(listing.file, fmt::format("the program is too big for the {}", ir::traitsOf(dialect).machine));
  }
  if (unnumbered)
    remarkOnOrder(lines);
  else if (!listing.directives.asWritten)
    lines = inOrderOfNumber(std::move(lines));
  if (lines.empty()) refuse(listing.file, "no program lines are left: a number alone in a row deletes its line");

  ir::Source source{.file = listing.file, .rows = std::move(listing.rows)};
  assemble(dialect, lines, listing.directives, source);
  checkLimits(dialect, source);
  if (language.linksLines) relink(dialect, source.image);
  return source;
}

}  // namespace typein::frontend
