#include "frontend/edit/renumber.h"

#include "frontend/edit/numbering.h"
#include "frontend/edit/reliance.h"
#include "ir/analysis/titles.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace typein::frontend {
namespace {

constexpr std::string_view kHowItMayChange = "its text would be read in another way";

bool isUnwritten(const TextLine& line) {
  return !line.isNumberWritten;
}

ir::Position placeOf(const Document& document, const Jump& jump) {
  return ir::locate(document.source(), jump.digits);
}

// An edit changes only the listing's own rows. So the lines of other files keep their numbers, as do those they name.
std::set<std::uint32_t> numbersThatStay(const Document& document, const Reliances& reliances) {
  std::set<std::uint32_t> kept;
  for (const std::size_t line : reliances.keptNumbers)
    kept.insert(document.index.lines[line].stored.number);
  for (const TextLine& line : document.reading.lines)
    if (!document.isOwn(line.position) && line.isNumberWritten) kept.insert(*line.number);
  for (const Occurrence& each : document.index.occurrences) {
    const Symbol& symbol = document.index.symbols[each.symbol];
    if (symbol.kind == Symbol::Kind::Line && !each.defines && !document.isOwn(each.place)) kept.insert(symbol.line);
  }
  return kept;
}

// With the blanks after it.
ir::Position withBlanks(const Document& document, ir::Position place) {
  place.width += countWhile(document.textAt({place.row, place.column + place.width, UINT16_MAX}), isBlank);
  return place;
}

std::uint32_t widthOfRow(const Document& document, std::uint32_t row) {
  return document.source().rows[row - 1].size();
}

std::vector<std::string> namesIn(const Document& document) {
  std::vector<std::string> names;
  for (const Occurrence& each : document.index.occurrences)
    if (document.index.symbols[each.symbol].isName()) names.push_back(each.spelling);
  std::ranges::sort(names);
  return names;
}

// A listing with labels may have its code in either case, and once it has numbers only a directive says so.
Document resultOf(const Document& document, Edit& edit) {
  Document result = withReplacements(document, edit.replacements);
  if (document.language().alphabet != ir::Alphabet::Petscii) return result;
  if (!firstDifference(document, result) && namesIn(document) == namesIn(result)) return result;
  const std::string directive = document.reading.spelling.capitalsAreShifted ? "#lowercase\n" : "#uppercase\n";
  const auto isAtStart = [](const Replacement& each) { return each.place.row == 1 && each.place.column == 1; };
  if (const auto first = std::ranges::find_if(edit.replacements, isAtStart); first != edit.replacements.end())
    first->text.insert(0, directive);
  else
    edit.replacements.push_back({{1, 1, 0}, directive});
  return withReplacements(document, edit.replacements);
}

Edit checked(const Document& document, Edit edit, const Reliances& reliances, const Setting& setting) {
  const Document result = resultOf(document, edit);
  requireSameProgram(document, result, kHowItMayChange);
  std::set<Aspect> changed;
  for (std::size_t line = 0; line < document.index.lines.size(); ++line)
    if (document.index.lines[line].stored.number != result.index.lines[line].stored.number)
      changed.insert(Aspect::LineNumbers);
  edit.notes.insert(edit.notes.end(), reliances.notes.begin(), reliances.notes.end());
  requireUnnoticed(document, result, reliances, std::move(changed), setting, edit.notes);
  return edit;
}

class Renumberer {
public:
  Renumberer(const Document& edited, const RenumberOptions& renumberOptions, const Reliances& reliances)
      : document(edited), options(renumberOptions),
        dropsLabels(std::ranges::any_of(edited.reading.lines, isUnwritten)) {
    chooseNumbers(reliances);
  }

