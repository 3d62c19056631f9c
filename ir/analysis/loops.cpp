#include "ir/analysis/loops.h"

#include "ir/analysis/doubtful_names.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Flow;
using Tops = std::vector<BlockId>;  // FOR blocks in order, after kBottom if the stack may be empty.

constexpr BlockId kBottom = ir::kNone;

// In elements of sets handled. Real programs stay a hundred times below it.
constexpr std::size_t kMostWorkOnLoops = 100'000'000;

class StackWalk {
public:
  StackWalk(const ir::Program& program, const ControlFlow& flow, Loops& loops, bool hasUnboundedJump)
      : hasUnboundedJump(hasUnboundedJump), program(program), flow(flow), loops(loops), before(flow.size()),
        under(flow.size()), passes(flow.size()), seenIn(flow.size()) {}

  void run() {
    reach(0, {kBottom});
    settle();
    // A NEXT that always fails is one fault. What follows is judged as if it were not there.
    for (BlockId id = 0; id < flow.size() && loops.complete; ++id) {
      if (before[id].empty() && hasUnboundedJump) reach(id, openAtUnboundedJumps);
      if (!before[id].empty() && terminator(id).flow == Flow::Next && loops.served[id].empty()) {
        passes[id] = true;
        work.insert(id);
      }
      drain();
    }
    settle();
    countOpenLoops();
  }

private:
  const ir::Terminator& terminator(BlockId id) const { return program.blocks[id].terminator; }

  // A FOR that cannot be read, like FOR TOTAL=1 TO 3, is taken to open a loop that any NEXT may serve.
  bool opensLoop(BlockId id) const {
    return terminator(id).flow == Flow::For || isBrokenFor(program, program.blocks[id]);
  }

  bool merge(Tops& into, const Tops& from) {
    spent += into.size() + from.size();
    if (std::includes(into.begin(), into.end(), from.begin(), from.end())) return false;
    Tops both;
    std::set_union(into.begin(), into.end(), from.begin(), from.end(), std::back_inserter(both));
    into = std::move(both);
    return true;
  }

  void reach(BlockId block, const Tops& tops) {
    if (block != ir::kNone && merge(before[block], tops)) work.insert(block);
  }

  void drain() {
    while (!work.empty() && loops.complete) {
      visit(work.extract(work.begin()).value());
      loops.complete = spent < kMostWorkOnLoops;
    }
  }

  // A FOR or NEXT looks down the stack, so it must look again when more has been found to lie there.
  void settle() {
    do {
      deepened = false;
      for (BlockId id = 0; id < flow.size(); ++id) {
        const bool looksDown = opensLoop(id) || terminator(id).flow == Flow::Next;
        if (looksDown && !before[id].empty()) work.insert(id);
        if (terminator(id).flow == Flow::Next && hasUnboundedJump) reach(id, openAtUnboundedJumps);
      }
      drain();
    } while (deepened && loops.complete);
  }

  struct Found {
    Tops frames;
    bool mayBeAbsent = false;
  };

  // The nearest loops of a variable, down each of the stacks. With no variable, those on top.
  Found find(const Tops& tops, ir::VariableId variable) {
    Found found;
    ++searches;
    for (Tops pending = tops; !pending.empty(); ++spent) {
      const BlockId frame = pending.back();
      pending.pop_back();
      found.mayBeAbsent |= frame == kBottom;
      if (frame == kBottom || seenIn[frame] == searches) continue;
      seenIn[frame] = searches;
      const ir::VariableId own = terminator(frame).variable;
      if (variable == ir::kNone || own == ir::kNone || own == variable) {
        found.frames.push_back(frame);
      } else {
        pending.insert(pending.end(), under[frame].begin(), under[frame].end());
      }
    }
    std::sort(found.frames.begin(), found.frames.end());
    return found;
  }

  Tops beneath(const Tops& frames) {
    Tops tops;
    for (const BlockId frame : frames)
      merge(tops, under[frame]);
    return tops;
  }

