#include "frontend/tokenise/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace typein::frontend {
namespace {

constexpr std::uint32_t kStep = 10;
constexpr std::size_t kLongestName = 128;
constexpr std::size_t kMostUses = 512;  // A line with more is too long for any machine, and will be refused.

bool isNameCharacter(char c) {
  return isAlphanumeric(c) || c == '_';
}

// zxtext2p writes its labels as @NAME.
std::string_view nameAt(std::string_view text) {
  const std::size_t mark = text.starts_with('@') ? 1 : 0;
  if (text.size() == mark || (mark == 0 && isDigit(text.front()))) return {};
  const std::size_t length = countWhile(text.substr(mark, kLongestName), isNameCharacter);
  return text.substr(0, length == 0 ? 0 : mark + length);
}

// A name where a line number could stand.
struct Use {
  std::size_t offset = 0;
  std::string name;
  bool afterThen = false;
};

// Notes the names in the list of targets at the offset. Gives the offset at which to go on looking for jumps.
std::size_t readTargets(std::string_view text, std::size_t at, bool afterThen, std::vector<Use>& uses) {
  while (true) {
    at += countWhile(text.substr(at), isBlank);
    const std::string_view name = nameAt(text.substr(at));
    std::size_t next = at + (name.empty() ? countWhile(text.substr(at), isDigit) : name.size());
    next += countWhile(text.substr(next), isBlank);
    const bool listGoesOn = !afterThen && text.substr(next).starts_with(',');
    if (!name.empty() && (listGoesOn || next == text.size() || text[next] == ':'))
      uses.push_back({at, std::string(name), afterThen});
    if (!listGoesOn) return at;
    at = next + 1;
  }
}

std::size_t jumpKeywordLength(std::string_view text) {
  for (const std::string_view keyword : {"GOTO", "GO TO", "GOSUB", "GO SUB", "THEN", "RUN ", "GO "})
    if (text.starts_with(keyword)) return keyword.size();
  return 0;
}

std::vector<Use> usesIn(std::string_view line) {
  const std::string capitals = upperCase(line);
  const std::string_view text = capitals;
  std::vector<Use> uses;
  bool quoted = false;
  bool inData = false;
  bool statementBegins = true;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (statementBegins && rest.starts_with("REM") && labelAt(rest).size() <= 3) break;
    if (statementBegins && rest.starts_with("DATA")) inData = true;
    if (const std::size_t length = quoted || inData ? 0 : jumpKeywordLength(rest)) {
      statementBegins = rest.starts_with("THEN");
      const std::size_t known = uses.size();
      at = readTargets(text, at + length, statementBegins, uses);
      if (uses.size() > known && uses.back().offset == at && !statementBegins) at += uses.back().name.size();
      continue;
    }
    if (rest.front() == '"') quoted = !quoted;
    if (!isBlank(rest.front())) statementBegins = rest.front() == ':' && !quoted;
    if (statementBegins) inData = false;
    ++at;
  }
  return uses;
}

bool isUnnumbered(const TextLine& line) {
  return !line.number;
}

// `PRINTA:` is a statement and `NEXTLEVEL:` may be one, so a name that begins with a keyword needs a jump to it.
std::set<std::string> namesOfJumps(const Language& language, std::span<const TextLine> lines) {
  const bool numbered = std::ranges::none_of(lines, isUnnumbered);
  std::set<std::string> names;
  for (const TextLine& line : lines) {
    for (const Use& use : usesIn(line.text.characters)) {
      const std::string_view keyword = use.afterThen ? statementKeywordAt(language, use.name) : "";
      if (keyword.empty() || (!numbered && keyword != use.name)) names.insert(use.name);
    }
  }
  return names;
}

bool definesLabel(const Language& language, const TextLine& line, const std::set<std::string>& jumps) {
  const std::string name = upperCase(labelAt(line.text.characters));
  if (name.empty()) return false;
  const std::string_view keyword = statementKeywordAt(language, line.text.characters);
  const bool standsAlone = trimmed(line.text.from(name.size() + 1)).empty();
  if (jumps.contains(name)) return keyword != name || standsAlone;
  return !line.number && (keyword.empty() || (standsAlone && keyword != name));
}

