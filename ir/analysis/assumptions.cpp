// What the outcome of a test tells of the values that went into it.
#include "ir/analysis/constants.h"
#include "ir/analysis/terms.h"
#include "ir/analysis/value_states.h"

namespace typein::analysis {

using ir::Op;

int ValueStates::relationsAt(ir::Value comparison, const ValueState& state) {
  const ir::Instruction& instruction = block().instructions[comparison];
  const SetId left = operand(instruction, 0);
  const SetId right = operand(instruction, 1);
  const auto relations = [&](SetId one, SetId other) {
    const SetId found =
        sets.derive(Op::Compare, one, other, [&] { return NumberSet::of(sets[one].relationsTo(sets[other])); });
    return static_cast<int>(sets[found].least());
  };
  // The ZX80's strings are addresses here, which say nothing of their text.
  const int possible = instruction.op == Op::Call ? kAnyRelation : relations(left, right);
  const SlotId term = slots.termAt(current, comparison);
  if (term == ir::kNone) return possible;
  const int known = relations(state[term].set, zero);
  return possible & (slots.isMirrored[current][comparison] ? mirrored(known) : known);
}

bool ValueStates::narrow(SlotId slot, SetId allowed, ValueState& state) {
  if (state[slot].set == SetTable::kUnset) return false;
  state[slot].set = sets.both(state[slot].set, allowed);
  return state[slot].set != SetTable::kNoValue;
}

bool ValueStates::assume(ir::Value condition, bool holds, ValueState& state) {
  return constrain(condition, sets.where(values[condition], holds ? ir::kLess | ir::kGreater : ir::kEqual, zero),
                   state);
}

bool ValueStates::assumeChoice(std::optional<std::size_t> target, ValueState& state) {
  const ir::Terminator& end = block().terminator;
  if (target) return constrain(end.value, sets.point(static_cast<double>(*target + 1)), state);
  const SetId beyond = sets.where(anyByte, ir::kGreater, sets.point(static_cast<double>(end.targets.size())));
  return constrain(end.value, sets.either(zero, beyond), state);
}

bool ValueStates::constrain(ir::Value value, SetId allowed, ValueState& state) {
  const ir::Instruction& instruction = block().instructions[value];
  const SetId result = sets.both(values[value], allowed);
  if (result == SetTable::kNoValue) return false;
  const bool isDecided = canBe(result, true) != canBe(result, false);
  if (isComparison(instruction)) return !isDecided || assumeComparison(value, result != zero, state);
  if (const SlotId term = slots.termAt(current, value); term != ir::kNone && !narrow(term, result, state)) return false;
  if (!readsScalar(instruction.op)) return constrainOperands(instruction, result, state);
  return !slots.hasValues[instruction.variable] || narrow(slots.ofVariable[instruction.variable], result, state);
}

bool ValueStates::constrainOperands(const ir::Instruction& instruction, SetId result, ValueState& state) {
  const std::vector<ir::Value>& operands = instruction.operands;
  const SetId first = operand(instruction, 0);
  const SetId second = operand(instruction, 1);
  const bool holds = result != zero;
  const bool isDecided = !holds || !canBe(result, false);
  const bool takesTruths = sets.either(sets.either(first, second), anyTruth) == anyTruth;
  // An operation on bits is one of logic too, if its operands are only ever true or false.
  const bool isLogical = takesTruths || instruction.op == Op::LogicalNot || instruction.op == Op::LogicalAnd ||
                         instruction.op == Op::LogicalOr;
  const auto assumeBoth = [&] { return assume(operands[0], holds, state) && assume(operands[1], holds, state); };
  const bool isExact = sets[second].isPoint() && sets[second].isWhole();
  switch (instruction.op) {
  case Op::IsTrue:
    return !isDecided || assume(operands[0], holds, state);
  case Op::BitNot:
  case Op::WordNot:
  case Op::LogicalNot:
    return !isDecided || !isLogical || assume(operands[0], !holds, state);
  case Op::BitAnd:
  case Op::WordAnd:
  case Op::LogicalAnd:
    if (!isDecided) return true;
    if (holds) return assumeBoth();
    return !isLogical || assumeEither(instruction, holds, state);
  case Op::BitOr:
  case Op::WordOr:
  case Op::LogicalOr:
    if (!isDecided) return true;
    if (holds) return assumeEither(instruction, holds, state);
    return !isLogical || assumeBoth();
  case Op::Int:
  case Op::ToByte:
    return constrain(operands[0], sets.derive(Op::Int, result, zero, [&] { return sets[result].withFractions(); }),
                     state);
  case Op::Add:
  case Op::WordAdd:
    return !isExact || constrain(operands[0], sets.apply(Op::Subtract, result, second), state);
  case Op::Subtract:
  case Op::WordSubtract:
    return !isExact || constrain(operands[0], sets.apply(Op::Add, result, second), state);
  case Op::Negate:
  case Op::WordNegate:
    return constrain(operands[0], sets.apply(Op::Negate, result, zero), state);
  case Op::Abs:
    return constrain(operands[0], sets.either(result, sets.apply(Op::Negate, result, zero)), state);
  case Op::Sgn:
    return constrain(operands[0], sets.where(first, sets[result].relationsTo(sets[zero]), zero), state);
  default:
    return true;
  }
}

bool ValueStates::assumeComparison(ir::Value comparison, bool holds, ValueState& state) {
  const ir::Instruction& instruction = block().instructions[comparison];
  const int written = relationOf(block(), instruction);
  const int relation = (holds ? written : kAnyRelation & ~written) & relationsAt(comparison, state);
  if (relation == 0) return false;
  if (const SlotId term = slots.termAt(current, comparison); term != ir::kNone) {
    const int sign = slots.isMirrored[current][comparison] ? mirrored(relation) : relation;
    if (!narrow(term, sets.where(SetTable::kAny, sign, zero), state)) return false;
  }
  if (instruction.op == Op::Call) return true;
  const SetId left = operand(instruction, 0);
  const SetId right = operand(instruction, 1);
  return constrain(instruction.operands[0], sets.where(left, relation, right), state) &&
         constrain(instruction.operands[1], sets.where(right, mirrored(relation), left), state);
}

bool ValueStates::assumeEither(const ir::Instruction& connective, bool holds, ValueState& state) {
  ValueState other = state;
  const bool byFirst = assume(connective.operands[0], holds, state);
  const bool bySecond = assume(connective.operands[1], holds, other);
  if (byFirst && bySecond) merge(state, other);
  if (!byFirst && bySecond) state = std::move(other);
  return byFirst || bySecond;
}

}  // namespace typein::analysis
