#include "frontend/edit/addresses.h"

#include "ir/analysis/control_flow.h"

#include <cmath>
#include <functional>

namespace typein::frontend {
namespace {

using analysis::RealInterval;
using ir::Op;
using Span = AddressGuesser::Span;
using Spans = AddressGuesser::Spans;

constexpr double kEndOfScreen = 2048;
constexpr std::size_t kMostSpans = 32;
constexpr int kDeepest = 8;                    // Variables that are made from variables.
constexpr std::size_t kMostSteps = 4'000'000;  // In all the searches for assignments.

void merge(Spans& into, const Spans& more) {
  for (const Span& span : more)
    if (into.size() < kMostSpans && std::ranges::find(into, span) == into.end()) into.push_back(span);
}

template <class Operation>
Spans combined(Spans left, Spans right, Operation operation) {
  if (left.empty() && right.empty()) return {};
  if (left.empty()) left.push_back({{0, 0}});
  if (right.empty()) right.push_back({{0, 0}});
  Spans all;
  for (const Span& one : left)
    for (const Span& other : right)
      merge(all, {Span{operation(one.values, other.values), one.hasHighBase || other.hasHighBase,
                       one.isAsked || other.isAsked}});
  return all;
}

}  // namespace

Spans AddressGuesser::valuesOf(ir::BlockId block, ir::Value value) {
  const analysis::Known& constant = analyses.constants().at(block, value);
  if (constant.isNumber()) return {Span{{constant.number, constant.number}, std::abs(constant.number) >= kEndOfScreen}};
  const ir::Instruction& instruction = analyses.program.blocks[block].instructions[value];
  const auto operand = [&](int which) { return valuesOf(block, instruction.operands[which]); };
  if (analysis::readsScalar(instruction.op)) return valuesOfVariable(block, instruction.variable);
  switch (instruction.op) {
  case Op::Add:
  case Op::WordAdd:
    return combined(operand(0), operand(1), std::plus());
  case Op::Subtract:
  case Op::WordSubtract:
    return combined(operand(0), operand(1), std::minus());
  case Op::Multiply:
  case Op::WordMultiply:
    return combined(operand(0), operand(1), std::multiplies());
  case Op::Int:
  case Op::ToAddress:
  case Op::Val:
    return operand(0);
  case Op::Peek:
    return valuesPeeked(operand(0));
  default:
    return {};
  }
}

// The pointer to the start of the program is the one thing in memory that is known.
Spans AddressGuesser::valuesPeeked(const Spans& addresses) const {
  const ir::Traits& traits = *analyses.program.traits;
  const double highByte = traits.memory.programStartPage;
  const auto point = [](double value, bool isBase) { return Spans{Span{{value, value}, isBase}}; };
  if (addresses == point(highByte, false)) return point(traits.imageAddress >> 8, true);
  return addresses == point(highByte - 1, false) ? point(traits.imageAddress & 0xff, false) : Spans();
}

// Nothing if the statement leaves the variable alone.
std::optional<Spans> AddressGuesser::valuesGiven(ir::BlockId id, ir::VariableId variable) {
  const ir::Block& block = analyses.program.blocks[id];
  const bool opensLoop = block.terminator.flow == ir::Flow::For && block.terminator.variable == variable;
  const bool isInput = std::ranges::count(block.instructions, Op::BeginInput, &ir::Instruction::op) > 0;
  std::optional<Spans> given;
  for (const ir::Instruction& instruction : block.instructions) {
    const auto hullOf = [](const RealInterval& one, const RealInterval& other) { return hull(one, other); };
    if (instruction.access == ir::Access::Write && instruction.variable == variable)
      given = isInput ? Spans{Span{.values = {0, 0}, .isAsked = true}} : Spans();
    if (analysis::isStore(instruction.op) && analysis::variableStored(block, instruction) == variable)
      given = valuesOf(id, instruction.operands.back());
    if (opensLoop && instruction.op == Op::WordFor) given = valuesOf(id, instruction.operands[0]);
    if (!opensLoop || (instruction.op != Op::For && instruction.op != Op::WordFor) || !given) continue;
    const Spans limits = valuesOf(id, instruction.operands[1]);
    // A limit such as J+21, of which only the 21 is known, says nothing of the addresses in between.
    const bool isOnePair = given->size() == 1 && limits.size() == 1;
    if (isOnePair && (limits.front().hasHighBase || !given->front().hasHighBase))
      given = combined(*given, limits, hullOf);
    else
      merge(*given, limits);
  }
  return given;
}

// From the assignments that can be the last before the statement.
Spans AddressGuesser::valuesOfVariable(ir::BlockId block, ir::VariableId variable) {
  const auto [entry, isNew] = known.try_emplace({block, variable});
  if (!isNew || depth == kDeepest) return entry->second;
  ++depth;
  const analysis::ControlFlow& flow = analyses.flow();
  Spans values;
  std::vector<bool> seen(flow.size());
  for (std::vector<ir::BlockId> work{block}; !work.empty() && ++steps < kMostSteps;) {
    const ir::BlockId after = work.back();
    work.pop_back();
    for (const analysis::EdgeId edge : flow.entering(after)) {
      const ir::BlockId before = flow.edge(edge).from;
      if (seen[before]) continue;
      seen[before] = true;
      if (const std::optional<Spans> given = valuesGiven(before, variable))
        merge(values, *given);
      else
        work.push_back(before);
    }
  }
  --depth;
  return entry->second = std::move(values);
}

}  // namespace typein::frontend
