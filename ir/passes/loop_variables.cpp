#include "ir/passes/loop_variables.h"

#include <algorithm>
#include <set>

namespace typein::passes {
namespace {

using ir::Op;
using Set = std::set<ir::VariableId>;

void addReads(const ir::Block& block, const Expectations& expectations, Set& reads) {
  for (const ir::Instruction& instruction : block.instructions) {
    if (instruction.op == Op::GetFloat || instruction.op == Op::GetInteger) reads.insert(instruction.variable);
    if (instruction.op == Op::CallFunction)
      addReads(*expectations.function(instruction.variable).body, expectations, reads);
  }
}

ir::VariableId writtenBy(const ir::Block& block, const Step& step) {
  if (block.terminator.flow == ir::Flow::Next) return step.stack[step.loopFrame].variable;
  const ir::Instruction* place = findInstruction(block, Op::Variable);
  return place ? place->variable : ir::kNone;
}

// Narrows `known` to what `arriving` has too. Gives whether that changed it.
bool meet(std::optional<Set>& known, const Set& arriving) {
  if (!known) {
    known = arriving;
    return true;
  }
  return std::erase_if(*known, [&](ir::VariableId variable) { return !arriving.contains(variable); }) > 0;
}

}  // namespace

LoopVariables::LoopVariables(const ir::Program& program, const Expectations& expectations, const LoopGraph& graph)
    : readFirst(program.variables.size()), written(readFirst), alwaysWritten(readFirst),
      onlyCounts(readFirst.size(), true) {
  // What is certain to have been written before each step, and on coming back to the head.
  std::vector<std::optional<Set>> before(graph.steps.size());
  std::optional<Set> afterPass;
  before.front().emplace();
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t id = 0; id < graph.steps.size(); ++id) {
      const Step& step = graph.steps[id];
      if (step.leaves) continue;
      Set after = *before[id];
      after.insert(writtenBy(program.blocks[step.block], step));
      for (const Edge& edge : step.edges) {
        changed = meet(before[edge.to], after) || changed;
        if (graph.steps[edge.to].block == graph.steps.front().block) meet(afterPass, after);
      }
    }
  }

  for (std::size_t id = 0; id < graph.steps.size(); ++id) {
    const Step& step = graph.steps[id];
    if (step.leaves) continue;
    const ir::Block& block = program.blocks[step.block];
    const ir::VariableId target = writtenBy(block, step);
    Set reads;
    addReads(block, expectations, reads);
    if (block.terminator.flow == ir::Flow::Next) reads.insert(target);
    for (const ir::VariableId variable : reads)
      if (!before[id]->contains(variable)) readFirst[variable] = true;
    if (target == ir::kNone) continue;
    written[target] = true;
    alwaysWritten[target] = afterPass->contains(target);
    if (step.loopFrame == ir::kNone) onlyCounts[target] = false;
  }
}

}  // namespace typein::passes
