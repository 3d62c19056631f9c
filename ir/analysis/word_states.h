// What the variables may hold at one point of a ZX80 program, and what a statement does to that.
#pragma once

#include "ir/analysis/word_set.h"
#include "ir/core/program.h"

#include <map>

namespace typein::analysis {

// Sets are numbered, so that a state is cheap to copy and compare.
struct Slot {
  static constexpr std::uint32_t kUnset = 0;

  std::uint32_t set : 31 = kUnset;
  std::uint32_t written : 1 = 0;  // Since the subroutine was entered.
};

// A slot for each variable; then two for each FOR variable, with its limit and the blocks of its FORs.
using WordState = std::vector<Slot>;

class WordStates {
public:
  explicit WordStates(const ir::Program& program);

  WordState initial();
  bool merge(WordState& into, const WordState& from);  // Gives whether `into` grew.

  // Gives the values of the block's instructions.
  std::vector<WordSet> run(ir::BlockId id, WordState& state);

  void assume(const ir::Block& block, const std::vector<WordSet>& values, ir::Value condition, bool holds,
              WordState& state);
  void step(ir::VariableId variable, bool goesRound, WordState& state);
  std::vector<int> loopsOf(ir::VariableId variable, const WordState& state) const;
  void forgetValues(WordState& state);
  void clear(WordState& state);

  bool tracksValues() const { return anyTracked; }

private:
  void findTrackedVariables();
  WordSet evaluate(const ir::Instruction& instruction, const std::vector<WordSet>& values,
                   const WordState& state) const;
  bool mayChangeVariables(const ir::Instruction& instruction, const std::vector<WordSet>& values) const;
  void assign(ir::VariableId variable, std::size_t slot, const WordSet& value, WordState& state);
  void narrow(const ir::Instruction& side, int relation, const WordSet& other, WordState& state);
  std::uint32_t numberOf(const WordSet& set);

  const ir::Program& program;
  std::vector<bool> tracked;  // Whether a variable's value can matter to a computed jump.
  bool anyTracked = false;
  std::vector<int> limitSlot;  // The slot after it holds the FORs.
  std::size_t slotCount = 0;
  std::vector<WordSet> sets;
  std::map<WordSet, std::uint32_t> numbers;
  std::uint32_t anyValue = 0;
};

}  // namespace typein::analysis
