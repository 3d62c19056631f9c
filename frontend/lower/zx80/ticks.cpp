#include "frontend/lower/zx80/ticks.h"

#include <algorithm>
#include <map>

namespace typein::frontend::zx80 {
namespace {

constexpr std::uint64_t kMostCycles = 1'000'000'000;  // Nested subscripts could pass any bound.

struct Cost {
  std::uint32_t fixed = 0;
  std::uint32_t perCharacter = 0;
};

// Fitted to the ROM's cycle counts for single statements. The keys are names in the grammar.
Cost costOf(std::string_view kind) {
  static const std::map<std::string_view, Cost> kCosts{{"LET", {1370}},
                                                       {"INPUT", {3000}},
                                                       {"DIM", {880}},
                                                       {"POKE", {1240}},
                                                       {"PRINT", {1790}},
                                                       {"RANDOMISE", {1600}},
                                                       {"IF", {900}},
                                                       {"FOR", {1500}},
                                                       {"NEXT", {1340}},
                                                       {"GOTO", {1580}},
                                                       {"GOSUB", {1770}},
                                                       {"RETURN", {1720}},
                                                       {"RUN", {2300}},
                                                       {"CONTINUE", {1700}},
                                                       {"STOP", {1020}},
                                                       {"CLEAR", {2100}},
                                                       {"CLS", {1770}},

                                                       {"NUMBER", {850, 200}},
                                                       {"STRING", {800, 125}},
                                                       {"LETTER", {1330}},
                                                       {"STRING_NAME", {1330}},
                                                       {"LONG_NAME", {1330, 150}},
                                                       {"ARRAY", {880}},
                                                       {"PLUS", {65}},
                                                       {"MINUS", {65}},
                                                       {"TIMES", {1190}},
                                                       {"DIVIDE", {1450}},
                                                       {"POWER", {130}},
                                                       {"AND", {60}},
                                                       {"OR", {60}},
                                                       {"LESS", {60}},
                                                       {"EQUAL", {60}},
                                                       {"GREATER", {60}},
                                                       {"NOT", {560}},
                                                       {"negation", {520}},
                                                       {"LPAREN", {530}},
                                                       {"COMMA", {400}},
                                                       {"SEMICOLON", {55}},
                                                       {"ABS", {3800}},
                                                       {"CHR", {2970}},
                                                       {"CODE", {2570}},
                                                       {"PEEK", {2100}},
                                                       {"RND", {4360}},
                                                       {"STR", {4740}},
                                                       {"TL", {2840}},
                                                       {"USR", {3310}}};
  const auto cost = kCosts.find(kind);
  return cost != kCosts.end() ? cost->second : Cost{};
}

}  // namespace

std::uint32_t cyclesOf(const Node& node) {
  const Cost cost = costOf(node.kind);
  std::uint64_t cycles = cost.fixed + cost.perCharacter * (node.range.end - node.range.begin);
  // The ROM reads a subscript twice.
  const std::uint32_t readings = node.kind == "element" ? 2 : 1;
  for (const Node& child : node.children)
    cycles += cyclesOf(child) * (child.kind == "expression" ? readings : 1);
  return std::min(cycles, kMostCycles);
}

}  // namespace typein::frontend::zx80