  Edit edit() {
    for (const TextLine& line : document.reading.lines)
      renumberLine(line);
    for (const Jump& jump : document.index.jumps)
      renumberJump(jump);
    for (const Mention& mention : document.reading.mentions)
      if (dropsLabels && mention.kind == Mention::Kind::Label) dropLabel(mention);
    return std::move(result);
  }

private:
  // A row that is replaced or deleted by a later one gets a number too, so that it still is.
  void chooseNumbers(const Reliances& reliances) {
    Numbering numbering = numberingFor(document);
    numbering.kept.merge(numbersThatStay(document, reliances));
    for (const TextLine& line : document.reading.lines)
      numbers[*line.number] = *line.number;
    const auto begin = numbers.lower_bound(options.from);
    const auto end = numbers.upper_bound(options.to);
    if (begin == end) throw Refusal({}, fmt::format("there are no lines from {} to {}", options.from, options.to));
    std::vector<std::uint32_t> old;
    std::transform(begin, end, std::back_inserter(old), [](const auto& entry) { return entry.first; });

    numbering.step = options.step;
    numbering.first = options.first.value_or(options.from == 0 ? options.step : old.front());
    if (end != numbers.end()) numbering.limit = end->first;
    const std::optional<std::vector<std::uint32_t>> fresh = newNumbers(old, numbering);
    const std::uint32_t lowest = begin == numbers.begin() ? document.language().firstLine : std::prev(begin)->first + 1;
    if (!fresh || fresh->front() < lowest)
      throw Refusal(placeOfNumber(old.front()),
                    fmt::format("{} lines from {} in steps of {} do not fit: their numbers must be from {} to {}",
                                old.size(), numbering.first, numbering.step, lowest, numbering.limit - 1));
    for (std::size_t i = 0; i < old.size(); ++i)
      numbers[old[i]] = (*fresh)[i];
    if (!reliances.keptNumbers.empty() && reliances.notes.empty())
      result.notes.push_back({ir::Severity::Note, placeOfLine(document, *reliances.keptNumbers.begin()),
                              fmt::format("{} lines from this one on keep their numbers, which computed jumps need",
                                          reliances.keptNumbers.size())});
  }

  ir::Position placeOfNumber(std::uint32_t number) const {
    return std::ranges::find(document.reading.lines, std::optional(number), &TextLine::number)->position;
  }

  void replace(ir::Position place, std::string text) {
    if (document.textAt(place) == text && !text.empty()) return;
    if (!document.isOwn(place))
      throw Refusal(place, "this would have to change, and it is not in the listing's own rows; `typein list` gives "
                           "the whole program as one listing");
    result.replacements.push_back({place, std::move(text)});
  }

  void renumberLine(const TextLine& line) {
    const std::uint32_t number = numbers.at(*line.number);
    if (line.isNumberWritten) {
      if (number != *line.number) replace(line.position, std::to_string(number));
      return;
    }
    // A line that is not the listing's own is refused, at its first character.
    const ir::Position startOfRow{line.position.row, 1, 0};
    const ir::Position firstCharacter{line.position.row, line.position.column, 1};
    replace(document.isOwn(line.position) ? startOfRow : firstCharacter, fmt::format("{} ", number));
  }

  std::uint32_t newTarget(const Jump& jump) {
    if (const std::optional<std::size_t> line = document.index.landing(jump.target))
      return numbers.at(document.index.lines[*line].stored.number);
    // On the ZX80 that ends the program.
    if (!document.language().linksLines) return std::max(jump.target, numbers.rbegin()->second + 1);
    result.notes.push_back({ir::Severity::Warning, placeOf(document, jump),
                            fmt::format("there is no line {}, so this jump is left as it is", jump.target)});
    return jump.target;
  }

  void renumberJump(const Jump& jump) {
    if (jump.digits.begin == jump.digits.end) return;
    const ir::Position place = placeOf(document, jump);
    const bool isLabel = !isDigit(document.textAt(place).front());
    const std::uint32_t target = newTarget(jump);
    if (isLabel ? !dropsLabels : target == jump.target) return;
    // After THEN, a ZX80's label has stood for GO TO as well.
    const ir::Position before = document.source().positions[jump.digits.begin - 1];
    const bool hasKeyword = before.row != place.row || before.column != place.column;
    replace(place, fmt::format("{}{}", hasKeyword ? "" : "GO TO ", target));
  }

  void dropLabel(const Mention& label) {
    ir::Position place = label.position;
    place.width += document.textAt({place.row, place.column + place.width, 1}) == ":" ? 1 : 0;
    place = withBlanks(document, place);
    const bool endsRow = place.column + place.width > widthOfRow(document, place.row);
    const bool isLine = std::ranges::any_of(document.reading.lines,
                                            [&](const TextLine& line) { return line.position.row == place.row; });
    if (endsRow && !isLine)
      replace({place.row, 1, widthOfRow(document, place.row) + 1}, "");
    else
      replace(place, endsRow ? inCaseOfListing(document, "REM") : "");
  }

  const Document& document;
  const RenumberOptions& options;
  bool dropsLabels;
  std::map<std::uint32_t, std::uint32_t> numbers;  // From old to new.
  Edit result;
};

class Labeller {
public:
  Labeller(const Document& edited, const Reliances& reliances)
      : document(edited), program(edited.lowered()), analyses(program), lineText(program),
        kept(numberingFor(edited).kept) {
    kept.merge(numbersThatStay(document, reliances));
    for (const Mention& mention : document.reading.mentions)
      taken.insert(mention.name);
  }

