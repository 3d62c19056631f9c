#include "frontend/source/layout.h"

#include "frontend/source/unwrap.h"
#include "frontend/tokenise/labels.h"

#include <fmt/core.h>

#include <algorithm>

namespace typein::frontend {
namespace {

constexpr std::size_t kMostRows = 30000;
constexpr std::size_t kLongestRow = 100000;  // A ZX80's whole memory as escapes in one REM fits.
constexpr std::size_t kMostNotes = 5;

bool isFence(std::string_view row) {
  return trimmed(row).starts_with("```") || trimmed(row).starts_with("~~~");
}

bool isLine(const Row& row) {
  return isNumberedStatement(row.content());
}

// The Apple's `]`, before a line or a command.
void removePrompt(Row& row) {
  const std::string_view content = row.content();
  if (!content.starts_with(']')) return;
  const std::string_view typed = trimmed(content.substr(1));
  if (typed.empty() || leadingNumber(typed) || isPromptRow(typed)) row.text.replace(0, row.indent() + 1, "");
}

// In Markdown only fenced blocks count, and of those the ones with numbered lines, if there are any.
std::vector<Row> rowsToRead(const Listing& listing) {
  if (listing.rows.size() > kMostRows)
    refuse(listing.file, fmt::format("the file has more than {} rows, so it is too big for a listing", kMostRows));
  std::vector<std::vector<Row>> parts(1);
  for (std::uint32_t number = 1; number <= listing.rows.size(); ++number) {
    const std::string& text = listing.rows[number - 1];
    if (text.size() > kLongestRow)
      refuse(listing.file, {number, 1}, fmt::format("this row is longer than {} characters", kLongestRow));
    if (isFence(text)) {
      parts.emplace_back();
      continue;
    }
    parts.back().push_back(makeRow(number, text));
    removePrompt(parts.back().back());
  }
  const auto hasLines = [](const std::vector<Row>& part) { return std::ranges::any_of(part, isLine); };
  std::vector<Row> numbered;
  std::vector<Row> others;
  for (std::size_t fenced = 1; fenced < parts.size(); fenced += 2)
    std::ranges::move(parts[fenced], std::back_inserter(hasLines(parts[fenced]) ? numbered : others));
  if (!numbered.empty()) return numbered;
  return others.empty() || hasLines(parts.front()) ? std::move(parts.front()) : std::move(others);
}

void appendBytes(const Listing& listing, const Row& row, std::string_view digits, std::optional<Bytes>& bytes) {
  if (!bytes) bytes.emplace();
  for (; !digits.empty(); digits = trimmed(digits.substr(2))) {
    const std::optional<std::uint32_t> byte = digits.size() < 2 ? std::nullopt : parseNumber(digits.substr(0, 2), 16);
    if (!byte) refuse(listing.file, row.position(), "expected bytes in hexadecimal, such as `a9 00`");
    bytes->push_back(*byte);
  }
}

void readDirective(const Row& row, Listing& listing) {
  const std::string_view name = row.content().substr(0, row.content().find(' '));
  const std::string_view value = trimmed(row.content().substr(name.size()));
  const bool givesBytes = parseNumber(value.substr(0, value.find(' ')), 16).has_value();
  Directives& directives = listing.directives;
  if (name == "#as-written") directives.asWritten = true;
  if (name == "#before" && givesBytes) appendBytes(listing, row, value, directives.before);
  if (name == "#after" && givesBytes) appendBytes(listing, row, value, directives.after);
  if (name != "#dialect") return;
  for (const ir::Traits& traits : ir::allTraits())
    if (upperCase(traits.name) == upperCase(value)) directives.dialect = traits.dialect;
  if (!directives.dialect) refuse(listing.file, row.position(), "#dialect takes zx80, c64 or applesoft");
}

TextLine lineOf(Row row) {
  row.text.trimStart();
  const std::size_t digits = countWhile(row.text.characters, isDigit);
  TextLine line{leadingNumber(row.content()), row.text.positionOf(0, std::max<std::size_t>(digits, 1)),
                std::move(row.text)};
  if (digits > 0) line.text.replace(0, digits, "");
  line.text.trimStart();
  return line;
}

struct Census {
  std::size_t numbered = 0;
  std::size_t numberedStatements = 0;
  std::size_t unnumbered = 0;
  std::size_t unnumberedStatements = 0;
  std::size_t labels = 0;
};

Census censusOf(const std::vector<Row>& rows) {
  Census census;
  for (const Row& row : rows) {
    const std::string_view content = row.content();
    if (leadingNumber(content)) {
      ++census.numbered;
      census.numberedStatements += isLine(row);
    } else if (!isPromptRow(content)) {
      ++census.unnumbered;
      census.unnumberedStatements += looksLikeStatement(content) && !content.starts_with(':');
      census.labels += !labelAt(content).empty();
    }
  }
  return census;
}

bool jumpsToLabels(const std::vector<Row>& rows) {
  std::vector<TextLine> lines;
  lines.reserve(rows.size());
  for (const Row& row : rows)
    lines.push_back(lineOf(row));
  return usesLabels(kC64Language, lines);
}

void noteLeftOut(const Row& row, std::string_view why, Listing& listing) {
  if (listing.notes.size() < kMostNotes)
    listing.notes.push_back(
        diagnostic(listing.file, row.position(), "note", fmt::format("this row is left out: {}", why)));
}

// A title may come first. RUN or LIST as a last row is a statement like any other.
void readUnnumbered(std::vector<Row> rows, Listing& listing) {
  const auto isCode = [](const Row& row) { return looksLikeStatement(afterNumber(row.content())); };
  const auto first = std::ranges::find_if(rows, isCode);
  if (first != rows.begin()) noteLeftOut(rows.front(), "it is taken for a title", listing);
  auto last = rows.end();
  while (last != first && upperCase((last - 1)->content()) == "READY.")
    --last;
  for (auto row = first; row != last; ++row)
    listing.lines.push_back(lineOf(std::move(*row)));
}

// Code is likelier than a title to have signs in it.
bool looksLikeLostCode(const Row& row) {
  const std::string_view content = row.content();
  if (leadingNumber(content)) return true;
  const bool hasSigns = content.find_first_of("=(,\"") != std::string_view::npos;
  return hasSigns && looksLikeStatement(content) && !isPromptRow(content) && !startsWithWord(content, "REM");
}

class NumberedReader {
public:
  explicit NumberedReader(Listing& target) : listing(target) {}

