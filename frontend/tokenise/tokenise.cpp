#include "frontend/tokenise/tokenise.h"

#include "frontend/tokenise/aliases.h"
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

bool hasGoodNumber(ir::Dialect dialect, Listing& listing, const TextLine& line) {
  const Language& language = languageOf(dialect);
  const bool typeable = *line.number >= language.firstLine && *line.number <= language.lastLine;
  const bool storable = *line.number <= (language.linksLines ? 0xffffU : 0x3fffU);
  if (listing.directives.asWritten ? storable : typeable) return true;
  listing.fail(line.position, fmt::format("the {} numbers its lines from {} to {}", ir::traitsOf(dialect).machine,
                                          language.firstLine, language.lastLine));
  return false;
}

Spelling spellingOfListing(const Tokeniser& tokeniser, const Listing& listing) {
  Spelling spelling = tokeniser.spellingOf != nullptr ? tokeniser.spellingOf(listing.lines) : Spelling();
  const Tool tool = listing.directives.tool;
  spelling.singleQuotes = tool == Tool::Vs64 || (tool == Tool::Unknown && spelling.codeIgnoresCase);
  spelling.codeIgnoresCase = spelling.codeIgnoresCase || (!listing.directives.asWritten && usesAliases(listing.lines));
  spelling.hexIsNumber = spelling.hexIsNumber || tool == Tool::C64Studio;
  return spelling;
}

Spelling withLetters(Spelling spelling, Letters letters) {
  if (letters == Letters::AsFound) return spelling;
  spelling.capitalsAreShifted = letters != Letters::OneCase;
  spelling.codeIgnoresCase = true;
  spelling.shiftsOnlyInStrings = letters == Letters::TwoCasesInStrings;
  return spelling;
}

// A line that cannot be stored stays as a REM, so that the jumps to it are not blamed too.
void failLine(const Language& language, EncodedLine& line, ir::Position where, std::string why, Listing& listing) {
  listing.fail(where, std::move(why));
  line.code = {};
  line.code.add(language.comment, line.position);
}

EncodedLine encodeLine(ir::Dialect dialect, Listing& listing, const TextLine& line, Spelling spelling) {
  const Language& language = languageOf(dialect);
  EncodedLine encoded{*line.number, line.position,
                      tokeniserOf(dialect).encode(line.text, withLetters(spelling, line.style.letters))};
  const Bytes& bytes = encoded.code.bytes;
  if (const auto end = std::ranges::find(bytes, language.endOfLine); end != bytes.end() && language.linksLines)
    failLine(language, encoded, encoded.code.positions[end - bytes.begin()],
             "a line cannot hold a zero byte; use CHR$(0)", listing);
  if (const std::optional<std::string> problem = problemOfLine(dialect, *line.number, bytes))
    failLine(language, encoded, line.position, *problem, listing);

  const std::size_t keystrokes = std::to_string(*line.number).size() + encoded.code.keystrokes;
  if (language.longestTyped != 0 && keystrokes > language.longestTyped)
    encoded.remark("line-too-long",
                   fmt::format("line {} takes at least {} keys to type, and the {} takes only {} in a line",
                               *line.number, keystrokes, ir::traitsOf(dialect).machine, language.longestTyped));
  return encoded;
}

std::vector<EncodedLine> encodeLines(ir::Dialect dialect, Listing& listing, const Reading& reading) {
  std::multimap<std::uint32_t, const Mention*> unknownTargets;
  for (const Mention& mention : reading.mentions)
    if (mention.kind == Mention::Kind::UnknownTarget) unknownTargets.emplace(mention.position.row, &mention);

  std::vector<EncodedLine> lines;
  std::size_t bytesRead = 0;
  for (const TextLine& line : listing.lines) {
    if (!hasGoodNumber(dialect, listing, line)) continue;
    Code& code = lines.emplace_back(encodeLine(dialect, listing, line, reading.spelling)).code;
    for (auto [target, end] = unknownTargets.equal_range(line.position.row); target != end; ++target)
      code.remarks.push_back(
          {"undefined-line", fmt::format("there is no label {}", target->second->name), target->second->position});
    bytesRead += code.bytes.size();
    if (bytesRead <= kMostBytesRead) continue;
    listing.fail({}, fmt::format("the program is too big for the {}", ir::traitsOf(dialect).machine));
    return {};
  }
  return lines;
}

std::string describeRow(const ir::Source& source, std::uint32_t row, std::uint32_t seenFrom) {
  const ir::RowPlace place = ir::placeOf(source, row);
  if (place.file == ir::placeOf(source, seenFrom).file) return fmt::format("row {}", place.row);
  return fmt::format("row {} of {}", place.row, place.file);
}

