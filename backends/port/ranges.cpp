#include "backends/port/ranges.h"

#include "ir/core/effects.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace typein::port {
namespace {

using ir::Op;

constexpr ValueRange kWord{INT16_MIN, INT16_MAX, true};
constexpr ValueRange kByte{0, UINT8_MAX, true};
constexpr int kMostGrowths = 6;

// A subroutine may finish a loop of its caller's counter, and each such NEXT adds a step. The stack holds fewer.
constexpr int kMostExtraSteps = 32;

// Rounding keeps the order of numbers, so the corners bound every result.
template <class Operation>
ValueRange corners(ValueRange a, ValueRange b, Operation apply) {
  const std::initializer_list<double> results{apply(a.least, b.least), apply(a.least, b.most), apply(a.most, b.least),
                                              apply(a.most, b.most)};
  if (std::ranges::any_of(results, [](double result) { return std::isnan(result); })) return {};
  return {std::min(results), std::max(results), a.isWhole && b.isWhole};
}

ValueRange quotient(ValueRange a, ValueRange b) {
  ValueRange result = b.contains(0) ? ValueRange() : corners(a, b, std::divides());
  result.isWhole = false;
  return result;
}

ValueRange floored(ValueRange a) {
  return {std::floor(a.least), std::floor(a.most), true};
}

ValueRange magnitude(ValueRange a) {
  return {a.contains(0) ? 0 : std::min(std::fabs(a.least), std::fabs(a.most)), std::max(-a.least, a.most), a.isWhole};
}

// What is outside stops the program.
ValueRange clamped(ValueRange a, ValueRange bounds) {
  return {std::clamp(a.least, bounds.least, bounds.most), std::clamp(a.most, bounds.least, bounds.most), true};
}

ValueRange bitwise(ValueRange a, ValueRange b, bool isAnd) {
  if (a.isWithin({-1, 0}) && b.isWithin({-1, 0})) return {-1, 0, true};
  return isAnd && b.least >= 0 ? clamped({0, b.most}, kWord) : kWord;
}

bool givesWord(const ir::Instruction& instruction) {
  return instruction.type == ir::Type::Int && effectsOf(instruction).givesWhole;
}

}  // namespace

ValueRange ValueRange::of(double value) {
  return {value, value, value == std::floor(value)};
}

ValueRange hull(ValueRange a, ValueRange b) {
  return {std::min(a.least, b.least), std::max(a.most, b.most), a.isWhole && b.isWhole};
}

std::pair<ir::VariableId, ir::VariableId> definedBy(const ir::Program& program, const ir::UserFunction& function) {
  const std::vector<ir::Instruction>& instructions = program.blocks[function.owner].instructions;
  const std::vector<ir::Value>& places = instructions.back().operands;
  return {instructions[places[0]].variable, instructions[places[1]].variable};
}

Ranges::Ranges(const ir::Program& program, ValueRange data)
    : program(program), data(data), variables(program.variables.size(), ValueRange::of(0)), assigned(variables),
      growths(variables.size()) {
  do {
    hasGrown.assign(variables.size(), false);
    for (const ir::Block& block : program.blocks)
      noteStores(block);
    for (const ir::UserFunction& function : program.userFunctions) {
      const auto [name, parameter] = definedBy(program, function);
      const ir::Instruction& last = function.body.instructions.back();
      widen(name, last.op == Op::YieldFloat ? in(function.body, parameter)[last.operands[0]] : ValueRange());
    }
  } while (std::ranges::count(hasGrown, true) > 0);
}

void Ranges::widen(ir::VariableId variable, ValueRange value) {
  const ValueRange old = variables[variable];
  ValueRange grown = hull(old, value);
  if (grown != old && growths[variable] >= kMostGrowths) {
    if (grown.least < old.least) grown.least = ValueRange().least;
    if (grown.most > old.most) grown.most = ValueRange().most;
  }
  const ir::VariableType type = program.variables[variable].type;
  if (type == ir::VariableType::Integer || type == ir::VariableType::Word) grown = clamped(floored(grown), kWord);
  if (grown == old) return;
  growths[variable] += hasGrown[variable] ? 0 : 1;
  hasGrown[variable] = true;
  variables[variable] = grown;
}