// Lines without numbers go up in tens from the line before, or in ones where tens would pass the next number.
void numberLines(const Language& language, std::vector<TextLine>& lines) {
  std::uint32_t previous = 0;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto numbered = std::find_if_not(line, lines.end(), isUnnumbered);
    const std::uint32_t limit = numbered == lines.end() ? language.lastLine + 1 : *numbered->number;
    const std::uint32_t step = previous + kStep * (numbered - line) < limit ? kStep : 1;
    for (; line != numbered; ++line)
      line->number = previous += step;
    if (line != lines.end()) previous = *(line++)->number;
  }
}

using Labels = std::map<std::string, std::uint32_t>;

// A label that stands alone belongs to the next line.
Labels takeLabels(Listing& listing, const std::vector<bool>& labelled) {
  Labels labels;
  std::vector<std::string> waiting;
  std::vector<TextLine> kept;
  for (std::size_t i = 0; i < listing.lines.size(); ++i) {
    TextLine& line = listing.lines[i];
    if (labelled[i]) {
      const std::string name = upperCase(labelAt(line.text.characters));
      if (!labels.emplace(name, *line.number).second)
        refuse(listing.file, line.position, fmt::format("the label {} is on two lines", name));
      waiting.push_back(name);
      line.text.replace(0, name.size() + 1, "");
      line.text.trimStart();
      if (line.text.size() == 0 && i + 1 < listing.lines.size()) continue;
      if (line.text.size() == 0) line.text.append("rem", line.position);
    }
    for (const std::string& name : waiting)
      labels[name] = *line.number;
    waiting.clear();
    kept.push_back(std::move(line));
  }
  listing.lines = std::move(kept);
  return labels;
}

void resolveUses(const Language& language, const Labels& labels, Text& text, std::vector<TextRemark>& remarks) {
  const std::vector<Use> uses = usesIn(text.characters);
  if (uses.size() > kMostUses) return;
  for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
    const std::string_view keyword = use->afterThen ? statementKeywordAt(language, use->name) : "";
    const auto label = labels.find(use->name);
    // On the ZX80 a jump takes any expression, so a plain name may well be a variable.
    const bool mayBeVariable = !language.linksLines && !use->name.starts_with('@');
    if (label != labels.end() && keyword != use->name) {
      const std::string_view jump = use->afterThen && !language.linksLines ? "GO TO " : "";
      text.replace(use->offset, use->name.size(), fmt::format("{}{}", jump, label->second));
    } else if (keyword.empty() && !mayBeVariable) {
      remarks.push_back({"undefined-line", fmt::format("there is no label {}", use->name),
                         text.positionOf(use->offset, use->name.size())});
    }
  }
}

}  // namespace

std::string_view labelAt(std::string_view text) {
  const std::string_view name = nameAt(text);
  return text.substr(name.size()).starts_with(':') ? name : std::string_view();
}

bool usesLabels(const Language& language, std::span<const TextLine> lines) {
  const std::set<std::string> jumps = namesOfJumps(language, lines);
  return std::ranges::any_of(lines, [&](const TextLine& line) {
    return jumps.contains(upperCase(labelAt(line.text.characters))) && definesLabel(language, line, jumps);
  });
}

std::vector<TextRemark> resolveLabels(const Language& language, Listing& listing) {
  const std::set<std::string> jumps = namesOfJumps(language, listing.lines);
  std::vector<bool> labelled;
  labelled.reserve(listing.lines.size());
  for (TextLine& line : listing.lines) {
    labelled.push_back(definesLabel(language, line, jumps));
    // A line that has its own number must stay, because a jump may name that.
    if (labelled.back() && line.number &&
        trimmed(line.text.characters).size() == labelAt(line.text.characters).size() + 1)
      line.text.append("rem", line.position);
  }
  numberLines(language, listing.lines);
  const Labels labels = takeLabels(listing, labelled);
  std::vector<TextRemark> remarks;
  for (TextLine& line : listing.lines)
    resolveUses(language, labels, line.text, remarks);
  return remarks;
}

}  // namespace typein::frontend
