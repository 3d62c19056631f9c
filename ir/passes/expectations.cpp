#include "ir/passes/expectations.h"

#include <algorithm>
#include <cmath>

namespace typein::passes {
namespace {

using ir::Op;
using Kind = Expected::Kind;

constexpr double kUnbounded = Expected::kUnbounded;
constexpr int kRoundsBeforeWidening = 4;
constexpr int kMostRounds = 20;

constexpr Expected kByte{Kind::Whole, 0, 255};
constexpr Expected kWord{Kind::Whole, INT16_MIN, INT16_MAX};
constexpr Expected kForeign{Kind::Foreign, -kUnbounded, kUnbounded};
constexpr Expected kFraction{Kind::Fraction, -kUnbounded, kUnbounded};

Expected exactly(double value) {
  return {value == std::floor(value) ? Kind::Whole : Kind::Fraction, value, value};
}

Expected join(const Expected& one, const Expected& other) {
  return {std::max(one.kind, other.kind), std::min(one.least, other.least), std::max(one.most, other.most)};
}

Expected negated(const Expected& value) {
  return {value.kind, -value.most, -value.least};
}

Expected sum(const Expected& left, const Expected& right) {
  return {std::max(left.kind, right.kind), left.least + right.least, left.most + right.most};
}

Expected product(const Expected& left, const Expected& right) {
  Expected result{std::max(left.kind, right.kind)};
  for (const double one : {left.least, left.most}) {
    for (const double other : {right.least, right.most}) {
      const double corner = one == 0 || other == 0 ? 0 : one * other;
      result = join(result, {result.kind, corner, corner});
    }
  }
  return result;
}

// The ROM's results are a little off, so the bounds are too.
Expected quotient(const Expected& left, const Expected& right) {
  constexpr double kSlack = 1e-8;
  if (right.least <= 0) return kFraction;
  return product(left, {Kind::Fraction, (1 - kSlack) / right.most, (1 + kSlack) / right.least});
}

Expected floored(const Expected& value) {
  const bool isWhole = value.kind == Kind::Whole;
  return {Kind::Whole, std::floor(value.least), isWhole ? value.most : std::floor(value.most)};
}

Expected clamped(const Expected& value, double low, double high) {
  return {Kind::Whole, std::clamp(std::floor(value.least), low, high), std::clamp(std::floor(value.most), low, high)};
}

Expected bitAnd(const Expected& left, const Expected& right) {
  if (right.least >= 0) return {Kind::Whole, 0, std::min<double>(right.most, INT16_MAX)};
  return left.least >= -1 && left.most <= 0 && right.least >= -1 && right.most <= 0 ? Expected{Kind::Whole, -1, 0}
                                                                                    : kWord;
}

// The variable that a store or a read writes.
ir::VariableId ownerOf(const ir::Block& block, const ir::Instruction& instruction) {
  return block.instructions[instruction.operands.front()].variable;
}

// The variable, if the value is a simple variable divided by something.
ir::VariableId dividendOf(const ir::Block& block, ir::Value value) {
  const ir::Instruction& division = block.instructions[value];
  return division.op == Op::Divide ? ownerOf(block, division) : ir::kNone;
}

}  // namespace

Expectations::Expectations(const ir::Program& program)
    : program(program), variables(program.variables.size()), sizes(variables.size()), writers(variables.size()),
      functions(variables.size()), isDividedDown(variables.size()) {
  findDefinitions();
  assumeZeroUnlessSetFirst();
  bool changed = true;
  for (int round = 0; changed && round < kMostRounds; ++round) {
    changed = false;
    for (const ir::Block& block : program.blocks)
      changed = learnFrom(block, round >= kRoundsBeforeWidening) || changed;
    for (const ir::Thunk& thunk : program.thunks)
      if (thunk.reader == abi::Reader::Function)
        changed = learnFrom(thunk.body, round >= kRoundsBeforeWidening) || changed;
  }
  for (Expected& variable : variables)
    if (variable.kind == Kind::Nothing) variable = kForeign;
  measureMemory();
}

void Expectations::findDefinitions() {
  std::vector<int> definitions(variables.size());
  for (const ir::Thunk& thunk : program.thunks) {
    if (thunk.reader != abi::Reader::Function) continue;
    const ir::Block& owner = program.blocks[thunk.owner];
    const ir::Instruction& define = owner.instructions.back();
    const ir::VariableId name = ownerOf(owner, define);
    const bool isOnly = ++definitions[name] == 1;
    functions[name] = {isOnly ? &thunk.body : nullptr, owner.instructions[define.operands[1]].variable};
  }
  for (const ir::Block& block : program.blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      if (instruction.access == ir::Access::Write) writers[instruction.variable].push_back(&block);
      const ir::VariableId divided = instruction.op == Op::Int ? dividendOf(block, instruction.operands[0]) : ir::kNone;
      if (divided != ir::kNone) isDividedDown[divided] = true;
    }
  }
}

