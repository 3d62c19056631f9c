#include "frontend/edit/rename.h"

#include "frontend/edit/reliance.h"
#include "frontend/edit/renumber.h"
#include "ir/lint/broken_names.h"

#include <fmt/core.h>

#include <algorithm>

namespace typein::frontend {
namespace {

using Kind = Symbol::Kind;

constexpr std::string_view kHowNameMayChange = "the new name and what stands beside it would be read as a keyword";

struct Name {
  std::string letters;  // As typed, with any @.
  std::string suffix;
  std::optional<Kind> kind;  // If brackets or FN show it.
};

Name parseName(std::string_view text) {
  Name name;
  text = trimmed(text);
  if (startsWithWord(text, "FN ")) name.kind = Kind::Function;
  if (name.kind) text = trimmed(text.substr(2));
  const std::size_t bracket = text.find('(');
  if (bracket != std::string_view::npos && !name.kind) name.kind = Kind::Array;
  text = text.substr(0, bracket);
  if (text.ends_with('$') || text.ends_with('%')) name.suffix = text.back();
  name.letters = text.substr(0, text.size() - name.suffix.size());
  return name;
}

std::string significantPart(const Document& document, std::string_view letters) {
  const int significant = ir::traitsOf(document.dialect()).significantCharacters;
  return upperCase(significant == 0 || letters.starts_with('@') ? letters : letters.substr(0, significant));
}

// The case of a C64 listing's letters has a meaning.
std::string asWritten(const Document& document, ir::Position old, const std::string& letters) {
  const Spelling& spelling = document.reading.spelling;
  if (letters.starts_with('@')) return letters;
  if (spelling.capitalsAreShifted && !spelling.codeIgnoresCase) return lowerCase(letters);
  const bool wasInCapitals = std::ranges::none_of(document.textAt(old), isLower);
  return wasInCapitals && !spelling.capitalsAreShifted ? upperCase(letters) : letters;
}

class Renamer {
public:
  Renamer(const Document& edited, std::size_t which, std::string_view newName)
      : document(edited), index(edited.index), symbol(index.symbols[which]), occurrences(index.occurrencesOf(which)),
        name(parseName(newName)), here(occurrences.front()->place) {}

  Edit edit() {
    if (symbol.kind == Kind::Label)
      checkLabel();
    else
      checkName();
    Edit result;
    std::set<std::string> spellings;
    for (const Occurrence* each : occurrences) {
      if (document.textAt(each->place).starts_with('#')) continue;
      result.replacements.push_back({each->place, asWritten(document, each->place, name.letters)});
      if (spellings.insert(each->spelling).second && spellings.size() > 1)
        result.notes.push_back({ir::Severity::Note, each->place,
                                fmt::format("{} is renamed too, since the machine takes it for {}", each->spelling,
                                            occurrences.front()->spelling)});
    }
    return result;
  }

private:
  [[noreturn]] void refuse(std::string why) const { throw Refusal(here, std::move(why)); }

  std::string_view machine() const { return ir::traitsOf(document.dialect()).machine; }

  void checkLabel() const {
    const std::string_view letters = std::string_view(name.letters).substr(name.letters.starts_with('@') ? 1 : 0);
    if (letters.empty() || isDigit(letters.front()) || !std::ranges::all_of(letters, isWordCharacter) ||
        !name.suffix.empty())
      refuse("a label is letters, digits and _, and does not begin with a digit");
    if (upperCase(letters) == statementKeywordAt(document.language(), letters))
      refuse(fmt::format("{} is a keyword", upperCase(letters)));
    for (const Mention& other : document.reading.mentions)
      if (other.kind != Mention::Kind::Alias && other.name == upperCase(name.letters) && other.name != symbol.name)
        throw Refusal(other.position, fmt::format("the label {} is in use here", other.name));
  }