  // A FOR drops an older loop of its variable, and all those inside that.
  Tops open(BlockId id) {
    const ir::VariableId variable = terminator(id).variable;
    if (variable != ir::kNone) deepened |= merge(under[id], beneath(find(before[id], variable).frames));
    Tops kept;
    for (const BlockId top : before[id]) {
      if (variable == ir::kNone || find({top}, variable).mayBeAbsent) kept.push_back(top);
    }
    deepened |= merge(under[id], kept);
    return {id};
  }

  Tops close(BlockId id) {
    loops.served[id] = find(before[id], terminator(id).variable).frames;
    return passes[id] && loops.served[id].empty() ? before[id] : beneath(loops.served[id]);
  }

  void visit(BlockId id) {
    const Flow kind = terminator(id).flow;
    const Tops after = opensLoop(id) ? open(id) : kind == Flow::Next ? close(id) : before[id];
    if (flow.jumpsAnywhere(id)) deepened |= merge(openAtUnboundedJumps, after);
    reach(flow.handlerAt(id), before[id]);
    for (const EdgeId out : flow.leaving(id)) {
      const Edge& edge = flow.edge(out);
      const bool hides = edge.effect == StackEffect::Pushes || edge.effect == StackEffect::Empties;
      if (kind != Flow::Pop) reach(edge.to, hides ? Tops{kBottom} : after);
    }
  }

  void countOpenLoops() {
    constexpr int kUnreached = 1000;
    std::vector<int> depth(flow.size(), kUnreached);
    const auto fewest = [&](const Tops& tops) {
      int least = kUnreached;
      for (const BlockId top : tops)
        least = std::min(least, top == kBottom ? 0 : depth[top]);
      return least;
    };
    for (bool changed = true; changed;) {
      changed = false;
      for (BlockId id = 0; id < flow.size(); ++id) {
        const int found = fewest(under[id]) + 1;
        changed |= found < depth[id];
        depth[id] = std::min(depth[id], found);
      }
    }
    for (BlockId id = 0; id < flow.size(); ++id) {
      const int count = terminator(id).flow == Flow::For ? depth[id] : fewest(before[id]);
      loops.fewestOpen[id] = count == kUnreached ? 0 : count;
    }
  }

  bool hasUnboundedJump;
  const ir::Program& program;
  const ControlFlow& flow;
  Loops& loops;
  std::vector<Tops> before;         // For each block: what may be on top when it begins.
  std::vector<Tops> under;          // For each FOR: what may lie just under it.
  std::vector<bool> passes;         // For each NEXT: whether it is judged as if it were not there.
  std::vector<std::size_t> seenIn;  // For each FOR: the last search that came to it.
  Tops openAtUnboundedJumps{kBottom};
  std::set<BlockId> work;
  std::size_t searches = 0;
  std::size_t spent = 0;
  bool deepened = false;
};

// After a jump with no bound, any NEXT may serve any FOR of its variable.
void matchByName(const ir::Program& program, Loops& loops) {
  std::vector<Tops> byVariable(program.variables.size());
  for (BlockId id = 0; id < static_cast<BlockId>(program.blocks.size()); ++id) {
    const ir::Terminator& end = program.blocks[id].terminator;
    if (end.flow == Flow::For) byVariable[end.variable].push_back(id);
  }
  for (std::size_t id = 0; id < program.blocks.size(); ++id) {
    const ir::Terminator& end = program.blocks[id].terminator;
    if (end.flow == Flow::Next && loops.served[id].empty()) loops.served[id] = byVariable[end.variable];
  }
}

}  // namespace

Loops matchLoops(const ir::Program& program, const ControlFlow& flow, bool byWrittenJumps) {
  const bool hasUnboundedJump = flow.hasUnboundedJump() && !byWrittenJumps;
  Loops loops{flow.variables().loops, std::vector<bool>(flow.size()), std::vector<int>(flow.size())};
  if (program.traits->loopsAreOnStack) {
    StackWalk(program, flow, loops, hasUnboundedJump).run();
  } else if (hasUnboundedJump) {
    matchByName(program, loops);
  }
  for (const Tops& frames : loops.served) {
    for (const BlockId frame : frames)
      loops.isServed[frame] = true;
  }
  return loops;
}

}  // namespace typein::analysis