// X=X/F, in a program that tests X for factors, is likely to come out whole.
bool Expectations::removesFactor(const ir::Block& block, const ir::Instruction& store) const {
  const ir::VariableId variable = ownerOf(block, store);
  return dividendOf(block, store.operands[1]) == variable && isDividedDown[variable];
}

// A constant that is set once at the top, as in B=1024, is never 0 where it matters.
void Expectations::assumeZeroUnlessSetFirst() {
  std::vector<bool> seen(variables.size());
  for (const ir::Block& block : program.blocks) {
    // A store comes after what it reads, though its place comes before.
    for (auto instruction = block.instructions.rbegin(); instruction != block.instructions.rend(); ++instruction) {
      if (instruction->variable == ir::kNone || instruction->op == Op::Declare || seen[instruction->variable]) continue;
      seen[instruction->variable] = true;
      if (instruction->op != Op::Variable || block.continues) variables[instruction->variable] = exactly(0);
    }
  }
}

bool Expectations::learn(ir::VariableId variable, const Expected& value, bool widens) {
  if (value.kind == Kind::Nothing) return false;
  const Expected before = variables[variable];
  Expected after = join(before, value);
  if (widens && before.kind != Kind::Nothing && after.least < before.least) after.least = -kUnbounded;
  if (widens && before.kind != Kind::Nothing && after.most > before.most) after.most = kUnbounded;
  variables[variable] = after;
  return after != before;
}

bool Expectations::learnFrom(const ir::Block& block, bool widens) {
  const std::vector<Expected> values = valuesOf(block);
  bool changed = false;
  Expected stored;
  for (const ir::Instruction& instruction : block.instructions) {
    const auto operand = [&](std::size_t i) { return values[instruction.operands[i]]; };
    const auto write = [&](const Expected& value) {
      changed = learn(ownerOf(block, instruction), value, widens) || changed;
    };
    if (instruction.op == Op::StoreFloat) {
      stored = operand(1);
      if (stored.kind == Kind::Fraction && removesFactor(block, instruction)) stored.kind = Kind::Foreign;
      write(stored);
    }
    if (instruction.op == Op::StoreInteger && operand(1).kind != Kind::Nothing)
      write(operand(1).kind == Kind::Whole ? clamped(operand(1), INT16_MIN, INT16_MAX) : kWord);
    if (instruction.op == Op::ReadFloat) write(kForeign);
    if (instruction.op == Op::ReadInteger) write(kWord);
    if (instruction.op == Op::For && stored.kind != Kind::Nothing && operand(1).kind != Kind::Nothing &&
        operand(2).kind != Kind::Nothing) {
      Expected last = sum(join(stored, operand(1)), operand(2));
      last.kind = std::max(stored.kind, operand(2).kind);
      if (operand(2).least >= 0) last.least = stored.least;
      if (operand(2).most <= 0) last.most = stored.most;
      write(last);
    }
    if (instruction.op == Op::CallFunction && functions[instruction.variable].parameter != ir::kNone)
      changed = learn(functions[instruction.variable].parameter, operand(0), widens) || changed;
    if (instruction.op == Op::YieldFloat)
      for (ir::VariableId name = 0; name < std::ssize(functions); ++name)
        if (functions[name].body == &block) changed = learn(name, operand(0), widens) || changed;
  }
  return changed;
}

std::vector<Expected> Expectations::valuesOf(const ir::Block& block) const {
  std::vector<Expected> values;
  values.reserve(block.instructions.size());
  for (ir::Value value = 0; value < std::ssize(block.instructions); ++value)
    values.push_back(resultOf(block, value, values));
  return values;
}

