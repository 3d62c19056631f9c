#include "ir/analysis/guesses.h"

#include "ir/analysis/terms.h"
#include "ir/analysis/value_flow.h"
#include "ir/core/effects.h"

#include <algorithm>
#include <array>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Op;

class Doubter {
public:
  explicit Doubter(const Analysis& analyses)
      : program(analyses.program), flow(analyses.flow()), routines(analyses.routines()), values(analyses.values()),
        isReadFromData(program.variables.size()) {
    bool readsData = false;
    for (const ir::Block& block : program.blocks) {
      readsData = readsData && block.continues;
      for (const ir::Instruction& instruction : block.instructions) {
        readsData |= instruction.op == Op::BeginRead;
        const ir::VariableId variable = readsData ? variableWritten(block, instruction) : ir::kNone;
        if (variable != ir::kNone) isReadFromData[variable] = true;
      }
    }
  }

  // Where a value is only roughly known, the author knows better: that a menu's choice is among those listed, and that
  // a flag sends each caller the right way, or makes its subroutine POP.
  bool isGuess(const Edge& edge, bool isInSubroutine) const {
    const ir::Terminator& end = program.blocks[edge.from].terminator;
    if (edge.kind == EdgeKind::Pop) return followsThen(program, edge.to - 1) && !isLeftToChance(edge.to - 1);
    if (edge.kind == EdgeKind::Return) {
      const auto pops = [&](EdgeId out) { return flow.edge(out).kind == EdgeKind::Pop; };
      return flow.isEntry(edge.to) && std::ranges::any_of(flow.leaving(edge.from), pops);
    }
    if (end.flow != ir::Flow::Branch) return missesMenu(edge);
    return (isInSubroutine && thenLeaves(edge.from) && testsCallersFlag(edge.from, true)) ||
           (edge.kind == EdgeKind::Fall && endsChainOfChoices(edge.from) && isRough(edge.from));
  }

  bool missesMenu(const Edge& edge) const {
    const ir::Terminator& end = program.blocks[edge.from].terminator;
    return end.flow == ir::Flow::On && edge.kind == EdgeKind::Fall && end.targets.size() > 1 && isRough(edge.from);
  }

  bool isSharedEnd(BlockId test) const {
    if (program.blocks[test].terminator.flow != ir::Flow::Branch || routines.of(test) <= Routines::kMain) return false;
    const auto isFromMain = [&](EdgeId in) {
      return flow.edge(in).keepsStack() && routines.of(flow.edge(in).from) == Routines::kMain;
    };
    return endOfThen(test) == ir::Flow::Return &&
           std::ranges::any_of(flow.entering(routines.all()[routines.of(test)].entry), isFromMain) &&
           testsCallersFlag(test, false);
  }

private:
  // How the line ends if its IF is true.
  ir::Flow endOfThen(BlockId test) const {
    BlockId last = test + 1;
    while (last + 2 < flow.size() && !program.blocks[last + 1].startsLine &&
           program.blocks[last].terminator.next == last + 1)
      ++last;
    return program.blocks[last].terminator.flow;
  }

  bool thenLeaves(BlockId test) const {
    return endOfThen(test) == ir::Flow::Return || endOfThen(test) == ir::Flow::Goto;
  }

  // Whether the only IF before the statement tests what no caller has a say in: RND, or what has just been asked for.
  bool isLeftToChance(BlockId id) const {
    while (program.blocks[id].terminator.flow != ir::Flow::Branch)
      --id;
    if (id == 0 || followsThen(program, id)) return false;
    const ir::Block& before = program.blocks[id - 1];
    const bool hasAsked = flow.entering(id).size() == 1 && (before.has(Op::BeginInput) || before.has(Op::BeginGet));
    return std::ranges::none_of(program.blocks[id].instructions, [&](const ir::Instruction& each) {
      if (each.variable == ir::kNone) return each.op == Op::Peek;
      return !hasAsked || std::ranges::count(before.instructions, each.variable, &ir::Instruction::variable) == 0;
    });
  }

  // A variable that the lines before the test have not set.
  bool testsCallersFlag(BlockId test, bool mustBeSetByCalls) const {
    const auto isSetBefore = [&](ir::VariableId variable) {
      for (BlockId id = test; id >= 0 && routines.of(id) == routines.of(test); --id) {
        const auto sets = [&](const ir::Instruction& each) {
          return variableWritten(program.blocks[id], each) == variable;
        };
        if (std::ranges::any_of(program.blocks[id].instructions, sets)) return true;
      }
      return false;
    };
    const auto isFlag = [&](const ir::Instruction& each) {
      return readsScalar(each.op) && (!mustBeSetByCalls || values.isSetByCalls(each.variable)) &&
             !isSetBefore(each.variable);
    };
    return std::ranges::any_of(program.blocks[test].instructions, isFlag);
  }

