#include "ir/passes/optimise.h"

#include "ir/analysis/analysis.h"
#include "ir/analysis/control_flow.h"
#include "ir/core/flow.h"
#include "ir/core/verify.h"
#include "ir/passes/remove_checks.h"
#include "ir/passes/remove_dead_code.h"
#include "ir/passes/tighten_loops.h"

#include <algorithm>
#include <map>
#include <set>

namespace typein::passes {
namespace {

// LLVM's time for the kernels of one executable is held under a second. An inlined call costs it as much as
// this many instructions.
constexpr int kBudget = 5500;
constexpr std::size_t kShortProgram = 200;
constexpr int kCostOfCall = 8;
constexpr int kCostOfKernel = 60;
constexpr int kMostMisfits = 12;

struct Loop {
  std::size_t program = 0;
  LoopGraph graph;
  int nest = 0;  // How many loops there are in the largest nest that it is part of.

  ir::BlockId head() const { return graph.steps.front().block; }
};

// The block at the top of each loop that can run, and the FOR before it if it has one.
std::map<ir::BlockId, ir::BlockId> findHeads(const ir::Program& program, const analysis::ControlFlow& flow) {
  std::map<ir::BlockId, ir::BlockId> heads;
  for (const analysis::Edge& edge : flow.edges()) {
    if (!flow.isLive(edge.from)) continue;
    const bool opensLoop =
        edge.kind == analysis::EdgeKind::Fall && findInstruction(program.blocks[edge.from], ir::Op::For);
    if (opensLoop) heads[edge.to] = edge.from;
    if (edge.kind == analysis::EdgeKind::Goto && edge.to <= edge.from) heads.try_emplace(edge.to, ir::kNone);
  }
  return heads;
}

// A kernel would save such a loop less time than it takes to go in and out.
bool isOverAtOnce(const ir::Program& program, const Expectations& expectations, const LoopGraph& graph) {
  constexpr double kFewestStatements = 120;
  const Stack& stack = graph.steps.front().stack;
  if (stack.empty() || std::ranges::count_if(graph.steps, &Step::startsCycle) > 1) return false;
  const ir::Block& opener = program.blocks[stack.front().block];
  const std::vector<Expected> values = expectations.valuesOf(opener);
  const auto operand = [&](ir::Op op, std::size_t i) { return values[findInstruction(opener, op)->operands[i]]; };
  const Expected first = operand(ir::Op::StoreFloat, 1);
  const Expected limit = operand(ir::Op::For, 1);
  const Expected step = operand(ir::Op::For, 2);
  const double span = std::max(first.most, limit.most) - std::min(first.least, limit.least);
  return span * static_cast<double>(graph.size()) < kFewestStatements * std::max(step.least, -step.most);
}

// IF A$ THEN goes by what the last calculation left in the ROM's accumulator, which a kernel does not keep.
bool seesAccumulator(const ir::Program& program) {
  return std::ranges::any_of(program.blocks, [](const ir::Block& block) {
    return std::ranges::count(block.instructions, "tp_string_is_true", &ir::Instruction::callee) > 0;
  });
}

std::vector<Loop> findLoops(const ir::Program& program, std::size_t index, const Expectations& expectations) {
  if (seesAccumulator(program)) return {};
  const std::vector<bool> kernelBlocks = findKernelBlocks(program, expectations);
  std::vector<Loop> loops;
  std::map<ir::BlockId, int> nests;
  const analysis::Analysis analysis(program);
  for (const auto& [head, opener] : findHeads(program, analysis.flow())) {
    std::optional<LoopGraph> graph =
        kernelBlocks[head] ? unfoldLoop(program, kernelBlocks, head, opener) : std::nullopt;
    if (!graph || isOverAtOnce(program, expectations, *graph)) continue;
    const auto cycles = static_cast<int>(std::ranges::count_if(graph->steps, &Step::startsCycle));
    for (const Step& step : graph->steps)
      if (!step.leaves) nests[step.block] = std::max(nests[step.block], cycles);
    loops.push_back({index, std::move(*graph)});
  }
  for (Loop& loop : loops)
    loop.nest = nests[loop.head()];
  return loops;
}

int costOf(const ir::Kernel& kernel) {
  int cost = kCostOfKernel;
  for (const ir::Block& block : kernel.blocks)
    for (const ir::Instruction& instruction : block.instructions)
      cost += instruction.op == ir::Op::Call ? kCostOfCall : 1;
  return cost;
}

bool guesses(const ir::Program& program, const ir::Kernel& kernel, const Expectations& expectations) {
  std::set<std::int32_t> foreign;
  for (ir::VariableId id = 0; id < std::ssize(program.variables); ++id)
    if (expectations.of(id).kind == Expected::Kind::Foreign) foreign.insert(program.variables[id].key);
  const auto takesForWhole = [&](const auto& held) {
    return held.storage == abi::Storage::Int && foreign.contains(held.name);
  };
  const abi::Kernel& contract = kernel.contract;
  const auto isGuessInLoop = [&](const ir::Instruction& instruction) {
    return ir::mayLeave(instruction.op) && contract.exits[instruction.index].guessedWrong;
  };
  const auto guessesInLoop = [&](const ir::Block& block) {
    return std::ranges::any_of(block.instructions, isGuessInLoop);
  };
  return std::any_of(kernel.blocks.begin() + 1, kernel.blocks.end(), guessesInLoop) ||
         std::ranges::any_of(contract.scalars, takesForWhole) || std::ranges::any_of(contract.arrays, takesForWhole);
}

class Optimiser {
public:
  explicit Optimiser(ir::Module& module) : module(module) {}

