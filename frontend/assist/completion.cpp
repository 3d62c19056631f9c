#include "frontend/assist/completion.h"

#include "frontend/tokenise/c64_escapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace typein::frontend {
namespace {

using Kind = Candidate::Kind;

constexpr std::size_t kLongestEscape = 24;

constexpr auto kDirectives = std::to_array<ir::KeywordHelp>({
    {"#dialect", "#dialect zx80|c64|applesoft", "Names the machine."},
    {"#include", "#include \"FILE\"", "Puts another listing's rows here."},
    {"#bindata", "#bindata \"FILE\",LENGTH,OFFSET,FIRST LINE,STEP", "Makes DATA lines of a file's bytes."},
    {"#poke", "#poke ADDRESS=BYTE,...", "Puts bytes in memory before the program runs."},
    {"#load", "#load FILE@ADDRESS", "Puts a file's bytes in memory before the program runs."},
    {"#linestep", "#linestep N", "The step for lines with no numbers."},
    {"#lineskip", "#lineskip N", "The next line's number is a multiple of N."},
    {"#lowercase", "#lowercase", "On the C64, capitals in strings are shifted letters."},
    {"#uppercase", "#uppercase", "On the C64, letters of both cases are plain."},
});

bool isTypedInName(char c) {
  return isWordCharacter(c) || c == '@';
}

std::vector<Candidate> escapesOf(ir::Alphabet alphabet) {
  std::vector<Candidate> escapes;
  for (const NamedEscape& escape : alphabet == ir::Alphabet::Petscii ? namedC64Escapes() : std::vector<NamedEscape>())
    escapes.push_back({Kind::Escape, escape.text, fmt::format("CHR$({})", escape.code)});
  for (char letter = 'A'; letter <= 'Z' && alphabet == ir::Alphabet::Ascii; ++letter)
    escapes.push_back({Kind::Escape, fmt::format("{{CTRL-{}}}", letter), fmt::format("CHR$({})", letter - '@')});
  return escapes;
}

// Whether the end of the text is in a string, a comment or DATA.
bool isInText(const Document& document, std::string_view before) {
  Text text;
  text.append(std::string(afterNumber(trimmed(before))) + "x", {});
  const std::vector<Context> contexts =
      contextsOf(document.language(), tokeniserOf(document.dialect()).encode(text, document.reading.spelling).bytes);
  return isComment(trimmed(before)) || (!contexts.empty() && contexts.back() != Context::Statement);
}

bool followsJump(std::string_view before) {
  const std::string capitals = upperCase(trimmedEnd(before));
  const bool isInList = capitals.ends_with(',') && contains(capitals.substr(capitals.rfind(':') + 1), "GO");
  return isInList || std::ranges::any_of(std::array{"GOTO", "GOSUB", "GO TO", "GO SUB", "THEN", "RUN"},
                                         [&](std::string_view keyword) { return capitals.ends_with(keyword); });
}

void addKeywords(const Document& document, bool inLowerCase, std::vector<Candidate>& candidates) {
  for (const ir::KeywordHelp& help : document.language().help)
    candidates.push_back({Kind::Keyword, inLowerCase ? lowerCase(help.keyword) : std::string(help.keyword),
                          std::string(help.form), std::string(help.meaning)});
}

// Each as it is first written. What is being typed is not one yet.
void addNames(const Document& document, const Occurrence* typed, std::vector<Candidate>& candidates) {
  std::set<std::pair<std::size_t, std::string>> seen;
  for (const Occurrence& each : document.index.occurrences) {
    const Symbol& symbol = document.index.symbols[each.symbol];
    if (&each == typed || !symbol.isName() || !seen.emplace(each.symbol, each.spelling).second) continue;
    const bool isFunction = symbol.kind == Symbol::Kind::Function;
    candidates.push_back({isFunction ? Kind::Function : Kind::Variable,
                          fmt::format("{}{}{}", document.textAt(each.place), symbol.suffix(),
                                      symbol.kind == Symbol::Kind::Variable ? "" : "("),
                          isFunction                           ? "after FN"
                          : symbol.kind == Symbol::Kind::Array ? "array"
                                                               : "variable"});
  }
}

void addTargets(const Document& document, std::vector<Candidate>& candidates) {
  for (const Occurrence& each : document.index.occurrences) {
    if (!each.defines || document.index.symbols[each.symbol].isName() || each.place.width == 0) continue;
    const std::string_view rest = document.textAt({each.place.row, each.place.column + each.place.width, UINT16_MAX});
    if (!document.textAt(each.place).starts_with('#'))
      candidates.push_back({Kind::Target, std::string(document.textAt(each.place)), std::string(trimmed(rest))});
  }
}

}  // namespace

Completion completionAt(const Document& document, std::uint32_t row, std::uint32_t column) {
  const std::string_view before = document.textAt({row, 1, column - 1});
  const auto from = [&](std::size_t offset) {
    return ir::Position{row, static_cast<std::uint32_t>(offset + 1),
                        static_cast<std::uint32_t>(before.size() - offset)};
  };
  const std::size_t brace = before.find_last_of("{}\"");
  if (brace != std::string_view::npos && before[brace] == '{' && before.size() - brace < kLongestEscape) {
    Completion completion{from(brace), escapesOf(document.language().alphabet)};
    // An editor may have closed the brace already.
    completion.place.width += document.textAt({row, column, 1}) == "}" ? 1 : 0;
    return completion;
  }
  const std::size_t start = before.rend() - std::find_if_not(before.rbegin(), before.rend(), isTypedInName);
  Completion completion{from(start)};
  if (trimmed(before.substr(0, start)) == "#") {
    completion.place = from(before.find('#'));
    for (const ir::KeywordHelp& help : kDirectives)
      completion.candidates.push_back(
          {Kind::Directive, std::string(help.keyword), std::string(help.form), std::string(help.meaning)});
  }
  const bool isInLineNumber = leadingNumber(trimmed(before)) &&
                              afterNumber(before.substr(countWhile(before, isBlank))).empty() && start < before.size();
  if (isInLineNumber || isInText(document, before.substr(0, start))) return completion;

  const Occurrence* typed = document.index.occurrenceAt(row, column);
  const bool inLowerCase =
      document.reading.spelling.capitalsAreShifted ||
      (document.language().alphabet != ir::Alphabet::Petscii && std::ranges::any_of(before.substr(start), isLower));
  addKeywords(document, inLowerCase, completion.candidates);
  addNames(document, typed, completion.candidates);
  // With no blanks, as in IFA=BTHENPRI, only the end of the word is being typed.
  const auto fits = [word = upperCase(before.substr(start))](const Candidate& each) {
    return startsWithWord(each.text, word);
  };
  if (typed != nullptr && typed->place.column > start && std::ranges::none_of(completion.candidates, fits))
    completion.place = from(std::min<std::size_t>(typed->place.column - 1, before.size()));
  if (followsJump(before.substr(0, completion.place.column - 1))) addTargets(document, completion.candidates);
  return completion;
}

}  // namespace typein::frontend