  bool isRough(BlockId test) const {
    return std::ranges::any_of(program.blocks[test].instructions, [&](const ir::Instruction& each) {
      constexpr std::array kOpaque{Op::Element, Op::GetWordElement, Op::Peek, Op::WordPeek, Op::CallFunction};
      if (!readsScalar(each.op)) return std::ranges::count(kOpaque, each.op) > 0;
      return values.isSetByCalls(each.variable, true) || isReadFromData[each.variable];
    });
  }

  // The last of several IFs in a row that each pick one value and jump.
  bool endsChainOfChoices(BlockId test) const {
    const auto picksValue = [&](BlockId id) {
      const ir::Block& block = program.blocks[id];
      return block.terminator.flow == ir::Flow::Branch && countEqualities(block) == 1 && thenLeaves(id);
    };
    const auto comesFromChoice = [&](EdgeId in) {
      return flow.edge(in).kind == EdgeKind::Fall && picksValue(flow.edge(in).from);
    };
    return flow.isEntry(program.blocks[test].terminator.next) && picksValue(test) &&
           std::ranges::any_of(flow.entering(test), comesFromChoice);
  }

  const ir::Program& program;
  const ControlFlow& flow;
  const Routines& routines;
  const ValueFlow& values;
  std::vector<bool> isReadFromData;  // For each variable.
};

bool callsRam(const ir::Program& program, const Constants& constants, BlockId id) {
  return std::ranges::any_of(program.blocks[id].instructions, [&](const ir::Instruction& each) {
    return callsAddress(each.op) &&
           !isWithin(program.traits->memory.rom, constants.address(id, each).value_or(ir::kNone));
  });
}

// A program that loads machine code and has no subroutine is there to hand over to that code.
bool isLoader(const Analysis& analyses) {
  const auto calls = [](const ir::Block& block) { return isGosub(block.terminator.flow); };
  return std::ranges::count(analyses.diskUses(), DiskUse::Kind::Load, &DiskUse::kind) > 0 &&
         std::ranges::none_of(analyses.program.blocks, calls);
}

}  // namespace

bool mayBoot(const std::string& printed) {
  constexpr std::string_view kCommand = "\4PR#";
  const std::size_t at = printed.find(kCommand);
  if (at == std::string::npos) return false;
  const char slot = printed[at + kCommand.size()];
  return slot == '6' || slot == kUnknownText;
}

bool mayNeverEnd(const ir::Program& program, const Constants& constants, BlockId id) {
  const ir::Block& block = program.blocks[id];
  const auto handsOver = [](const ir::Instruction& each) {
    return each.op == Op::Usr || meaningOf(each) == ir::Meaning::SelectsSlot;
  };
  return block.terminator.flow == ir::Flow::Anywhere || callsRam(program, constants, id) ||
         std::ranges::any_of(block.instructions, handsOver) ||
         (program.traits->printsDiskCommands &&
          printedBy(program, constants, id).find_first_of("\x04\x84") != std::string::npos);
}

std::vector<bool> findMissedMenus(const Analysis& analyses) {
  const Doubter doubter(analyses);
  const ControlFlow& flow = analyses.flow();
  std::vector<bool> misses(flow.edges().size());
  for (const Edge& edge : flow.edges()) {
    const bool runsIntoOther = analyses.routines().of(edge.from) != analyses.routines().of(edge.to);
    misses[flow.idOf(edge)] = runsIntoOther && doubter.missesMenu(edge);
  }
  return misses;
}

std::vector<bool> findSharedEnds(const Analysis& analyses) {
  const Doubter doubter(analyses);
  std::vector<bool> ends(analyses.flow().size());
  for (BlockId id = 0; id < std::ssize(ends); ++id)
    ends[id] = doubter.isSharedEnd(id);
  return ends;
}

std::vector<bool> findGuesses(const Analysis& analyses, const std::vector<bool>& taken, const Search& inside) {
  const ControlFlow& flow = analyses.flow();
  const Doubter doubter(analyses);
  const auto isTaken = [&](EdgeId out) { return taken[out] && flow.edge(out).kind != EdgeKind::Error; };
  const bool loads = isLoader(analyses);
  std::vector<bool> guesses(taken.size());
  for (BlockId id = 0; id < flow.size(); ++id) {
    const auto ways = std::ranges::count_if(flow.leaving(id), isTaken);
    const bool leaves = ways > 0 && (mayBoot(printedBy(analyses.program, analyses.constants(), id)) ||
                                     (loads && callsRam(analyses.program, analyses.constants(), id)));
    for (const EdgeId out : flow.leaving(id))
      guesses[out] = leaves || (ways > 1 && doubter.isGuess(flow.edge(out), inside.found(id)));
  }
  return guesses;
}

}  // namespace typein::analysis