  void checkName() const {
    const bool isAlias = name.letters.starts_with('@') && document.language().linksLines;
    const std::string_view letters = std::string_view(name.letters).substr(isAlias ? 1 : 0);
    if (isMachinesOwn(document.dialect(), symbol))
      refuse(fmt::format("{} is the {}'s own variable", symbol.name, machine()));
    if (letters.empty() || !isLetter(letters.front()) ||
        !std::ranges::all_of(letters, isAlias ? isWordCharacter : isAlphanumeric))
      refuse("a name is a letter, and then letters and digits");
    if (!name.suffix.empty() && name.suffix != symbol.suffix())
      refuse(fmt::format("the {} would change the type of the name", name.suffix));
    if (!document.language().linksLines) checkZx80Length();
    if (!isAlias) checkKeywords();
    checkCollisions();
  }

  void checkZx80Length() const {
    if (name.letters.size() == 1) return;
    if (symbol.kind == Kind::Array || !symbol.suffix().empty())
      refuse("on the ZX80 a string or an array has one letter");
    for (const IndexedLine& line : index.lines) {
      for (const Statement& statement : line.statements) {
        const auto counts = [&](const Occurrence* each) {
          return each->range.begin == statement.lexemes[1].range.begin;
        };
        if (isAmong(statement.keyword(), {Syntax::For, Syntax::Next}) && statement.lexemes.size() > 1 &&
            std::ranges::any_of(occurrences, counts))
          throw Refusal(ir::locate(document.source(), statement.range), "on the ZX80 a loop's variable has one letter");
      }
    }
  }

  void checkKeywords() const {
    if (!document.language().linksLines) return;
    const std::string whole = upperCase(name.letters) + symbol.suffix() + (symbol.kind == Kind::Array ? "(" : "");
    Text text;
    text.append(whole, here);
    for (const std::uint8_t byte : tokeniserOf(document.dialect()).encode(text, {}).bytes)
      if (const std::string_view keyword = document.language().keyword(byte); !keyword.empty())
        refuse(fmt::format("the {} finds the keyword {} in {}", machine(), keyword, whole));
  }

  void checkCollisions() const {
    const std::string key = significantPart(document, name.letters);
    if (isMachinesOwn(document.dialect(), {symbol.kind, key + symbol.suffix()}))
      refuse(fmt::format("the {} takes {} for its own variable {}", machine(), upperCase(name.letters), key));
    for (const Occurrence& other : index.occurrences) {
      const Symbol& rival = index.symbols[other.symbol];
      if (&rival == &symbol || rival.kind != symbol.kind || rival.suffix() != symbol.suffix() ||
          significantPart(document, other.spelling) != key)
        continue;
      if (other.spelling == upperCase(name.letters))
        throw Refusal(other.place, fmt::format("the name {} is in use in line {}", other.spelling, other.line));
      throw Refusal(other.place, fmt::format("the {} sees only the {} of {}, so it would be the {} of line {}",
                                             machine(), key, upperCase(name.letters), other.spelling, other.line));
    }
  }

