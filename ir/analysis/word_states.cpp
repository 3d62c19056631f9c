#include "ir/analysis/word_states.h"

#include "ir/analysis/variable_flow.h"

namespace typein::analysis {

using ir::Flow;
using ir::Op;

static constexpr int kEveryRelation = ir::kLess | ir::kEqual | ir::kGreater;

static int mirrored(int relation) {
  return (relation & ir::kEqual) | ((relation & ir::kLess) != 0 ? ir::kGreater : 0) |
         ((relation & ir::kGreater) != 0 ? ir::kLess : 0);
}

WordStates::WordStates(const ir::Program& program)
    : program(program), tracked(program.variables.size()), limitSlot(program.variables.size(), ir::kNone),
      slotCount(program.variables.size()), sets(1) {
  anyValue = numberOf(WordSet::any());
  for (const ir::Block& block : program.blocks) {
    const ir::VariableId variable = block.terminator.variable;
    if (variable == ir::kNone || limitSlot[variable] != ir::kNone) continue;
    limitSlot[variable] = static_cast<int>(slotCount);
    slotCount += 2;
  }
  findTrackedVariables();
}

// Works back from the computed jumps, through the statements that set or test their variables.
void WordStates::findTrackedVariables() {
  std::vector<std::vector<const ir::Block*>> concerning(tracked.size());
  std::vector<const ir::Block*> work;
  for (const ir::Block& block : program.blocks) {
    const Flow flow = block.terminator.flow;
    if (flow == Flow::ComputedGoto || flow == Flow::ComputedGosub) work.push_back(&block);
    for (const ir::Instruction& instruction : block.instructions) {
      const bool tests = instruction.op == Op::GetWord && flow == Flow::Branch;
      if (tests || instruction.op == Op::SetWord || instruction.op == Op::WordFor) {
        concerning[instruction.variable].push_back(&block);
      }
    }
  }
  anyTracked = !work.empty();
  while (!work.empty()) {
    const ir::Block* block = work.back();
    work.pop_back();
    for (const ir::Instruction& instruction : block->instructions) {
      if (instruction.op != Op::GetWord || tracked[instruction.variable]) continue;
      tracked[instruction.variable] = true;
      work.insert(work.end(), concerning[instruction.variable].begin(), concerning[instruction.variable].end());
    }
  }
}

std::uint32_t WordStates::numberOf(const WordSet& set) {
  const auto [entry, isNew] = numbers.try_emplace(set, sets.size());
  if (isNew) sets.push_back(set);
  return entry->second;
}

WordState WordStates::initial() {
  WordState state(slotCount);
  if (hasSavedVariables(program)) std::fill_n(state.begin(), tracked.size(), Slot{anyValue, 0});
  return state;
}

bool WordStates::merge(WordState& into, const WordState& from) {
  if (into.size() != from.size()) {
    into = from;
    return true;
  }
  bool grew = false;
  for (std::size_t slot = 0; slot < slotCount; ++slot) {
    const Slot before = into[slot];
    if (before.set != from[slot].set && from[slot].set != Slot::kUnset) {
      into[slot].set = numberOf(sets[before.set].widenedBy(sets[from[slot].set]));
    }
    into[slot].written |= from[slot].written;
    grew |= into[slot].set != before.set || into[slot].written != before.written;
  }
  return grew;
}

WordSet WordStates::evaluate(const ir::Instruction& instruction, const std::vector<WordSet>& values,
                             const WordState& state) const {
  if (!anyTracked) return WordSet::any();
  switch (instruction.op) {
  case Op::ConstInt:
    return WordSet::of({static_cast<int>(instruction.constant)});
  case Op::GetWord:
    return sets[state[instruction.variable].set];
  case Op::WordCompare:
    return WordSet::of({0, program.traits->trueValue});
  case Op::WordPeek:
    return WordSet::between(0, 255);
  default:
    break;
  }
  if (instruction.op < Op::WordAdd || instruction.op > Op::WordRnd) return WordSet::any();
  const std::vector<ir::Value>& operands = instruction.operands;
  return values[operands[0]].apply(instruction.op, operands.size() > 1 ? values[operands[1]] : WordSet::of({0}));
}

// The variables lie just after the program.
bool WordStates::mayChangeVariables(const ir::Instruction& instruction, const std::vector<WordSet>& values) const {
  if (instruction.op != Op::WordPoke) return instruction.op == Op::WordUsr;
  const WordSet& address = values[instruction.operands[0]];
  const auto programEnd = static_cast<int>(program.traits->imageAddress + program.lines.back().range.end);
  return address.least() < 0 || address.most() >= programEnd;
}

void WordStates::assign(ir::VariableId variable, std::size_t slot, const WordSet& value, WordState& state) {
  state[slot] = {tracked[variable] ? numberOf(value) : anyValue, 1};
}

std::vector<WordSet> WordStates::run(ir::BlockId id, WordState& state) {
  std::vector<WordSet> values;
  for (const ir::Instruction& instruction : program.blocks[id].instructions) {
    values.push_back(evaluate(instruction, values, state));
    const ir::VariableId variable = instruction.variable;
    if (instruction.op == Op::SetWord) {
      assign(variable, variable, values[instruction.operands[0]], state);
    } else if (instruction.op == Op::WordFor) {
      assign(variable, variable, values[instruction.operands[0]], state);
      assign(variable, limitSlot[variable], values[instruction.operands[1]], state);
      state[limitSlot[variable] + 1] = {numberOf(WordSet::of({id})), 1};
    } else if (instruction.op == Op::DimWords ||
               (instruction.access == ir::Access::Write && instruction.op != Op::WordNext &&
                instruction.op != Op::SetWordElement)) {
      state[variable] = {anyValue, 1};
    } else if (anyTracked && mayChangeVariables(instruction, values)) {
      forgetValues(state);
    }
  }
  return values;
}

void WordStates::narrow(const ir::Instruction& side, int relation, const WordSet& other, WordState& state) {
  if (side.op != Op::GetWord || !tracked[side.variable] || state[side.variable].set == Slot::kUnset) return;
  state[side.variable].set = numberOf(sets[state[side.variable].set].where(relation, other));
}

void WordStates::assume(const ir::Block& block, const std::vector<WordSet>& values, ir::Value condition, bool holds,
                        WordState& state) {
  const ir::Instruction& test = block.instructions[condition];
  const std::vector<ir::Value>& operands = test.operands;
  if (test.op == Op::WordCompare) {
    const int written = static_cast<int>(block.instructions[operands[2]].constant);
    const int relation = holds ? written : kEveryRelation - written;
    narrow(block.instructions[operands[0]], relation, values[operands[1]], state);
    narrow(block.instructions[operands[1]], mirrored(relation), values[operands[0]], state);
  } else if (test.op == Op::WordNot && block.instructions[operands[0]].op == Op::WordCompare) {
    assume(block, values, operands[0], !holds, state);
  } else if (test.op == (holds ? Op::WordAnd : Op::WordOr)) {
    assume(block, values, operands[0], holds, state);
    assume(block, values, operands[1], holds, state);
  } else if (test.op == Op::WordOr) {
    WordState other = state;
    assume(block, values, operands[0], true, state);
    assume(block, values, operands[1], true, other);
    merge(state, other);
  }
}

void WordStates::step(ir::VariableId variable, bool goesRound, WordState& state) {
  if (!tracked[variable] || state[variable].set == Slot::kUnset) return;
  const WordSet& before = sets[state[variable].set];
  const bool mayWrap = before.most() == WordSet::kMost;
  const WordSet after = mayWrap ? WordSet::any() : before.apply(Op::WordAdd, WordSet::of({1}));
  const int relation = goesRound ? ir::kLess | ir::kEqual : ir::kGreater;
  const std::uint32_t limit = state[limitSlot[variable]].set;
  assign(variable, variable, limit == Slot::kUnset ? after : after.where(relation, sets[limit]), state);
}

std::vector<int> WordStates::loopsOf(ir::VariableId variable, const WordState& state) const {
  const WordSet& found = sets[state[limitSlot[variable] + 1].set];
  if (found.isList()) return found.values();
  std::vector<int> all;
  for (int id = 0; id < static_cast<int>(program.blocks.size()); ++id) {
    const ir::Terminator& terminator = program.blocks[id].terminator;
    if (terminator.flow == Flow::For && terminator.variable == variable) all.push_back(id);
  }
  return all;
}

void WordStates::forgetValues(WordState& state) {
  for (std::size_t variable = 0; variable < tracked.size(); ++variable) {
    if (!tracked[variable] || state[variable].set == Slot::kUnset) continue;
    state[variable] = {anyValue, 1};
    if (limitSlot[variable] != ir::kNone) state[limitSlot[variable]] = {anyValue, 1};
  }
}

void WordStates::clear(WordState& state) {
  state.assign(slotCount, Slot{Slot::kUnset, 1});
}

}  // namespace typein::analysis
