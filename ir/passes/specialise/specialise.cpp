#include "ir/passes/specialise/loops.h"

#include <algorithm>
#include <utility>

namespace typein::passes {
namespace {

using ir::Flow;

// The machine's stack, in bytes. FOR and GOSUB want some room to spare.
constexpr int kLoopFrame = 18;
constexpr int kGosubFrame = 7;
constexpr int kSpareStack = 24;

int bytesOf(const Stack& stack) {
  const auto loops = static_cast<int>(std::ranges::count_if(stack, &Frame::isLoop));
  return loops * kLoopFrame + (static_cast<int>(stack.size()) - loops) * kGosubFrame;
}

ir::Terminator jumpTo(ir::BlockId block) {
  return {.flow = Flow::Goto, .targets = {{block}}};
}

ir::Terminator branch(Value condition, ir::BlockId taken, ir::BlockId notTaken) {
  return {.flow = Flow::Branch, .value = condition, .targets = {{taken}}, .next = notTaken};
}

class Specialiser {
public:
  Specialiser(const Subject& subject, const LoopVariables& uses, std::set<ir::VariableId>& floats)
      : program(subject.program), graph(subject.graph), build(subject), numbers(build),
        variables(build, numbers, uses, floats), loops(build, numbers, variables) {}

  // The first block is the entry, and step N is block N + 1.
  std::optional<ir::Kernel> run() {
    build.kernel.head = graph.steps.front().block;
    build.kernel.blocks.resize(graph.steps.size() + 1);
    for (StepId id = 0; id < std::ssize(graph.steps); ++id)
      translate(id);
    enter();
    for (const Recursion& recursion : graph.recursions)
      build.kernel.contract.recursions.push_back(describe(recursion.frames));
    mergeText();
    if (build.slotsRanOut()) return std::nullopt;
    return std::move(build.kernel);
  }

private:
  static ir::BlockId blockOf(const Edge& edge) { return edge.to + 1; }

  std::vector<abi::KernelFrame> describe(const Stack& stack) {
    std::vector<abi::KernelFrame> frames;
    for (const Frame& frame : stack)
      frames.push_back(loops.describe(frame, static_cast<std::int32_t>(frames.size())));
    return frames;
  }

  void begin(const Step& step) {
    const Recursion* recursion = graph.recursionUnder(step.stack);
    const auto recursionAfter = recursion ? static_cast<std::int32_t>(recursion->root.size()) : ir::kNone;
    build.beginBlock(program.blocks[step.block],
                     {static_cast<std::uint32_t>(step.block), describe(step.stack), recursionAfter});
  }

  std::set<ir::VariableId> loopsLeftByReturn() const {
    std::set<ir::VariableId> found;
    for (const Step& step : graph.steps) {
      if (program.blocks[step.block].terminator.flow != Flow::Return) continue;
      for (auto frame = step.stack.rbegin(); frame != step.stack.rend() && frame->isLoop(); ++frame)
        found.insert(frame->variable);
    }
    return found;
  }

  void enter() {
    const Step& head = graph.steps.front();
    begin(head);
    variables.guessFirstValues();
    for (const ir::VariableId variable : loopsLeftByReturn())
      loops.requireReturnToPass(variable);
    if (!head.stack.empty()) loops.adopt(head.stack.front());
    build.endBlock(0, jumpTo(1));
  }

  void translate(StepId id) {
    const Step& step = graph.steps[id];
    begin(step);
    if (step.leaves) return build.endBlock(id + 1, {.flow = Flow::Exit});
    if (step.startsCycle) build.poll();

    const ir::Block& source = program.blocks[step.block];
    const Statement statement(build, numbers, variables, source);
    abi::Kernel& contract = build.kernel.contract;
    contract.text.push_back({source.range.begin, source.range.end + 1});
    contract.stackDepth =
        std::max<std::uint32_t>(contract.stackDepth, bytesOf(step.stack) + statement.stackDepth() + kSpareStack);
    build.endBlock(id + 1, terminator(step, statement), source.tick);
    for (const auto& [block, edge] : std::exchange(calls, {}))
      recurse(step, block, edge);
    if (unwinding != ir::kNone) unwind(step, std::exchange(unwinding, ir::kNone));
  }