Expected Expectations::resultOf(const ir::Block& block, ir::Value value, const std::vector<Expected>& earlier) const {
  const ir::Instruction& instruction = block.instructions[value];
  const auto operand = [&](std::size_t i) { return earlier[instruction.operands[i]]; };
  if (std::ranges::any_of(instruction.operands, [&](ir::Value used) { return earlier[used].kind == Kind::Nothing; }))
    return {};
  switch (instruction.op) {
  case Op::ConstInt:
  case Op::ConstFloat:
    return exactly(instruction.constant);
  case Op::GetFloat:
  case Op::GetInteger:
    return variables[instruction.variable];
  case Op::CallFunction:
    return functions[instruction.variable].body ? variables[instruction.variable] : kFraction;
  case Op::LoadFloat:
  case Op::LoadInteger:
    return variables[ownerOf(block, instruction)];
  case Op::Add:
    return sum(operand(0), operand(1));
  case Op::Subtract:
    return sum(operand(0), negated(operand(1)));
  case Op::Multiply:
    return product(operand(0), operand(1));
  case Op::Divide:
    return quotient(operand(0), operand(1));
  case Op::Negate:
    return negated(operand(0));
  case Op::Abs:
    return {operand(0).kind, 0, std::max(-operand(0).least, operand(0).most)};
  case Op::Int:
  case Op::ToByte:
  case Op::ToAddress:
  case Op::ToSubscript:
    return floored(operand(0));
  case Op::Compare:
  case Op::CompareStrings:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::LogicalNot:
    return join(exactly(0), exactly(program.traits->trueValue));
  case Op::BitAnd:
    return bitAnd(operand(0), operand(1));
  case Op::BitOr:
  case Op::BitNot:
    return kWord;
  case Op::Sgn:
    return {Kind::Whole, -1, 1};
  case Op::Peek:
  case Op::Len:
  case Op::Asc:
    return kByte;
  case Op::Rnd:
    return {Kind::Fraction, 0, 1};
  case Op::Val:
  case Op::Call:
  case Op::Usr:
    return kForeign;
  default:
    return kFraction;
  }
}

void Expectations::measureMemory() {
  constexpr double kScalarSize = 7;
  constexpr double kLargestElement = 5;
  constexpr double kZeroPageEnd = 0x100;
  constexpr double kMemoryEnd = 0x10000;
  double end = program.traits->imageAddress + std::ssize(program.source.image) + kScalarSize * std::ssize(variables);
  std::vector<int> dims(variables.size());
  for (const ir::Block& block : program.blocks) {
    const std::vector<Expected> values = valuesOf(block);
    looksAtHeap = looksAtHeap || block.terminator.flow == ir::Flow::Anywhere;
    for (const ir::Instruction& instruction : block.instructions) {
      if (instruction.op == Op::Sys || instruction.op == Op::Usr) looksAtHeap = true;
      if (instruction.op == Op::Peek || instruction.op == Op::Poke) {
        const Expected& address = values[instruction.operands.front()];
        const bool isElsewhere = address.isWithin(kZeroPageEnd, program.traits->imageAddress) ||
                                 address.isWithin(program.traits->firstDeviceAddress, kMemoryEnd);
        looksAtHeap = looksAtHeap || !isElsewhere;
      }
      if (instruction.op != Op::Dim) continue;
      std::vector<std::int32_t>& known = sizes[instruction.variable];
      double bytes = kLargestElement;
      for (const ir::Value operand : instruction.operands) {
        const Expected& last = values[operand];
        bytes *= std::clamp(last.most + 1, 1.0, kMemoryEnd);
        if (last.least == last.most && last.isWithin(0, INT16_MAX))
          known.push_back(static_cast<std::int32_t>(last.most) + 1);
      }
      if (++dims[instruction.variable] > 1 || known.size() != instruction.operands.size() ||
          bytes > kMemoryEnd * kLargestElement)
        known.clear();
      end += bytes;
    }
  }
  variablesEnd = static_cast<std::uint32_t>(std::min(end, kMemoryEnd));
}

}  // namespace typein::passes
