#include "ir/core/effects.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace typein::ir {

const Effects* findEffects(std::string_view function) {
  struct Row {
    std::string_view function;
    Effects effects;
  };
  static constexpr Row kRows[] = {
#define EFFECTS(function, effects) {#function, {effects}},
#define WHOLE(function, effects, least, most) {#function, {effects, true, least, most}},
#include "ir/core/effects.def"
  };
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const Effects*> byName;
    for (const Row& row : kRows)
      byName[row.function] = &row.effects;
    return byName;
  }();
  const auto found = kByName.find(function);
  return found == kByName.end() ? nullptr : found->second;
}

const Effects& effectsOf(const Instruction& instruction) {
  static constexpr Effects kOfConstant;
  return instruction.callee.empty() ? kOfConstant : *findEffects(instruction.callee);
}

bool hasEffect(const Block& block, int any) {
  return std::ranges::any_of(block.instructions, [any](const Instruction& each) { return effectsOf(each).has(any); });
}

Meaning meaningOf(const Instruction& instruction) {
  if (instruction.op != Op::Call) return Meaning::None;
  static const std::unordered_map<std::string_view, Meaning> kMeanings{
#define MEANING(function, meaning) {#function, Meaning::meaning},
#include "ir/core/effects.def"
  };
  const auto found = kMeanings.find(instruction.callee);
  return found == kMeanings.end() ? Meaning::None : found->second;
}

std::vector<OperandLimit> limitsOf(const Instruction& instruction) {
  static constexpr std::pair<std::string_view, OperandLimit> kRows[] = {
#define LIMIT(function, operand, least, most) {#function, {operand, least, most}},
#include "ir/core/effects.def"
  };
  std::vector<OperandLimit> limits;
  for (const auto& [function, limit] : kRows) {
    if (function == instruction.callee) limits.push_back(limit);
  }
  return limits;
}

}  // namespace typein::ir
