// What statements do to the values. What tests tell of them is in assumptions.cpp.
#include "ir/analysis/value_states.h"

#include "ir/analysis/constants.h"
#include "ir/analysis/terms.h"
#include "ir/core/effects.h"

#include <bit>

namespace typein::analysis {

using ir::Op;

// How often an assignment's results may grow before they are widened. A table of line numbers is worth waiting for.
static constexpr int kPatienceWithJumps = 64;
static constexpr int kPatienceWithCounters = 3;
static constexpr int kPatience = 12;

static NumberSet anyWord() {
  return NumberSet::wholeBetween(INT16_MIN, INT16_MAX);
}

ValueStates::ValueStates(const ir::Program& program, Purpose purpose, Slots ownSlots)
    : slots(std::move(ownSlots)), sets(*program.traits), program(program), texts(program), purpose(purpose),
      zero(sets.point(0)), truth(sets.point(program.traits->trueValue)), anyTruth(sets.either(zero, truth)),
      anyByte(sets.add(NumberSet::wholeBetween(0, UINT8_MAX))),
      anyValue(program.traits->numbersAreWords ? sets.add(anyWord()) : SetTable::kAny) {}

ValueState ValueStates::cleared() {
  const bool unsetFails = program.traits->unsetVariablesFail;
  ValueState state(slots.count + 1, {purpose == Purpose::Conditions ? SetTable::kAny : SetTable::kUnset, 1});
  for (std::size_t variable = 0; variable < program.variables.size(); ++variable) {
    const bool isString = program.variables[variable].type == ir::VariableType::String;
    const SetId blank = isString ? sets.point(TextCodes::kEmpty) : zero;
    if (const SlotId slot = slots.ofVariable[variable]; slot != ir::kNone)
      state[slot].set = unsetFails ? SetTable::kUnset : blank;
    if (const SlotId slot = slots.ofLimit[variable]; slot != ir::kNone)
      state[slot].set = state[slot + 1].set = SetTable::kUnset;
  }
  return state;
}

bool ValueStates::merge(ValueState& into, const ValueState& from) {
  if (into.empty()) {
    into = from;
    return true;
  }
  bool grew = false;
  for (SlotId slot = 0; slot < slots.count; ++slot) {
    const Slot before = into[slot];
    if (std::bit_cast<SetId>(before) == std::bit_cast<SetId>(from[slot])) continue;
    into[slot].set = sets.either(before.set, from[slot].set);
    if (purpose == Purpose::ComputedJumps) into[slot].written |= from[slot].written;
    grew |= into[slot].set != before.set || into[slot].written != before.written;
  }
  return grew;
}

void ValueStates::forgetValues(ValueState& state) const {
  for (std::size_t variable = 0; variable < program.variables.size(); ++variable) {
    if (!slots.hasValues[variable] || state[slots.ofVariable[variable]].set == SetTable::kUnset) continue;
    state[slots.ofVariable[variable]] = {anyValue, 1};
    if (slots.ofLimit[variable] != ir::kNone) state[slots.ofLimit[variable]] = {anyValue, 1};
  }
}

void ValueStates::run(ir::BlockId id, ValueState& state) {
  current = id;
  values.clear();
  for (const ir::Instruction& instruction : block().instructions) {
    const SlotId term = slots.termAt(id, static_cast<ir::Value>(values.size()));
    SetId value = instruction.type == ir::Type::Void ? SetTable::kAny : evaluate(instruction, state);
    if (term != ir::kNone && !isComparison(instruction)) value = sets.both(value, state[term].set);
    values.push_back(value);
    perform(instruction, state);
  }
  if (const auto unread = slots.maySet.find(id); unread != slots.maySet.end()) {
    for (const ir::VariableId variable : unread->second)
      assign(variable, anyValue, state);
  }
  const ir::Flow flow = block().terminator.flow;
  if (flow == ir::Flow::Clear || flow == ir::Flow::Run) state = cleared();
}

SetId ValueStates::operand(const ir::Instruction& instruction, std::size_t index) const {
  return index < instruction.operands.size() ? values[instruction.operands[index]] : zero;
}

SetId ValueStates::read(ir::VariableId variable, const ValueState& state) const {
  return slots.hasValues[variable] ? state[slots.ofVariable[variable]].set : anyValue;
}

SetId ValueStates::truths(bool mayHold, bool mayFail) const {
  if (mayHold) return mayFail ? anyTruth : truth;
  return mayFail ? zero : SetTable::kNoValue;
}

bool ValueStates::canBe(SetId set, bool holds) {
  return holds ? set != zero && !sets[set].empty() : sets.both(set, zero) == zero;
}

SetId ValueStates::evaluate(const ir::Instruction& instruction, const ValueState& state) {
  const SetId first = operand(instruction, 0);
  const SetId second = operand(instruction, 1);
  if (readsScalar(instruction.op)) return read(instruction.variable, state);
  if (isComparison(instruction)) {
    const int possible = relationsAt(static_cast<ir::Value>(values.size()), state);
    const int wanted = relationOf(block(), instruction);
    return truths((possible & wanted) != 0, (possible & ~wanted) != 0);
  }
  switch (instruction.op) {
  case Op::ConstInt:
  case Op::ConstFloat:
    return sets.point(instruction.constant);
  case Op::IsTrue:
    return truths(canBe(first, true), canBe(first, false));
  case Op::LogicalNot:
    return truths(canBe(first, false), canBe(first, true));
  case Op::LogicalAnd:
    return truths(canBe(first, true) && canBe(second, true), canBe(first, false) || canBe(second, false));
  case Op::LogicalOr:
    return truths(canBe(first, true) || canBe(second, true), canBe(first, false) && canBe(second, false));
  case Op::Peek:
  case Op::WordPeek:
    return anyByte;
  case Op::Call:
    return resultOfCall(instruction);
  case Op::Subtract:
    return sets.both(sets.apply(Op::Subtract, first, second), remainders(instruction));
  case Op::LoadInteger:
    return sets.derive(instruction.op, zero, zero, anyWord);
  case Op::Rnd:
    return sets.derive(instruction.op, zero, zero, [] { return NumberSet::between(0, justBelow(1)); });
  case Op::WordRnd:
    return sets.derive(instruction.op, first, zero, [&] {
      if (sets[first].empty()) return NumberSet();
      return sets[first].least() < 0 ? anyWord() : NumberSet::wholeBetween(1, std::max(sets[first].most(), 1.0));
    });
  default:
    return isArithmetic(instruction.op) ? sets.apply(instruction.op, first, second) : evaluateText(instruction);
  }
}

SetId ValueStates::resultOfCall(const ir::Instruction& call) {
  const ir::Effects& effects = effectsOf(call);
  if (!effects.givesWhole || purpose == Purpose::ComputedJumps) return anyValue;
  return sets.add(NumberSet::wholeBetween(effects.least, effects.most));
}

SetId ValueStates::remainders(const ir::Instruction& difference) {
  const ir::Value divisor = divisorOfRemainder(block(), difference);
  if (divisor == ir::kNone) return anyValue;
  const NumberSet& divisors = sets[values[divisor]];
  if (divisors.empty() || divisors.least() <= 0) return anyValue;
  return sets.add(NumberSet::between(0, justBelow(divisors.most())));
}

SetId ValueStates::evaluateText(const ir::Instruction& instruction) {
  const SetId first = operand(instruction, 0);
  switch (instruction.op) {
  case Op::Literal: {
    const auto [entry, isNew] = literals.try_emplace(&instruction);
    if (isNew) entry->second = sets.add(texts.of(*literalOf(program, block(), instruction)));
    return entry->second;
  }
  case Op::Chr:
    return first;
  case Op::Left:
  case Op::Right:
  case Op::Mid:
    if (values[instruction.operands.back()] != sets.point(1)) return SetTable::kAny;
    return sets.derive(Op::Left, zero, zero, TextCodes::oneCharacterAtMost);
  case Op::Len:
    return sets.derive(Op::Len, first, zero, [&] { return TextCodes::resultsOfLen(sets[first]); });
  case Op::Asc:
    return sets.derive(Op::Asc, first, zero, [&] { return TextCodes::resultsOfAsc(sets[first]); });
  case Op::Val:
    return sets.derive(Op::Val, first, zero, [&] { return TextCodes::resultsOfVal(sets[first]); });
  default:
    return anyValue;
  }
}

// Statements

void ValueStates::perform(const ir::Instruction& instruction, ValueState& state) {
  if (instruction.op == Op::For || instruction.op == Op::WordFor) {
    const ir::VariableId variable = block().terminator.variable;
    if (const SlotId limit = slots.ofLimit[variable]; limit != ir::kNone) {
      const bool keepsFors = purpose == Purpose::ComputedJumps;
      const SetId stride = instruction.op == Op::For ? operand(instruction, 2) : sets.point(keepsFors ? current : 1);
      state[limit] = {slots.hasValues[variable] ? operand(instruction, 1) : anyValue, 1};
      state[limit + 1] = {stride, 1};
    }
  }
  if (const ir::VariableId variable = variableWritten(block(), instruction); variable != ir::kNone)
    assign(variable, slots.hasValues[variable] ? valueGiven(instruction, variable) : anyValue, state);
  else if (mayChangeVariables(instruction))
    forgetValues(state);
}

SetId ValueStates::valueGiven(const ir::Instruction& instruction, ir::VariableId variable) {
  switch (instruction.op) {
  case Op::SetWord:
  case Op::WordFor:
    return settled(variable, operand(instruction, 0));
  case Op::StoreFloat:
  case Op::StoreString:
    return settled(variable, operand(instruction, 1));
  case Op::StoreInteger:
    return settled(variable, sets.apply(Op::Int, operand(instruction, 1), zero));
  case Op::ReadInteger:
    return sets.derive(Op::LoadInteger, zero, zero, anyWord);
  case Op::ReadString:
    if (!block().has(Op::BeginGet)) return anyValue;
    return sets.derive(Op::Left, zero, zero, TextCodes::oneCharacterAtMost);
  default:
    return anyValue;
  }
}

// Widening here, and not where paths meet, leaves flags exact, and keeps what a test after the assignment proves.
SetId ValueStates::settled(ir::VariableId variable, SetId value) {
  Growth& record = growth[current];
  const auto readsItself = [&](const ir::Instruction& each) {
    return readsScalar(each.op) && each.variable == variable;
  };
  const int patience = purpose == Purpose::ComputedJumps                        ? kPatienceWithJumps
                       : std::ranges::any_of(block().instructions, readsItself) ? kPatienceWithCounters
                                                                                : kPatience;
  const SetId grown = sets.either(record.all, value);
  if (grown != record.all) {
    const bool widens = ++record.changes > patience;
    record.all = widens ? sets.both(sets.add(sets[grown].widenedSince(sets[record.all])), anyValue) : grown;
  }
  return record.changes > patience ? record.all : value;
}

void ValueStates::assign(ir::VariableId variable, SetId value, ValueState& state) const {
  if (const SlotId slot = slots.ofVariable[variable]; slot != ir::kNone)
    state[slot] = {std::max(value, SetTable::kNoValue), 1};
  for (const SlotId term : slots.termsReading[variable])
    state[term].set = SetTable::kAny;
}

// The ZX80's variables lie just after its program.
bool ValueStates::mayChangeVariables(const ir::Instruction& instruction) const {
  if (purpose != Purpose::ComputedJumps) return false;
  if (instruction.op != Op::WordPoke) return instruction.op == Op::WordUsr;
  const NumberSet& address = sets[operand(instruction, 0)];
  const auto programEnd = static_cast<int>(program.traits->imageAddress + program.lines.back().range.end);
  return !address.empty() && (address.least() < 0 || address.most() >= programEnd);
}

// Going round gives every value up to the limit at once, so a loop needs no widening.
bool ValueStates::step(ir::VariableId variable, bool goesRound, ValueState& state) {
  const SlotId slot = slots.ofLimit[variable];
  const SetId before = read(variable, state);
  if (before == SetTable::kUnset) return true;
  const bool mayWrap = program.traits->numbersAreWords && sets[before].contains(INT16_MAX);
  if (slot == ir::kNone || !slots.hasValues[variable] || mayWrap) {
    assign(variable, anyValue, state);
    return true;
  }
  const SetId limit = state[slot].set == SetTable::kUnset ? anyValue : state[slot].set;
  const SetId stride = program.traits->loopsAreOnStack ? state[slot + 1].set : sets.point(1);
  const int sign = sets[stride].relationsTo(sets[zero]);
  if (sign != ir::kGreater && sign != ir::kLess && sign != ir::kEqual) {
    assign(variable, anyValue, state);
    return true;
  }
  // The ROM compares signs, so STEP 0 ends the loop only when the variable equals the limit.
  const int relation = goesRound ? kAnyRelation & ~sign : sign;
  SetId after = sets.where(sets.apply(Op::Add, before, stride), relation, limit);
  if (goesRound && sign != ir::kEqual) {
    const SetId ofItsKind = sets[after].isWhole() ? sets.apply(Op::Int, anyValue, zero) : anyValue;
    after = sets.where(sets.where(ofItsKind, sign | ir::kEqual, after), relation, limit);
  }
  assign(variable, after, state);
  return after != SetTable::kNoValue;
}

}  // namespace typein::analysis