  void read(std::vector<Row> rows) {
    const auto isNumbered = [](const Row& row) { return leadingNumber(row.content()).has_value(); };
    const auto first = rows.begin() + static_cast<std::ptrdiff_t>(listing.directives.dialect ? 0 : titleLength(rows));
    const auto afterLast = std::find_if(rows.rbegin(), std::make_reverse_iterator(first), isNumbered).base();
    for (auto row = rows.begin(); row != first; ++row)
      if (looksLikeLostCode(*row)) noteLeftOut(*row, "it is taken for a title", listing);
    for (auto row = first; row != rows.end(); ++row) {
      if (isPromptRow(row->content()))
        inOutput = !listing.lines.empty() && !startsWithWord(row->content(), "LIST");
      else if (isNumbered(*row))
        readNumbered(std::move(*row));
      else if (!listing.lines.empty() && !inOutput)
        readStray(*row, row >= afterLast);
    }
  }

private:
  // How the last line ends, which tells whether the next row can be the rest of it.
  enum class Ending : std::uint8_t { Whole, InComment, InString, InStatement };

  static Ending endingOf(std::string_view text) {
    const std::string capitals = upperCase(trimmed(text));
    if (capitals.starts_with("REM") || contains(capitals, ":REM") || contains(capitals, ": REM"))
      return Ending::InComment;
    if (std::ranges::count(capitals, '"') % 2 == 1) return Ending::InString;
    return !capitals.empty() && contains(":,=+-*/(", {&capitals.back(), 1}) ? Ending::InStatement : Ending::Whole;
  }