  ir::Terminator terminator(const Step& step, const Statement& statement) {
    const ir::Block& source = program.blocks[step.block];
    switch (source.terminator.flow) {
    case Flow::Branch:
      return branch(statement.integer(source.terminator.value), blockOf(step.edges[0]), blockOf(step.edges[1]));
    case Flow::For:
      openLoop(step, statement);
      return jumpTo(blockOf(step.edges[0]));
    case Flow::Next:
      return branch(loops.next(step.stack[step.loopFrame], step.loopFrame), blockOf(step.edges[0]),
                    blockOf(step.edges[1]));
    case Flow::On:
    case Flow::OnGosub: {
      ir::Terminator choice{
          .flow = Flow::On, .value = statement.integer(source.terminator.value), .next = blockOf(step.edges.back())};
      for (std::size_t i = 0; i + 1 < step.edges.size(); ++i)
        choice.targets.push_back({call(step.edges[i])});
      return choice;
    }
    case Flow::Return:
      if (step.edges.size() == 1) return jumpTo(blockOf(step.edges[0]));
      unwinding = build.reserveBlock();
      return branch(build.compare(build.get(openCalls()), ir::kGreater, build.integer(0)), unwinding,
                    blockOf(step.edges[0]));
    default:
      return jumpTo(call(step.edges[0]));
    }
  }

  void openLoop(const Step& step, const Statement& statement) {
    const ir::Block& source = program.blocks[step.block];
    const ir::Instruction& instruction = *findInstruction(source, ir::Op::For);
    const Frame frame{.block = step.block, .variable = source.terminator.variable};
    loops.open(frame, step.loopFrame, statement.number(instruction.operands[1]),
               statement.number(instruction.operands[2]));
    if (std::ranges::all_of(step.stack, &Frame::isLoop))
      build.kernel.contract.loopNames.push_back(program.variables[frame.variable].key);
  }

  LocalId openCalls() { return build.fixedLocal(TP_CALLS_SLOT, "calls"); }
  LocalId stackRoom() { return build.fixedLocal(TP_STACK_ROOM_SLOT, "stack.room"); }

  // The block to go to along an edge. A recursive call gets one of its own, which notes the call.
  ir::BlockId call(const Edge& edge) {
    if (edge.recursion == ir::kNone) return blockOf(edge);
    const Value needed = build.integer(bytesOf(graph.recursions[edge.recursion].frames));
    build.guard(build.compare(build.get(stackRoom()), ir::kGreater | ir::kEqual, needed));
    calls.emplace_back(build.reserveBlock(), edge);
    return calls.back().first;
  }

  void adjustCalls(std::int32_t recursion, int change) {
    build.set(stackRoom(),
              build.add(build.get(stackRoom()), build.integer(-change * bytesOf(graph.recursions[recursion].frames))));
    build.set(openCalls(), build.add(build.get(openCalls()), build.integer(change)));
  }

  void recurse(const Step& step, ir::BlockId block, const Edge& edge) {
    begin(step);
    build.call(TYPEIN_CALLEE(tp_open_call), {build.get(openCalls()), build.integer(edge.recursion)});
    adjustCalls(edge.recursion, 1);
    build.endBlock(block, jumpTo(blockOf(edge)));
  }

  // A RETURN while recursive calls are open: goes back after the newest.
  void unwind(const Step& step, ir::BlockId block) {
    ir::BlockId otherwise = ir::kNone;
    for (std::size_t i = 1; i < step.edges.size(); ++i) {
      const Edge& edge = step.edges[i];
      const bool isLast = i + 1 == step.edges.size();
      const ir::BlockId resume = isLast ? block : build.reserveBlock();
      if (!isLast) {
        otherwise = build.reserveBlock();
        begin(step);
        const Value site =
            build.call(TYPEIN_CALLEE(tp_call_site), {build.subtract(build.get(openCalls()), build.integer(1))});
        build.endBlock(block,
                       branch(build.compare(site, ir::kEqual, build.integer(edge.recursion)), resume, otherwise));
      }
      begin(step);
      adjustCalls(edge.recursion, -1);
      build.endBlock(resume, jumpTo(blockOf(edge)));
      block = otherwise;
    }
  }

  // Spans that only a line's header lies between are compared as one.
  void mergeText() {
    constexpr std::uint32_t kGap = 8;
    std::vector<abi::Span>& text = build.kernel.contract.text;
    std::ranges::sort(text, {}, &abi::Span::begin);
    std::vector<abi::Span> merged;
    for (const abi::Span& span : text) {
      if (merged.empty() || span.begin > merged.back().end + kGap) merged.push_back(span);
      merged.back().end = std::max(merged.back().end, span.end);
    }
    text = std::move(merged);
  }

  const ir::Program& program;
  const LoopGraph& graph;
  KernelBuilder build;
  Numbers numbers;
  Variables variables;
  Loops loops;
  std::vector<std::pair<ir::BlockId, Edge>> calls;  // Blocks that the step in hand has reserved.
  ir::BlockId unwinding = ir::kNone;
};

}  // namespace

std::optional<ir::Kernel> specialise(const Subject& subject) {
  const LoopVariables uses(subject.program, subject.expectations, subject.graph);
  std::set<ir::VariableId> floats;
  for (;;) {
    const std::size_t before = floats.size();
    std::optional<ir::Kernel> kernel = Specialiser(subject, uses, floats).run();
    if (floats.size() == before) return kernel;
  }
}

}  // namespace typein::passes
