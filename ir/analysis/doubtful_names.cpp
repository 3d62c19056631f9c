#include "ir/analysis/doubtful_names.h"

#include "ir/core/effects.h"
#include "runtime/charset/ascii.h"

#include <algorithm>
#include <set>

namespace typein::analysis {

bool failsToBeRead(const ir::Block& block) {
  return std::ranges::count(block.instructions, ir::Meaning::Fails, ir::meaningOf) > 0;
}

bool isBrokenFor(const ir::Program& program, const ir::Block& block) {
  const ir::Language& language = program.traits->language;
  if (block.terminator.flow != ir::Flow::Fail || !language.findsKeywordsInNames) return false;
  const std::vector<std::uint8_t>& image = program.source.image;
  std::string shape;
  for (std::uint32_t at = block.range.begin; at < block.range.end && image[at] != '"'; ++at) {
    const char letter = static_cast<char>(image[at]);
    if (letter != ' ') shape += charset::isDigit(letter) ? "0" : "<" + std::string(language.keyword(image[at])) + ">";
  }
  return shape.starts_with("<FOR>") || shape.find("0<TO>", shape.find("<=>")) != std::string::npos;
}

bool hasUnreadText(const ir::Block& block) {
  return failsToBeRead(block) || block.terminator.flow == ir::Flow::Anywhere;
}

std::vector<ir::VariableId> variablesSpeltIn(const ir::Program& program, const ir::Block& block) {
  const auto* image = reinterpret_cast<const char*>(program.source.image.data());
  std::set<std::string_view> names;
  bool quoted = false;
  for (std::uint32_t at = block.range.begin; at < block.range.end; ++at) {
    quoted ^= image[at] == '"';
    if (quoted || !charset::isUpper(image[at])) continue;
    names.emplace(image + at, 1);
    names.emplace(image + at, 2);
  }
  std::vector<ir::VariableId> found;
  for (ir::VariableId id = 0; id < std::ssize(program.variables) && !names.empty(); ++id) {
    const std::string_view name = program.variables[id].name;
    if (names.contains(name.substr(0, name.find_first_of("$%")))) found.push_back(id);
  }
  return found;
}

}  // namespace typein::analysis
