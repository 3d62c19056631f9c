#include "frontend/lower/zx80/ticks.h"

#include <map>

namespace typein::frontend::zx80 {
namespace {

struct Cost {
  std::uint32_t fixed = 0;
  std::uint32_t perCharacter = 0;
};

// Fitted to the ROM's cycle counts for single statements. The keys are the grammar's tokens.
Cost costOf(std::string_view kind) {
  static const std::map<std::string_view, Cost> kCosts{
      // COSTS
      {"LET", {2000}},
      // END
  };
  const auto cost = kCosts.find(kind);
  return cost != kCosts.end() ? cost->second : Cost{};
}

std::uint64_t cyclesOf(const Node& node, bool isTarget) {
  const Cost cost = costOf(node.kind);
  std::uint64_t cycles = cost.fixed + cost.perCharacter * (node.range.end - node.range.begin);
  for (const Node& child : node.children)
    cycles += cyclesOf(child, isTarget);
  // The ROM reads a subscript twice. For a target the first reading only checks it, and takes about half as long.
  if (node.kind == "element") cycles += cyclesOf(node.children[1], isTarget) / (isTarget ? 2 : 1);
  return cycles;
}

}  // namespace

std::uint32_t cyclesOfStatement(const Node& statement) {
  return cyclesOf(statement, false);
}

}  // namespace typein::frontend::zx80