  // A title may begin with a number too, as in "3D MAZE", but it is no statement and is set apart from the lines.
  static std::size_t titleLength(const std::vector<Row>& rows) {
    std::size_t first = std::ranges::find_if(rows, isLine) - rows.begin();
    if (first == rows.size()) return 0;
    for (; first > 0; --first) {
      const Row& before = rows[first - 1];
      const std::optional<std::uint32_t> number = leadingNumber(before.content());
      const std::string_view rest = before.content().substr(countWhile(before.content(), isDigit));
      const bool adjoins = before.number + 1 == rows[first].number;
      if (!number || *number >= *leadingNumber(rows[first].content()) || !(adjoins || rest.starts_with(' '))) break;
    }
    return first;
  }

  void readNumbered(Row row) {
    if (inOutput && !isLine(row)) return;
    inOutput = false;
    lastRow = row.text.positions.back().row;
    ending = endingOf(afterNumber(row.content()));
    listing.lines.push_back(lineOf(std::move(row)));
  }

  void continueLine(Row& row) {
    Text& line = listing.lines.back().text;
    row.text.trimStart();
    line.characters += row.text.characters;
    line.positions.insert(line.positions.end(), row.text.positions.begin(), row.text.positions.end());
    lastRow = row.number;
    ending = endingOf(row.content());
  }

  void readStray(Row& row, bool afterLastLine) {
    const bool adjoins = row.number == lastRow + 1;
    const bool inCode = ending == Ending::Whole || ending == Ending::InStatement;
    if ((inCode && row.content().starts_with(':')) || (adjoins && ending == Ending::InStatement))
      return continueLine(row);
    if (startsWithWord(row.content(), "REM")) return;
    const bool isCode = looksLikeStatement(row.content()) || contains(row.content(), "\"");
    if (adjoins && ((inCode && isCode) || ending == Ending::InString))
      refuse(listing.file, row.position(),
             fmt::format("this row has no line number; give it one, or join it to line {} if it is the rest of that",
                         *listing.lines.back().number));
    if (isCode || adjoins || !afterLastLine) noteLeftOut(row, "it has no line number", listing);
  }

  Listing& listing;
  std::uint32_t lastRow = 0;
  Ending ending = Ending::Whole;
  bool inOutput = false;  // After RUN or READY. come the program's answers, which may begin with digits.
};

void refuseUnlessBasic(const Listing& listing, std::size_t statements, std::size_t rows, std::size_t percent) {
  if (rows > 0 && statements * 100 >= rows * percent) return;
  const std::string start = upperCase(listing.rows.empty() ? "" : trimmed(listing.rows.front()));
  if (start.starts_with("<!DOCTYPE") || start.starts_with("<HTML"))
    refuse(listing.file, "this is a web page, not a BASIC program; save the listing itself as text");
  if (start.starts_with("VERSION HTTPS://GIT-LFS"))
    refuse(listing.file, "this is a Git LFS pointer, not the file that it points to");
  refuse(listing.file, "this is text, but not a BASIC listing: too few of its rows are statements");
}

}  // namespace

Listing findListing(const std::string& file, std::vector<std::string> fileRows, bool dialectNamed) {
  Listing listing{.file = file, .rows = std::move(fileRows)};
  std::vector<Row> rows = rowsToRead(listing);
  for (const Row& row : rows)
    if (row.content().starts_with('#')) readDirective(row, listing);
  if (!listing.directives.asWritten) unwrap(rows);
  std::erase_if(rows, [](const Row& row) { return row.content().empty() || isComment(row.content()); });
  if (rows.empty()) refuse(file, "the file has no BASIC lines");

  const bool vouched = dialectNamed || listing.directives.dialect;
  const Census census = censusOf(rows);
  const bool mostlyUnnumbered =
      census.unnumberedStatements > census.numbered && census.unnumberedStatements * 2 > census.unnumbered;
  if (census.numbered == 0 || mostlyUnnumbered || (census.labels > 0 && jumpsToLabels(rows))) {
    refuseUnlessBasic(listing, census.numberedStatements + census.unnumberedStatements,
                      census.numbered + census.unnumbered, vouched ? 50 : 80);
    readUnnumbered(std::move(rows), listing);
  } else {
    if (!vouched || census.unnumbered > census.numbered)
      refuseUnlessBasic(listing, census.numberedStatements, census.numbered, 30);
    NumberedReader(listing).read(std::move(rows));
  }
  return listing;
}

}  // namespace typein::frontend