void Ranges::noteStores(const ir::Block& block) {
  const std::vector<ValueRange> values = in(block);
  const auto assign = [&](ir::VariableId variable, ValueRange value) {
    assigned[variable] = hull(assigned[variable], value);
    widen(variable, value);
  };
  const auto count = [&](ir::VariableId variable, ValueRange limit, ValueRange step) {
    assign(variable, {limit.least, limit.most, true});
    const ValueRange steps = corners(step, {0, kMostExtraSteps, true}, std::multiplies());
    widen(variable, corners(assigned[variable], steps, std::plus()));
  };
  bool readsData = false;
  for (const ir::Instruction& instruction : block.instructions) {
    const std::vector<ir::Value>& operands = instruction.operands;
    const auto placed = [&] { return block.instructions[operands[0]].variable; };
    readsData = readsData || instruction.op == Op::BeginRead;
    if (instruction.op == Op::StoreFloat || instruction.op == Op::StoreInteger) assign(placed(), values[operands[1]]);
    if (instruction.op == Op::ReadFloat || instruction.op == Op::ReadInteger)
      assign(placed(), readsData ? data : ValueRange());
    if (instruction.op == Op::SetWord || instruction.op == Op::SetWordElement)
      assign(instruction.variable, values[operands.back()]);
    if (instruction.op == Op::For) count(placed(), values[operands[1]], values[operands[2]]);
    if (instruction.op == Op::WordFor) assign(instruction.variable, values[operands[0]]);
    // The ZX80's NEXT still counts when its loop has ended.
    if (instruction.op == Op::WordNext) assign(instruction.variable, {0, kWord.most, true});
  }
}

std::vector<ValueRange> Ranges::in(const ir::Block& block, ir::VariableId parameter) const {
  std::vector<ValueRange> values;
  std::vector<ValueRange> kept;  // As the next operation sees them.
  for (const ir::Instruction& instruction : block.instructions) {
    const bool isParameter = parameter != ir::kNone && instruction.variable == parameter;
    values.push_back(isParameter ? ValueRange() : result(instruction, kept));
    kept.push_back(values.back());
    const bool isSum = instruction.op == Op::WordAdd || instruction.op == Op::WordSubtract;
    if (givesWord(instruction) && !isSum) kept.back() = clamped(kept.back(), kWord);
  }
  return values;
}

ValueRange Ranges::result(const ir::Instruction& instruction, const std::vector<ValueRange>& values) const {
  const ValueRange a = instruction.operands.empty() ? ValueRange() : values[instruction.operands.front()];
  const ValueRange b = instruction.operands.size() < 2 ? ValueRange() : values[instruction.operands[1]];
  if (instruction.variable != ir::kNone) return variables[instruction.variable];
  switch (instruction.op) {
  case Op::ConstInt:
  case Op::ConstFloat:
    return ValueRange::of(instruction.constant);
  case Op::LoadFloat:
  case Op::LoadInteger:
    return a;
  case Op::ToByte:
  case Op::ToSubscript:
    return a;  // The helper that takes it does the rounding.
  case Op::Add:
  case Op::WordAdd:
    return corners(a, b, std::plus());
  case Op::Subtract:
  case Op::WordSubtract:
    return corners(a, b, std::minus());
  case Op::Multiply:
  case Op::WordMultiply:
    return corners(a, b, std::multiplies());
  case Op::Divide:
    return quotient(a, b);
  case Op::WordDivide:
    return b.least > 0 ? hull(clamped(a, kWord), ValueRange::of(0)) : kWord;
  case Op::Negate:
  case Op::WordNegate:
    return {-a.most, -a.least, a.isWhole};
  case Op::Int:
    return floored(a);
  case Op::Abs:
    return magnitude(a);
  case Op::WordAbs:
    return a.least > INT16_MIN ? magnitude(a) : kWord;
  case Op::Sgn:
    return {-1, 1, true};
  case Op::Sin:
  case Op::Cos:
    return {-1, 1};
  case Op::Rnd:
    return {0, 1};
  case Op::WordRnd:
    return a.least > 0 ? clamped({1, a.most}, kWord) : kWord;
  case Op::Len:
  case Op::Asc:
    return kByte;
  case Op::Compare:
  case Op::CompareStrings:
  case Op::WordCompare:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::LogicalNot:
    return hull(ValueRange::of(0), ValueRange::of(program.traits->trueValue));
  case Op::BitAnd:
  case Op::WordAnd:
    return bitwise(a, b, true);
  case Op::BitOr:
  case Op::WordOr:
    return bitwise(a, b, false);
  case Op::BitNot:
  case Op::WordNot:
    return bitwise(a, a, false);
  default:
    return instruction.type == ir::Type::Int ? kWord : ValueRange();
  }
}

}  // namespace typein::port