// As on the machine, lines are sorted, a repeated number replaces its line, and a bare number deletes it.
std::vector<EncodedLine> inOrderOfNumber(std::vector<EncodedLine> typed, const ir::Source& source) {
  std::map<std::uint32_t, EncodedLine> program;
  std::uint32_t previous = 0;
  for (EncodedLine& line : typed) {
    const std::uint32_t number = line.number;
    if (line.code.bytes.empty()) {
      program.erase(number);
      continue;
    }
    if (const auto earlier = program.find(number); earlier != program.end())
      line.remark("line-order", fmt::format("line {} is given twice; this replaces the one in {}", number,
                                            describeRow(source, earlier->second.position.row, line.position.row)));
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
  const Bytes head = headOfLine(language, line.number);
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

// Lines past the end of memory are left out, so that what remains is a program.
void keepWhatFits(ir::Dialect dialect, std::vector<EncodedLine>& lines, Listing& listing) {
  const std::size_t overhead = languageOf(dialect).linksLines ? 5 : 3;  // Any link, the number and the end.
  std::size_t size = freshHeader(dialect, 0, 0).size();
  std::size_t fitting = 0;
  for (const EncodedLine& line : lines) {
    size += overhead + line.code.bytes.size();
    fitting += size < roomForProgram(dialect);
  }
  const std::size_t trailerSize = listing.directives.after.value_or(freshTrailer(dialect)).size();
  const std::optional<std::string> problem = problemOfSize(dialect, size, size + trailerSize);
  if (!problem) return;
  listing.fail({}, *problem);
  listing.directives.after.reset();
  lines.resize(fitting);
}

void checkByteDirectives(ir::Dialect dialect, Listing& listing) {
  Directives& directives = listing.directives;
  const std::size_t headerSize = freshHeader(dialect, 0, 0).size();
  if (directives.before && directives.before->size() != headerSize) {
    listing.fail({}, fmt::format("#before must give {} bytes", headerSize));
    directives.before.reset();
  }
  const std::optional<Bytes>& after = directives.after;
  if (after && (after->size() < freshTrailer(dialect).size() || !isEndOfProgram(languageOf(dialect), *after))) {
    listing.fail({}, "#after must begin with the bytes that end a program");
    directives.after.reset();
  }
}

void assemble(ir::Dialect dialect, const std::vector<EncodedLine>& lines, Listing& listing) {
  const Language& language = languageOf(dialect);
  ir::Source& source = listing.source;
  const std::size_t headerSize = freshHeader(dialect, 0, 0).size();
  source.image.resize(headerSize);
  source.positions.resize(headerSize);
  for (const EncodedLine& line : lines)
    appendLine(language, line, source);

  const std::size_t linesEnd = source.image.size();
  const Bytes trailer = listing.directives.after.value_or(freshTrailer(dialect));
  const Bytes header = listing.directives.before.value_or(freshHeader(dialect, linesEnd - headerSize, trailer.size()));
  std::ranges::copy(header, source.image.begin());
  source.image.insert(source.image.end(), trailer.begin(), trailer.end());
  source.positions.resize(source.image.size());
  mendPointers(dialect, linesEnd, source.image);
  if (!language.linksLines && splitImage(dialect, source.image).cutShort)
    listing.fail({}, "a NEWLINE inside a line makes the ZX80 lose the end of the program");
}

}  // namespace

Reading read(ir::Dialect dialect, Listing listing) {
  const Language& language = languageOf(dialect);
  Reading reading{.dialect = dialect, .spelling = spellingOfListing(tokeniserOf(dialect), listing)};
  const bool asWritten = listing.directives.asWritten;
  const bool unnumbered = std::ranges::any_of(listing.lines, [](const TextLine& line) { return !line.number; });
  if (unnumbered || (!asWritten && usesLabels(language, listing.lines)))
    reading.mentions = resolveLabels(language, listing);
  if (!asWritten && language.linksLines) resolveAliases(listing, reading.mentions);

  std::vector<EncodedLine> lines = encodeLines(dialect, listing, reading);
  const bool anyWasRead = !lines.empty();
  if (unnumbered)
    remarkOnOrder(lines);
  else if (!asWritten)
    lines = inOrderOfNumber(std::move(lines), listing.source);
  if (lines.empty() && anyWasRead)
    listing.fail({}, "no program lines are left: a number alone in a row deletes its line");

  checkByteDirectives(dialect, listing);
  keepWhatFits(dialect, lines, listing);
  assemble(dialect, lines, listing);
  reading.source = std::move(listing.source);
  reading.lines = std::move(listing.lines);
  reading.messages = std::move(listing.messages);
  reading.wasWrapped = listing.wasWrapped;
  reading.hasOtherListings = listing.hasOtherListings;
  return reading;
}

ir::Source tokenise(ir::Dialect dialect, Listing listing) {
  Reading reading = read(dialect, std::move(listing));
  refuseErrors(reading.source, reading.messages);
  return std::move(reading.source);
}

}  // namespace typein::frontend
