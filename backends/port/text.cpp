#include "backends/port/text.h"

#include "ir/core/diagnostic.h"
#include "runtime/charset/ascii.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/core.h>

namespace typein::port {

std::size_t endOfLiteral(std::string_view code, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < code.size() && code[at] != code[opening])
    at += code[at] == '\\' ? 2 : 1;
  return at;
}

void forEachIdentifier(std::string_view code, const std::function<void(std::string_view name, char next)>& visit) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::size_t first = at;
    if (code[at] == '"' || code[at] == '\'') {
      at = endOfLiteral(code, at);
    } else if (code.substr(at).starts_with("//")) {
      at = std::min(code.find('\n', at), code.size());
    } else if (charset::isWordCharacter(code[at])) {
      while (at + 1 < code.size() && charset::isWordCharacter(code[at + 1]))
        ++at;
      const char next = at + 1 < code.size() ? code[at + 1] : '\n';
      const bool isLabel = next == ':' || code.substr(0, first).ends_with("goto ");
      if (std::isdigit(code[first]) == 0 && !isLabel) visit(code.substr(first, at + 1 - first), next);
    }
  }
}

std::vector<std::string> identifiersIn(std::string_view code) {
  std::vector<std::string> names;
  forEachIdentifier(code, [&](std::string_view name, char /*next*/) { names.emplace_back(name); });
  return names;
}

std::string comment(std::string_view text) {
  std::string safe = ir::printable(text);
  safe.erase(safe.find_last_not_of(' ') + 1);
  // A backslash, or its trigraph, would join the next row to the comment.
  if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += '.';
  return safe.empty() ? "//" : "// " + safe;
}

std::string numberLiteral(double value) {
  const bool isInt = value == std::floor(value) && std::fabs(value) <= INT32_MAX;
  if (isInt) return std::to_string(static_cast<int>(value));
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string joined(const std::vector<std::string>& items, std::string_view between) {
  std::string text;
  for (const std::string& item : items)
    text += (&item == items.data() ? "" : std::string(between)) + item;
  return text;
}

// The blank that is in the fewest brackets, and the last of those.
static std::size_t placeToBreak(std::string_view row, std::size_t room) {
  std::size_t best = std::string_view::npos;
  int bestNesting = INT32_MAX;
  int nesting = 0;
  for (std::size_t at = 1; at < row.size() && (at <= room || best == std::string_view::npos); ++at) {
    if (row[at - 1] == '"') at = endOfLiteral(row, at - 1) + 1;
    if (at >= row.size()) break;
    if (row[at] == '"' && row[at - 1] == '"') continue;
    nesting += row[at] == '(' ? 1 : row[at] == ')' ? -1 : 0;
    const bool mayBreak = row[at] == ' ' && std::string_view(",&|+").find(row[at - 1]) != std::string_view::npos;
    if (!mayBreak || at < room / 3 || nesting > bestNesting || (at > room && best != std::string_view::npos)) continue;
    best = at;
    bestNesting = nesting;
  }
  return best;
}

std::string wrapped(std::string_view row, int depth) {
  std::string text;
  std::string indent(2 * depth, ' ');
  while (indent.size() + row.size() > kWidestRow && indent.size() < kWidestRow / 2 && !row.starts_with("//")) {
    const std::size_t at = placeToBreak(row, kWidestRow - indent.size());
    if (at == std::string_view::npos) break;
    text += indent + std::string(row.substr(0, at)) + "\n";
    row.remove_prefix(at + 1);
    indent.assign(2 * depth + 4, ' ');
  }
  return text + indent + std::string(row) + "\n";
}

}  // namespace typein::port