  Edit edit() {
    for (const Jump& jump : document.index.jumps)
      labelJump(jump);
    for (const TextLine& line : document.reading.lines)
      labelLine(line);
    return std::move(result);
  }

private:
  // The first words of the line's heading, if the author gave it one.
  std::string wordsFor(int line) const {
    constexpr std::size_t kLongest = 20;
    if (line >= std::ssize(program.lines)) return {};
    const analysis::Title title = analysis::titleOf(analyses, lineText, analysis::startOfHeading(lineText, line), line);
    std::string name;
    for (std::string_view rest = title.text; title.from == analysis::Title::From::Comment && !rest.empty();) {
      const std::string_view word = rest.substr(0, countWhile(rest, isAlphanumeric));
      if (name.size() + word.size() >= kLongest) break;
      if (!word.empty()) name.append(name.empty() ? "" : "_").append(upperCase(word));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    return name.empty() || isDigit(name.front()) ? "" : name;
  }

  std::string newLabel(std::size_t line) {
    std::string name = wordsFor(static_cast<int>(line));
    // After THEN it would be taken for a statement.
    if (!statementKeywordAt(document.language(), name).empty()) name.insert(0, "AT_");
    if (name.empty() || taken.contains(name)) name = fmt::format("LINE{}", document.index.lines[line].stored.number);
    while (!taken.insert(name).second)
      name += '_';
    // On the ZX80 a plain name could be a variable.
    return inCaseOfListing(document, document.language().linksLines ? name : "@" + name);
  }

  void labelJump(const Jump& jump) {
    const ir::Position place = placeOf(document, jump);
    if (jump.digits.begin == jump.digits.end || !isDigit(document.textAt(place).front())) return;
    const std::optional<std::size_t> line = document.index.landing(jump.target);
    if (!line) throw Refusal(place, fmt::format("there is no line {}, so this jump can have no label", jump.target));
    const std::uint32_t number = document.index.lines[*line].stored.number;
    if (kept.contains(number) && number == jump.target) return;
    if (!labels.contains(number)) labels[number] = newLabel(*line);
    const std::string_view before = document.textAt({place.row, std::max(place.column - 1, 1U), 1});
    result.replacements.push_back({place, (isLetter(before.front()) ? " " : "") + labels[number]});
  }

  void labelLine(const TextLine& line) {
    if (!document.isOwn(line.position)) return;
    const std::optional<std::size_t> stored = document.index.landing(*line.number);
    if (!stored || placeOfLine(document, *stored).row != line.position.row) {
      // A line that a later one replaces or deletes would come to life again.
      result.replacements.push_back({{line.position.row, 1, 0}, "# "});
      return;
    }
    const auto label = labels.find(*line.number);
    const std::string above = label == labels.end() ? "" : label->second + ":\n";
    const bool losesNumber = line.isNumberWritten && !kept.contains(*line.number);
    const ir::Position number = withBlanks(document, line.position);
    if (losesNumber || !above.empty())
      result.replacements.push_back({{number.row, 1, losesNumber ? number.column - 1 + number.width : 0},
                                     above + (losesNumber && line.text.size() > 0 ? "  " : "")});
  }

  const Document& document;
  const ir::Program program;
  const analysis::Analysis analyses;
  const analysis::LineText lineText;
  std::set<std::uint32_t> kept;
  std::set<std::string> taken;
  std::map<std::uint32_t, std::string> labels;  // By the line's number.
  Edit result;
};

}  // namespace

Edit renumber(const Document& document, const RenumberOptions& options, const Setting& setting) {
  requireWhole(document);
  if (options.step == 0 || options.from > options.to)
    throw Refusal({}, "the step must be at least 1, and the lines in order");
  const Reliances reliances = findReliances(document, setting);
  return checked(document, Renumberer(document, options, reliances).edit(), reliances, setting);
}

Edit toLabels(const Document& document, const Setting& setting) {
  requireWhole(document);
  for (const ir::Remark& remark : document.source().remarks)
    if (remark.rule == "line-order" && contains(remark.message, "runs before"))
      throw Refusal(ir::locate(document.source(), remark.range), remark.message + "; put the lines in order first");
  const Reliances reliances = findReliances(document, setting);
  return checked(document, Labeller(document, reliances).edit(), reliances, setting);
}

}  // namespace typein::frontend
