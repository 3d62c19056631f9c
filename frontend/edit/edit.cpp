#include "frontend/edit/edit.h"

#include "frontend/source/named_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace typein::frontend {
namespace {

// A line as numbers: its bytes, less the blanks in its code, and with these in place of targets and names.
using Shape = std::vector<int>;
constexpr int kMissingLine = 1 << 8;
constexpr int kFirstLine = 1 << 16;
constexpr int kFirstName = 1 << 24;

// Gives each line's shape. A name is known by the order in which the names first appear.
class Shaper {
public:
  explicit Shaper(const Document& shaped) : document(shaped), index(shaped.index) {
    for (const Jump& jump : index.jumps) {
      const std::optional<std::size_t> line = index.landing(jump.target);
      parts[jump.digits.begin] = {jump.digits.end, line ? kFirstLine + static_cast<int>(*line) : kMissingLine};
    }
    std::map<std::size_t, int> order;
    for (const Occurrence& each : index.occurrences) {
      const Symbol& symbol = index.symbols[each.symbol];
      if (!symbol.isName() || isMachinesOwn(document.dialect(), symbol)) continue;
      const int name = order.try_emplace(each.symbol, order.size()).first->second;
      parts.try_emplace(each.range.begin, Part{each.range.end, kFirstName + name});
    }
  }

  Shape shapeOf(std::size_t which) const {
    const StoredLine& line = index.lines[which].stored;
    const Bytes& image = document.source().image;
    const std::vector<Context> contexts = contextsOf(document.language(), line.textIn(image));
    Shape shape;
    for (std::size_t at = line.text; at <= line.end; ++at) {
      if (const auto part = parts.find(at); part != parts.end()) {
        shape.push_back(part->second.value);
        at = std::max<std::size_t>(at, part->second.end - 1);
        if (part->second.end > part->first) continue;
      }
      const bool isCode = at < line.end && contexts[at - line.text] == Context::Statement;
      if (!isCode || image[at] != ' ' || !document.language().linksLines) shape.push_back(image[at]);
    }
    return shape;
  }

private:
  struct Part {
    std::uint32_t end = 0;
    int value = 0;
  };

  const Document& document;
  const Index& index;
  std::map<std::uint32_t, Part> parts;  // By where they begin.
};

std::vector<std::string> editedRows(const ir::Source& source, std::uint32_t first, std::uint32_t end,
                                    const std::vector<Replacement>& replacements) {
  std::vector<Replacement> own;
  for (Replacement each : replacements) {
    if (each.place.row < first || each.place.row >= end) continue;
    each.place.row -= first - 1;
    own.push_back(std::move(each));
  }
  return applied({source.rows.begin() + first - 1, source.rows.begin() + end - 1}, std::move(own));
}

const Message* firstError(const Document& document) {
  const std::vector<Message>& messages = document.reading.messages;
  const auto error = std::ranges::find(messages, ir::Severity::Error, &Message::severity);
  return error == messages.end() ? nullptr : &*error;
}

}  // namespace

void requireWhole(const Document& document) {
  if (const Message* error = firstError(document)) throw Refusal(error->position, error->text);
}

Document withReplacements(const Document& document, const std::vector<Replacement>& replacements) {
  const ir::Source& source = document.source();
  DocumentOptions options = document.options;
  auto end = static_cast<std::uint32_t>(source.rows.size() + 1);
  for (std::size_t i = source.includes.size(); i-- > 0; end = source.includes[i].firstRow)
    options.openFiles[absolutePath(source.includes[i].file)] =
        editedRows(source, source.includes[i].firstRow, end, replacements);
  return {source.file, editedRows(source, 1, end, replacements), std::move(options)};
}

std::optional<std::size_t> firstDifference(const Document& before, const Document& after) {
  const Shaper old(before);
  const Shaper edited(after);
  const std::size_t common = std::min(before.index.lines.size(), after.index.lines.size());
  for (std::size_t line = 0; line < common; ++line)
    if (old.shapeOf(line) != edited.shapeOf(line)) return line;
  if (before.index.lines.size() == after.index.lines.size()) return std::nullopt;
  return std::min(common, before.index.lines.size() - 1);
}

void requireSameProgram(const Document& before, const Document& after, std::string_view how) {
  if (const Message* error = firstError(after)) throw Refusal({}, "after this edit, " + error->text);
  if (before.dialect() != after.dialect())
    throw Refusal({}, "the result would be taken for another machine's listing; name this one's in a #dialect row");
  const auto numberOf = [&](std::size_t line) { return before.index.lines[line].stored.number; };
  if (const std::optional<std::size_t> line = firstDifference(before, after))
    throw Refusal(placeOfLine(before, *line), fmt::format("line {} would not stay the same: {}", numberOf(*line), how));
  const std::vector<std::size_t> alreadyTooLong = linesTooLong(before);
  const bool isForTyping = std::ranges::all_of(before.reading.lines, &TextLine::isNumberWritten);
  for (const std::size_t line : linesTooLong(after)) {
    if (isForTyping && !std::ranges::binary_search(alreadyTooLong, line))
      throw Refusal(placeOfLine(before, line),
                    fmt::format("line {} would become too long to type on the {}; split it first", numberOf(line),
                                ir::traitsOf(before.dialect()).machine));
  }
}

std::vector<std::size_t> linesTooLong(const Document& document) {
  std::vector<std::size_t> found;
  for (const ir::Remark& remark : document.source().remarks)
    if (remark.rule == "line-too-long") found.push_back(document.index.lineAt(remark.range.begin));
  return found;
}

std::vector<std::string> unwrappedRows(const Document& document) {
  std::vector<Replacement> replacements;
  for (const TextLine& line : document.reading.lines) {
    if (!document.reading.wasWrapped || !document.isOwn(line.position) || line.text.size() == 0) continue;
    const std::uint32_t lastRow = line.text.positions.back().row;
    if (lastRow == line.position.row) continue;
    for (std::uint32_t row = line.position.row; row <= lastRow; ++row) {
      const auto width = static_cast<std::uint32_t>(document.source().rows[row - 1].size() + 1);
      const bool isFirst = row == line.position.row;
      replacements.push_back(
          {{row, 1, width}, isFirst ? fmt::format("{} {}\n", *line.number, line.text.characters) : ""});
    }
  }
  return applied(document.ownRows(), std::move(replacements));
}

ir::Position placeOfLine(const Document& document, std::size_t line) {
  return document.source().positions[document.index.lines[line].stored.begin];
}

std::string inCaseOfListing(const Document& document, std::string_view text) {
  return document.reading.spelling.capitalsAreShifted ? lowerCase(text) : upperCase(text);
}

}  // namespace typein::frontend