  const Document& document;
  const Index& index;
  const Symbol& symbol;
  std::vector<const Occurrence*> occurrences;
  Name name;
  ir::Position here;
};

Edit renumberLine(const Document& document, const Symbol& line, std::string_view digits, const Setting& setting) {
  const std::optional<std::uint32_t> number = parseNumber(trimmed(digits));
  if (!number) throw Refusal({}, "a line's new name must be a number");
  Edit edit = renumber(document, {.first = number, .from = line.line, .to = line.line}, setting);
  const Document result = withReplacements(document, edit.replacements);
  if (std::ranges::count(result.reading.lines, number, &TextLine::number) == 0)
    throw Refusal({}, fmt::format("line {} cannot be line {}: a jump that cannot be changed names one of them",
                                  line.line, *number));
  return edit;
}

std::size_t findSymbol(const Document& document, std::string_view text) {
  const Name name = parseName(text);
  std::optional<std::size_t> best;
  int bestRank = 0;
  for (const Occurrence& each : document.index.occurrences) {
    const Symbol& symbol = document.index.symbols[each.symbol];
    const bool isExact = each.spelling == upperCase(name.letters);
    const bool isSame =
        symbol.isName() && significantPart(document, each.spelling) == significantPart(document, name.letters);
    if (!(isExact || isSame) || symbol.suffix() != name.suffix || name.kind.value_or(symbol.kind) != symbol.kind)
      continue;
    const int rank = 1 + (symbol.kind == Kind::Variable) + 2 * isExact;
    if (rank <= bestRank) continue;
    bestRank = rank;
    best = each.symbol;
  }
  if (!best) throw Refusal({}, fmt::format("the program has no name, label or line {}", text));
  return *best;
}

// It is first made a long name, which has all the checks of an ordinary renaming.
Edit renameSplitName(const Document& document, std::string_view oldName, std::string_view newName,
                     const Setting& setting) {
  requireWhole(document);
  const std::string old = upperCase(parseName(oldName).letters);
  const std::string standIn = "@" + old + "_";
  std::vector<Replacement> places;
  for (const auto& [place, text] : findSplitNames(document, document.lowered())) {
    const std::string_view next = document.textAt({place.row, place.column + place.width, 1});
    if (text == old) places.push_back({place, standIn + (!next.empty() && isAlphanumeric(next.front()) ? " " : "")});
  }
  const Document whole = withReplacements(document, places);
  std::set<std::size_t> symbols;
  for (const Occurrence& each : whole.index.occurrences)
    if (each.spelling == standIn) symbols.insert(each.symbol);
  if (symbols.empty())
    throw Refusal(places.front().place,
                  fmt::format("nothing gives {} a value, so it may be meant as the machine reads it", old));
  for (const std::size_t symbol : symbols)
    Renamer(whole, symbol, newName).edit();

  Edit edit{std::move(places)};
  for (Replacement& each : edit.replacements)
    each.text = asWritten(document, each.place, parseName(newName).letters);
  const Document result = withReplacements(document, edit.replacements);
  requireSameProgram(whole, result, kHowNameMayChange);
  requireUnnoticed(document, result, findReliances(document, setting), {}, setting, edit.notes);
  return edit;
}

}  // namespace

Edit rename(const Document& document, std::size_t symbol, std::string_view newName, const Setting& setting) {
  requireWhole(document);
  const Symbol& old = document.index.symbols[symbol];
  if (old.kind == Kind::Line) return renumberLine(document, old, newName, setting);
  Edit edit = Renamer(document, symbol, newName).edit();
  const Document result = withReplacements(document, edit.replacements);
  requireSameProgram(document, result, kHowNameMayChange);
  const bool isSameToMachine = significantPart(document, parseName(newName).letters) + old.suffix() == old.name;
  requireUnnoticed(document, result, findReliances(document, setting),
                   isSameToMachine ? std::set<Aspect>() : std::set{Aspect::Names}, setting, edit.notes);
  return edit;
}

std::vector<SplitName> findSplitNames(const Document& document, const ir::Program& lowered) {
  std::vector<SplitName> names;
  for (const lint::BrokenName& each : lint::findBrokenNames(lowered)) {
    ir::Position place = ir::locate(document.source(), each.range);
    // A keyword's place takes in its sign, as in COLOR=, and the blanks after it.
    place.width = countWhile(document.textAt(place), isAlphanumeric);
    if (upperCase(document.textAt(place)) == each.text) names.push_back({place, each.text});
  }
  return names;
}

Edit rename(const Document& document, std::string_view oldName, std::string_view newName, const Setting& setting) {
  const std::string letters = upperCase(parseName(oldName).letters);
  if (std::ranges::count(findSplitNames(document, document.lowered()), letters, &SplitName::text) > 0)
    return renameSplitName(document, oldName, newName, setting);
  return rename(document, findSymbol(document, oldName), newName, setting);
}

}  // namespace typein::frontend
