#include "ir/passes/loop_graph.h"

#include <algorithm>
#include <map>

namespace typein::passes {
namespace {

using ir::Flow;

constexpr std::size_t kMostSteps = 600;
constexpr std::size_t kDeepestStack = 12;

bool startsWith(const Stack& stack, const Stack& prefix) {
  return prefix.size() <= stack.size() && std::equal(prefix.begin(), prefix.end(), stack.begin());
}

// The innermost loop of the variable, or any loop for none, that no GOSUB hides.
std::int32_t findLoop(const Stack& stack, ir::VariableId variable) {
  for (auto i = static_cast<std::int32_t>(stack.size()) - 1; i >= 0 && stack[i].isLoop(); --i)
    if (variable == ir::kNone || stack[i].variable == variable) return i;
  return ir::kNone;
}

Stack firstOf(const Stack& stack, std::size_t count) {
  return {stack.begin(), stack.begin() + static_cast<std::ptrdiff_t>(count)};
}

class Unfolder {
public:
  Unfolder(const ir::Program& program, const std::vector<bool>& kernelBlocks)
      : program(program), kernelBlocks(kernelBlocks) {}

  std::optional<LoopGraph> unfold(ir::BlockId head, const Stack& adopted) {
    base = adopted;
    stepFor(head, adopted);
    for (StepId id = 0; id < std::ssize(graph.steps); ++id)
      expand(id);
    addRecursiveReturns();
    leaveUnlessLeadingBack();
    if (graph.steps.front().leaves) return std::nullopt;
    sort();
    return std::move(graph);
  }

private:
  StepId stepFor(ir::BlockId block, const Stack& stack) {
    const auto [entry, isNew] = known.try_emplace({block, stack}, graph.steps.size());
    if (isNew) graph.steps.push_back({.block = block, .stack = stack});
    return entry->second;
  }

  // The ROM goes on after the statement's text.
  ir::BlockId blockAfter(ir::BlockId block) const {
    ir::BlockId after = block + 1;
    while (program.blocks[after].range.begin < program.blocks[block].range.end)
      ++after;
    return after;
  }

  void expand(StepId id) {
    Step step = graph.steps[id];
    const bool isInside = startsWith(step.stack, base) && step.stack.size() <= kDeepestStack;
    step.leaves = !isInside || !kernelBlocks[step.block] || graph.steps.size() > kMostSteps || !follow(step);
    if (step.leaves) step.edges.clear();
    graph.steps[id] = std::move(step);
  }

  // Gives false if the statement depends on frames from outside the loop.
  bool follow(Step& step) {
    const ir::Terminator& terminator = program.blocks[step.block].terminator;
    switch (terminator.flow) {
    case Flow::For:
      return followFor(step, terminator);
    case Flow::Next:
      return followNext(step, terminator);
    case Flow::Return:
      return followReturn(step);
    default:
      break;
    }
    const bool calls = terminator.flow == Flow::Gosub || terminator.flow == Flow::OnGosub;
    for (const ir::Target& target : terminator.targets) {
      if (!calls) step.edges.push_back({stepFor(target.block, step.stack)});
      if (calls && !followCall(step, target.block)) return false;
    }
    if (terminator.flow != Flow::Goto && terminator.flow != Flow::Gosub)
      step.edges.push_back({stepFor(terminator.next, step.stack)});
    return true;
  }

  bool followFor(Step& step, const ir::Terminator& terminator) {
    const std::int32_t older = findLoop(step.stack, terminator.variable);
    if (older != ir::kNone && older < std::ssize(base)) return false;
    Stack inside = older == ir::kNone ? step.stack : firstOf(step.stack, older);
    step.loopFrame = static_cast<std::int32_t>(inside.size());
    inside.push_back({.block = step.block, .variable = terminator.variable});
    step.edges = {{stepFor(terminator.next, inside)}};
    return true;
  }

  bool followNext(Step& step, const ir::Terminator& terminator) {
    step.loopFrame = findLoop(step.stack, terminator.variable);
    if (step.loopFrame == ir::kNone) return false;
    step.edges = {{stepFor(blockAfter(step.stack[step.loopFrame].block), firstOf(step.stack, step.loopFrame + 1))},
                  {stepFor(terminator.next, firstOf(step.stack, step.loopFrame))}};
    return true;
  }

  bool followReturn(Step& step) {
    const Stack call = upToLastCall(step.stack);
    if (call.empty()) return false;
    step.edges = {{stepFor(blockAfter(call.back().block), firstOf(call, call.size() - 1))}};
    return true;
  }

  static Stack upToLastCall(Stack stack) {
    while (!stack.empty() && stack.back().isLoop())
      stack.pop_back();
    return stack;
  }

