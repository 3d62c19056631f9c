#include "ir/analysis/control_flow.h"

#include "ir/analysis/handlers.h"
#include "ir/analysis/hidden_jumps.h"

#include <algorithm>
#include <map>

namespace typein::analysis {

using ir::BlockId;
using ir::Flow;

// Summaries cost the size of the program for each POP. One past this many is taken for a jump with no bound.
static constexpr std::size_t kMostPops = 256;

// A handler that covers input too, or more divisions and READs than this, was not set for any of them.
static constexpr std::size_t kMostErrorsForeseen = 3;

// The exit that stands for every RETURN. Each POP is an exit of its own.
static constexpr std::uint16_t kByReturn = 0;

bool isGosub(Flow flow) {
  return flow == Flow::Gosub || flow == Flow::OnGosub || flow == Flow::ComputedGosub;
}

bool followsThen(const ir::Program& program, BlockId id) {
  for (; id > 0 && !program.blocks[id].startsLine; --id) {
    if (program.blocks[id - 1].terminator.flow == Flow::Branch) return true;
  }
  return false;
}

static bool movesTextPointer(const ir::Program& program, const Constants& constants, BlockId id) {
  const ir::Traits& traits = *program.traits;
  return std::ranges::any_of(program.blocks[id].instructions, [&](const ir::Instruction& instruction) {
    if (instruction.op != ir::Op::Poke && instruction.op != ir::Op::Sys) return false;
    const int address = constants.address(id, instruction).value_or(ir::kNone);
    return instruction.op == ir::Op::Poke ? traits.memory.textPointer.contains(address)
                                          : ir::isAmong(traits.routines.jumps, address);
  });
}

// Some calls of the ROM do the work of END, or of CLR's reset of the stack.
static StackEffect effectOfRomCalls(const ir::Program& program, const Constants& constants, BlockId id) {
  const ir::Traits& traits = *program.traits;
  for (const ir::Instruction& instruction : program.blocks[id].instructions) {
    if (!callsAddress(instruction.op)) continue;
    const int address = constants.address(id, instruction).value_or(ir::kNone);
    if (ir::isAmong(traits.routines.exits, address)) return StackEffect::Doubtful;
    if (ir::isAmong(traits.routines.stackResets, address)) return StackEffect::Empties;
  }
  return StackEffect::Keeps;
}

ControlFlow::ControlFlow(const ir::Program& program, const Constants& constants, const std::vector<DiskUse>& diskUses)
    : program(program), variableFlow(followVariables(program)), nodes(program.blocks.size()),
      unbounded(!variableFlow.complete) {
  std::vector<bool> usesDisk(nodes.size());
  std::vector<bool> chains(nodes.size());
  for (const DiskUse& use : diskUses) {
    usesDisk[use.block] = true;
    if (use.kind == DiskUse::Kind::Run || use.verb == "FP" || use.verb == "BYE") chains[use.block] = true;
  }
  const std::vector<bool> hiddenJumps = findHiddenJumps(program, constants);
  for (BlockId id = 0; id < size(); ++id) {
    nodes[id].jumpsAnywhere = movesTextPointer(program, constants, id);
    intoLines |= jumpsAnywhere(id);
    addWrittenEdges(id,
                    chains[id] || jumpsAnywhere(id) ? StackEffect::Doubtful : effectOfRomCalls(program, constants, id));
    nodes[id].jumpsAnywhere |= hiddenJumps[id];
  }
  addErrorEdges(constants, usesDisk);
  summarise();
  findReached();
}

void ControlFlow::add(BlockId from, BlockId to, EdgeKind kind, StackEffect effect) {
  if (to == ir::kNone) return;
  const auto id = static_cast<EdgeId>(allEdges.size());
  allEdges.push_back({from, to, kind, effect});
  nodes[from].leaving.push_back(id);
  nodes[to].entering.push_back(id);
  if (effect == StackEffect::Pushes) nodes[to].isEntry = true;
}

void ControlFlow::addWrittenEdges(BlockId id, StackEffect runningOn) {
  const ir::Terminator& end = program.blocks[id].terminator;
  const StackEffect clearing = program.traits->clearEmptiesStack ? StackEffect::Empties : StackEffect::Keeps;
  const auto addTargets = [&](EdgeKind kind, StackEffect effect) {
    for (const ir::Target& target : end.targets)
      add(id, target.block, kind, effect);
  };
  switch (end.flow) {
  case Flow::Goto:
    return addTargets(EdgeKind::Goto, StackEffect::Keeps);
  case Flow::Run:
    return addTargets(EdgeKind::Run, clearing);
  case Flow::Gosub:
    // A missing subroutine is one fault. What follows is judged as if it were there, and returned.
    if (end.targets[0].block == ir::kNone) break;
    return addTargets(EdgeKind::Gosub, StackEffect::Pushes);
  case Flow::ComputedGoto:
  case Flow::ComputedGosub:
    for (const BlockId target : variableFlow.targets[id])
      add(id, target, EdgeKind::Computed, isGosub(end.flow) ? StackEffect::Pushes : StackEffect::Keeps);
    nodes[id].jumpsAnywhere = variableFlow.targets[id].empty();
    if (nodes[id].jumpsAnywhere && isGosub(end.flow)) break;
    return;
  case Flow::Return:
  case Flow::Resume:
  case Flow::End:
    return;
  case Flow::Branch:
    addTargets(EdgeKind::Branch, StackEffect::Keeps);
    break;
  case Flow::On:
    addTargets(EdgeKind::Goto, StackEffect::Keeps);
    break;
  case Flow::OnGosub:
    addTargets(EdgeKind::Gosub, StackEffect::Pushes);
    break;
  case Flow::OnError:
    addTargets(EdgeKind::Error, StackEffect::Keeps);
    break;
  case Flow::Next:
    for (const BlockId loop : variableFlow.loops[id])
      add(id, program.blocks[loop].terminator.next, EdgeKind::Loop);
    break;
  case Flow::Anywhere:
    nodes[id].jumpsAnywhere = true;
    break;
  case Flow::Clear:
    runningOn = clearing;
    break;
  case Flow::Pop:
  case Flow::MayChain:
    runningOn = StackEffect::Doubtful;
    break;
  default:
    break;
  }
  add(id, end.next, EdgeKind::Fall, runningOn);
}

void ControlFlow::addErrorEdges(const Constants& constants, const std::vector<bool>& usesDisk) {
  handlers = findArmedHandlers(program, constants, *this);
  const auto takesInput = [&](BlockId id) { return usesDisk[id] || program.blocks[id].has(ir::Op::BeginInput); };
  std::map<BlockId, std::vector<BlockId>> others;  // By handler.
  for (BlockId id = 0; id < size(); ++id) {
    if (handlers[id] == ir::kNone || (!usesDisk[id] && !oftenFails(program, constants, id))) continue;
    if (takesInput(id))
      add(id, handlers[id], EdgeKind::Error);
    else
      others[handlers[id]].push_back(id);
  }
  for (const auto& [handler, sources] : others) {
    const auto isFromInput = [&](EdgeId in) { return edge(in).kind == EdgeKind::Error && takesInput(edge(in).from); };
    if (sources.size() > kMostErrorsForeseen || std::ranges::any_of(entering(handler), isFromInput)) continue;
    for (const BlockId id : sources)
      add(id, handler, EdgeKind::Error);
  }
}

// Passes each way out of a frame backwards. When it comes to the entry of a subroutine, the callers get their edge.
void ControlFlow::summarise() {
  std::vector<std::pair<BlockId, std::uint16_t>> work;
  const auto addExit = [&](BlockId block, std::uint16_t exit) {
    std::vector<std::uint16_t>& exits = nodes[block].exits;
    const auto place = std::lower_bound(exits.begin(), exits.end(), exit);
    if (place != exits.end() && *place == exit) return;
    exits.insert(place, exit);
    work.emplace_back(block, exit);
  };
  const auto addSummary = [&](BlockId site, std::uint16_t exit) {
    const BlockId to = program.blocks[exit == kByReturn ? site : pops[exit]].terminator.next;
    const EdgeKind kind = exit == kByReturn ? EdgeKind::Return : EdgeKind::Pop;
    const auto isSame = [&](EdgeId id) { return edge(id).to == to && edge(id).kind == kind; };
    if (std::any_of(leaving(site).rbegin(), leaving(site).rend(), isSame)) return;
    add(site, to, kind);
    for (const std::uint16_t further : std::vector(nodes[to].exits))
      addExit(site, further);
  };

  for (BlockId id = 0; id < size(); ++id) {
    const Flow flow = program.blocks[id].terminator.flow;
    if (flow == Flow::Return || (flow == Flow::ComputedGoto && jumpsAnywhere(id))) addExit(id, kByReturn);
    if (flow != Flow::Pop) continue;
    nodes[id].jumpsAnywhere = pops.size() > kMostPops;
    if (jumpsAnywhere(id)) continue;
    pops.push_back(id);
    addExit(id, pops.size() - 1);
  }
  while (!work.empty()) {
    const auto [block, exit] = work.back();
    work.pop_back();
    // NOLINTNEXTLINE(modernize-loop-convert): the list can grow meanwhile.
    for (std::size_t index = 0; index < entering(block).size(); ++index) {
      const Edge into = edge(entering(block)[index]);
      if (into.keepsStack()) addExit(into.from, exit);
      if (into.effect == StackEffect::Pushes) addSummary(into.from, exit);
    }
  }
}

// Summaries leave out what is unlikely: an error in any statement at all, and a way on that is doubtful. Where one of
// those leads to a RETURN or POP, any subroutine may come back. So it may after the ONERR stack fix, which sets
// the stack as it was at the last error, and so can bring back frames that have been dropped since.
void ControlFlow::findReached() {
  std::vector<BlockId> work;
  std::vector<BlockId> calls;
  bool anyCallMayReturn = false;
  bool trapsErrors = false;
  bool mayFixStack = false;
  const auto reach = [&](BlockId block) {
    if (block == ir::kNone || nodes[block].reached) return;
    nodes[block].reached = true;
    work.push_back(block);
  };
  reach(0);
  while (!work.empty()) {
    const BlockId block = work.back();
    work.pop_back();
    const Flow flow = program.blocks[block].terminator.flow;
    unbounded |= jumpsAnywhere(block);
    if (isGosub(flow)) calls.push_back(block);
    trapsErrors |= flow == Flow::OnError;
    mayFixStack |= canDropFrame(block) && program.blocks[block].has(ir::Op::Sys);
    anyCallMayReturn |= trapsErrors && mayFixStack;
    for (const EdgeId id : leaving(block)) {
      const Edge& out = edge(id);
      const bool unlikely = out.kind == EdgeKind::Error || (out.effect == StackEffect::Doubtful && flow != Flow::Pop);
      anyCallMayReturn |= unlikely && canDropFrame(out.to);
      reach(out.to);
    }
    for (; anyCallMayReturn && !calls.empty(); calls.pop_back())
      reach(program.blocks[calls.back()].terminator.next);
  }
}

}  // namespace typein::analysis
