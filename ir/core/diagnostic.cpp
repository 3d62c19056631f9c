#include "ir/core/diagnostic.h"

#include "runtime/charset/unicode.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::ir {
namespace {

constexpr std::string_view kBold = "\x1b[1m";
constexpr std::string_view kCaretColour = "\x1b[1;32m";
constexpr std::string_view kPlain = "\x1b[0m";

// Of a row that is longer than this, only the part around the caret is shown.
constexpr std::size_t kWidestRow = 300;

std::string paint(std::string_view text, std::string_view escape, bool colour) {
  return colour ? fmt::format("{}{}{}", escape, text, kPlain) : std::string(text);
}

std::string_view colourOf(Severity severity) {
  return severity == Severity::Error ? "\x1b[1;31m" : severity == Severity::Warning ? "\x1b[1;35m" : "\x1b[1;36m";
}

std::string excerpt(std::string row, Position position, bool colour) {
  std::ranges::replace(row, '\t', ' ');
  std::size_t start = std::min<std::size_t>(position.column - 1, row.size());
  if (row.size() > kWidestRow) {
    const std::size_t skipped = start - std::min(start, kWidestRow / 2);
    row = row.substr(skipped, kWidestRow);
    start -= skipped;
  }
  row = printable(row);
  const std::size_t indent = charset::countCharacters(std::string_view(row).substr(0, start));
  const std::size_t width = charset::countCharacters(std::string_view(row).substr(start, position.width));
  const std::string caret = "^" + std::string(std::max<std::size_t>(width, 1) - 1, '~');
  return fmt::format("{}\n{}{}\n", row, std::string(indent, ' '), paint(caret, kCaretColour, colour));
}

std::string renderOne(const Source& source, Severity severity, const std::string& message, Range range, bool colour) {
  const Position position = locate(source, range);
  const bool hasRow = position.row != 0 && position.row <= source.rows.size();
  const auto [file, row] = placeOf(source, position.row);
  std::string place = source.isText ? printable(file) : displayName(source);
  if (hasRow) place += fmt::format(":{}:{}", row, position.column);
  const std::string label = fmt::format("{}:", nameOf(severity));
  std::string text =
      fmt::format("{} {} {}\n", paint(place + ":", kBold, colour), paint(label, colourOf(severity), colour),
                  paint(printable(message), kBold, colour && severity != Severity::Note));
  if (hasRow) text += excerpt(source.rows[position.row - 1], position, colour);
  return text;
}

}  // namespace

std::string_view nameOf(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

Position locate(const Source& source, Range range) {
  const auto size = static_cast<std::uint32_t>(source.positions.size());
  Position found;
  for (std::uint32_t offset = range.begin; offset < std::min(range.end, size); ++offset) {
    const Position& position = source.positions[offset];
    if (position.row == 0) continue;
    if (found.row == 0) found = position;
    if (position.row == found.row && position.column >= found.column)
      found.width = std::max(found.width, position.column + position.width - found.column);
  }
  for (std::uint32_t offset = std::min(range.begin, size); found.row == 0 && offset-- > 0;) {
    const Position& position = source.positions[offset];
    found = {position.row, position.column + position.width, 0};
  }
  return found;
}

std::string writtenText(const Source& source, Range range) {
  const Position place = locate(source, range);
  if (place.row == 0 || place.row > source.rows.size()) return {};
  const std::string& row = source.rows[place.row - 1];
  return row.substr(std::min<std::size_t>(place.column - 1, row.size()), place.width);
}

std::string displayName(const Source& source) {
  return printable(source.isOnDisk() ? fmt::format("{}({})", source.file, source.name) : source.file);
}

RowPlace placeOf(const Source& source, std::uint32_t row) {
  const auto after = std::ranges::upper_bound(source.includes, row, {}, &Include::firstRow);
  if (after == source.includes.begin()) return {source.file, row};
  return {(after - 1)->file, row - (after - 1)->firstRow + 1};
}

std::string render(const Source& source, const Diagnostic& diagnostic, bool colour) {
  std::string message = diagnostic.message;
  if (!diagnostic.rule.empty()) message += fmt::format(" [{}]", diagnostic.rule);
  std::string text = renderOne(source, diagnostic.severity, message, diagnostic.range, colour);
  for (const Note& note : diagnostic.notes)
    text += renderOne(source, Severity::Note, note.message, note.range, colour);
  return text;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t character = charset::takeUtf8(text);
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    const bool isBroken = character == charset::kReplacement && bytes.size() == 1;
    const bool isControl = character < U' ' || character == U'\x7f' || charset::disturbsDisplay(character);
    // A mark for each byte keeps the columns.
    result += isBroken || isControl ? std::string(bytes.size(), '?') : bytes;
  }
  return result;
}

}  // namespace typein::ir