  bool followCall(Step& step, ir::BlockId callee) {
    Stack inside = step.stack;
    inside.push_back({.block = step.block, .callee = callee});
    const auto first = std::ranges::find(inside, callee, &Frame::callee) + 1;
    if (first == inside.end()) {
      step.edges.push_back({stepFor(callee, inside)});
      return true;
    }
    // The native stack has no room for a loop's limit, and serves one subroutine at a time.
    const Recursion recursion{{inside.begin(), first}, {first, inside.end()}};
    const auto nests = [&](const Recursion& other) {
      return other.root != recursion.root &&
             (startsWith(other.root, recursion.root) || startsWith(recursion.root, other.root));
    };
    if (std::ranges::any_of(recursion.frames, &Frame::isLoop) || std::ranges::any_of(graph.recursions, nests))
      return false;
    step.edges.push_back({stepFor(callee, recursion.root), static_cast<std::int32_t>(graph.recursions.size())});
    graph.recursions.push_back(recursion);
    resumptions.push_back(stepFor(blockAfter(step.block), step.stack));
    return true;
  }

  void addRecursiveReturns() {
    for (Step& step : graph.steps) {
      if (step.leaves || program.blocks[step.block].terminator.flow != Flow::Return) continue;
      for (std::int32_t i = 0; i < std::ssize(graph.recursions); ++i)
        if (graph.recursions[i].root == upToLastCall(step.stack)) step.edges.push_back({resumptions[i], i});
    }
  }

  // A loop that is left by GOTO comes back to the head with one more frame, which is as good.
  void leaveUnlessLeadingBack() {
    std::vector<std::vector<StepId>> sources(graph.steps.size());
    std::vector<StepId> work;
    for (StepId id = 0; id < std::ssize(graph.steps); ++id) {
      const Step& step = graph.steps[id];
      for (const Edge& edge : step.edges)
        sources[edge.to].push_back(id);
      if (step.block == graph.steps.front().block && std::ranges::all_of(step.stack, &Frame::isLoop))
        work.push_back(id);
    }
    std::vector<bool> leadsBack(graph.steps.size());
    while (!work.empty()) {
      const StepId id = work.back();
      work.pop_back();
      for (const StepId source : sources[id]) {
        if (!leadsBack[source]) work.push_back(source);
        leadsBack[source] = true;
      }
    }
    for (StepId id = 0; id < std::ssize(graph.steps); ++id) {
      graph.steps[id].leaves = !leadsBack[id];
      if (!leadsBack[id]) graph.steps[id].edges.clear();
    }
  }

  void visit(StepId id, std::vector<bool>& seen, std::vector<StepId>& postorder) const {
    seen[id] = true;
    const std::vector<Edge>& edges = graph.steps[id].edges;
    for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge)
      if (!seen[edge->to]) visit(edge->to, seen, postorder);
    postorder.push_back(id);
  }

  void sort() {
    std::vector<bool> seen(graph.steps.size());
    std::vector<StepId> order;
    visit(0, seen, order);
    std::ranges::reverse(order);
    std::vector<StepId> renumbered(graph.steps.size());
    std::vector<Step> sorted;
    for (const StepId id : order) {
      renumbered[id] = static_cast<StepId>(sorted.size());
      sorted.push_back(std::move(graph.steps[id]));
    }
    for (StepId id = 0; id < std::ssize(sorted); ++id) {
      for (Edge& edge : sorted[id].edges) {
        edge.to = renumbered[edge.to];
        if (edge.to <= id) sorted[edge.to].startsCycle = true;
      }
    }
    graph.steps = std::move(sorted);
  }

  const ir::Program& program;
  const std::vector<bool>& kernelBlocks;
  Stack base;
  LoopGraph graph;
  std::map<std::pair<ir::BlockId, Stack>, StepId> known;
  std::vector<StepId> resumptions;  // For each recursion.
};

}  // namespace

const ir::Instruction* findInstruction(const ir::Block& block, ir::Op op) {
  const auto found = std::ranges::find(block.instructions, op, &ir::Instruction::op);
  return found == block.instructions.end() ? nullptr : &*found;
}

std::size_t LoopGraph::size() const {
  return std::ranges::count(steps, false, &Step::leaves);
}

const Recursion* LoopGraph::recursionUnder(const Stack& stack) const {
  const auto found =
      std::ranges::find_if(recursions, [&](const Recursion& recursion) { return startsWith(stack, recursion.root); });
  return found == recursions.end() ? nullptr : &*found;
}

std::optional<LoopGraph> unfoldLoop(const ir::Program& program, const std::vector<bool>& kernelBlocks, ir::BlockId head,
                                    ir::BlockId opener) {
  Stack adopted;
  if (opener != ir::kNone) adopted.push_back({.block = opener, .variable = program.blocks[opener].terminator.variable});
  return Unfolder(program, kernelBlocks).unfold(head, adopted);
}

}  // namespace typein::passes