  void run() {
    std::vector<Loop> loops;
    expectations.reserve(module.programs.size());
    for (std::size_t i = 0; i < module.programs.size(); ++i) {
      expectations.emplace_back(module.programs[i]);
      std::ranges::move(findLoops(module.programs[i], i, expectations.back()), std::back_inserter(loops));
    }
    // Deep nests come first, each from the outside in. Its inner loops run while the outer one cannot yet.
    std::ranges::sort(loops, std::ranges::greater(), [](const Loop& loop) {
      return std::tuple(loop.nest, loop.graph.size(), loop.program, -loop.head());
    });
    // A short program whose outer loop is most of it would be left with nothing otherwise.
    if (module.programs.size() == 1 && module.programs.front().lines.size() < kShortProgram) budget += kBudget / 2;
    for (const Loop& loop : loops)
      headOf(loop).kernel = add(loop, Guessing::Bold);
    for (const Loop& loop : loops) {
      const std::int32_t bold = headOf(loop).kernel;
      ir::Program& program = module.programs[loop.program];
      if (bold == ir::kNone || !guesses(program, program.kernels[bold], expectations[loop.program])) continue;
      const std::int32_t cautious = add(loop, Guessing::Cautious);
      program.kernels[bold].contract.fallback = cautious;
    }
  }

private:
  ir::Block& headOf(const Loop& loop) { return module.programs[loop.program].blocks[loop.head()]; }

  // Gives the kernel's index, or none if it does not fit in the budget.
  std::int32_t add(const Loop& loop, Guessing guessing) {
    if (misfits == kMostMisfits) return ir::kNone;
    ir::Program& program = module.programs[loop.program];
    const Subject subject{program, expectations[loop.program], loop.graph, guessing, module.settings.fastMath};
    std::optional<ir::Kernel> kernel = specialise(subject);
    if (!kernel) return ir::kNone;
    ir::verify(program, *kernel);
    removeChecks(*kernel, subject);
    ir::verify(program, *kernel);
    tightenLoops(*kernel, guessing == Guessing::Bold);
    ir::verify(program, *kernel);
    removeDeadCode(*kernel);
    ir::verify(program, *kernel);

    if (costOf(*kernel) > budget) {
      ++misfits;
      return ir::kNone;
    }
    budget -= costOf(*kernel);
    shareArrays(*kernel, loop.program);
    program.kernels.push_back(std::move(*kernel));
    return static_cast<std::int32_t>(program.kernels.size() - 1);
  }

  // Kernels that hold an array in the same way use one copy, which can then stay where it is between them.
  void shareArrays(ir::Kernel& kernel, std::size_t program) {
    constexpr std::uint32_t kMostShorts = 0x10000 / 2;
    constexpr std::uint32_t kMostFloats = 0x10000 / 5;
    std::map<std::int32_t, std::int32_t> copyOf;
    for (abi::KernelArray& array : kernel.contract.arrays) {
      if (array.storage == abi::Storage::Address) continue;
      const auto [entry, isNew] = copies.try_emplace({array.name, array.storage}, module.arrays.size());
      const std::string& name = module.programs[program].variables[array.copy].name;
      if (isNew)
        module.arrays.push_back(
            {name + "()", array.storage, array.storage == abi::Storage::Short ? kMostShorts : kMostFloats});
      copyOf[static_cast<std::int32_t>(array.copy)] = entry->second;
      array.copy = entry->second;
    }
    for (ir::Block& block : kernel.blocks)
      for (ir::Instruction& instruction : block.instructions)
        if (instruction.op == ir::Op::LoadArray || instruction.op == ir::Op::StoreArray)
          instruction.index = copyOf[instruction.index];
  }

  ir::Module& module;
  std::vector<Expectations> expectations;
  std::map<std::pair<std::int32_t, abi::Storage>, std::int32_t> copies;
  int budget = kBudget;
  int misfits = 0;
};

}  // namespace

void optimise(ir::Module& module) {
  if (module.traits->hasKernels) Optimiser(module).run();
}

}  // namespace typein::passes
