// The ways into a routine, and out of it when the host is due.
//
// LLVM optimises only a loop that has one way in. So a bold routine comes to an entry inside a loop through a gate at
// the loop's top, and has no entry at a short loop. The cautious one stands in there, up to the bold one's next entry.
#include "ir/passes/routine.h"

#include <algorithm>

namespace typein::passes {

static constexpr const char* kGoal = "goal";  // The entry that the routine is on its way to, or kNone.

void Routine::planEntrances() {
  for (const BlockId block : plan.parts()[part].blocks)
    if (plan.isEntry(block) || (!isBold() && plan.shortLoops().at(block))) entrances[block] = code.newBlock();
  for (const auto& [entry, entrance] : entrances) {
    if (isBold() && graph.isOnlyCalled(entry)) callEntrances[entry] = code.newBlock();
    for (const BlockId head : wayTo(entry))
      if (!gates.contains(head)) gates[head] = code.newBlock();
  }
}

// The tops of the loops around it, the outermost first.
std::vector<BlockId> Routine::wayTo(BlockId entry) const {
  std::vector<BlockId> way;
  for (const BlockId head : plan.parts()[part].blocks)
    if (isBold() && !graph.isOnlyCalled(entry) && head < entry && graph.endOfLoop(head) >= entry) way.push_back(head);
  return way;
}

void Routine::writeEntrance(native::FunctionId fallback) {
  const native::BlockId refusal = code.newBlock();
  const native::BlockId other = fallback == kNone ? refusal : code.newBlock();
  const auto stateIs = [&](int relation, int state) {
    return code.compare(code.load(kRoutines, code.integer(part), kByte), relation, code.integer(state));
  };
  const auto entered = [&] { return code.bitAnd(code.entry(), code.integer(TP_CALLED - 1)); };
  code.enter(0);
  passCallsOnTerms();
  if (isBold()) code.guard(stateIs(ir::kEqual, TP_BOLD), other);
  // Calls can go round without any loop.
  const auto calls = [&](BlockId block) { return !graph.callees(block).empty(); };
  if (std::ranges::any_of(plan.parts()[part].blocks, calls)) code.guard(code.call(TYPEIN_CALLEE(tp_has_time)), refusal);
  writeDispatch(other);

  if (fallback != kNone) {
    code.enter(other);
    code.guard(stateIs(ir::kLess, TP_DROPPED), refusal);
    code.leave(code.invoke(fallback, entered()));
  }
  code.enter(refusal);
  code.leave(code.bitOr(entered(), code.integer(TP_PLAIN)));
}

// That the routine is still bold is one of the terms, so an inlined copy has no call of the cautious one in it.
void Routine::passCallsOnTerms() {
  std::vector<std::int32_t> cases;
  std::vector<native::BlockId> targets;
  for (const auto& [entry, entrance] : callEntrances) {
    if (!workshop.terms.contains(entry)) continue;
    cases.push_back(entry | TP_CALLED);
    targets.push_back(entrance);
  }
  if (cases.empty()) return;
  targets.push_back(code.newBlock());
  code.choose(code.entry(), std::move(cases), targets);
  code.enter(targets.back());
}

void Routine::writeDispatch(native::BlockId otherwise) {
  if (!gates.empty()) code.set(code.localNamed(kGoal, ir::Type::Int), code.integer(kNone));
  std::vector<std::int32_t> cases;
  std::vector<native::BlockId> targets;
  for (const auto& [entry, entrance] : entrances) {
    cases.push_back(entry);
    targets.push_back(wayTo(entry).empty() ? entrance : code.newBlock());
  }
  for (const auto& [entry, entrance] : callEntrances) {
    cases.push_back(entry | TP_CALLED);
    targets.push_back(entrance);
  }
  targets.push_back(otherwise);
  code.choose(code.entry(), cases, targets);
  for (std::size_t index = 0; index < entrances.size(); ++index) {
    const std::vector<BlockId> way = wayTo(cases[index]);
    if (way.empty()) continue;
    code.enter(targets[index]);
    code.set(code.localNamed(kGoal, ir::Type::Int), code.integer(cases[index]));
    code.jump(gates[way.front()]);
  }
}

void Routine::passGate(BlockId head) {
  const native::LocalId goal = code.localNamed(kGoal, ir::Type::Int);
  const native::BlockId inwards = code.newBlock();
  const native::BlockId onwards = code.newBlock();
  code.guard(code.compare(code.get(goal), ir::kEqual, code.integer(kNone)), inwards);
  code.jump(onwards);

  std::vector<std::int32_t> cases;
  std::vector<native::BlockId> targets;
  for (const auto& [entry, entrance] : entrances) {
    const std::vector<BlockId> way = wayTo(entry);
    const auto here = std::ranges::find(way, head);
    if (here == way.end()) continue;
    cases.push_back(entry);
    targets.push_back(here + 1 == way.end() ? code.newBlock() : gates[here[1]]);
    if (here + 1 != way.end()) continue;
    code.enter(targets.back());
    code.set(goal, code.integer(kNone));
    code.jump(entrance);
  }
  cases.pop_back();
  code.enter(inwards);
  code.choose(code.get(goal), std::move(cases), std::move(targets));
  code.enter(onwards);
}

void Routine::testTime(BlockId head) {
  if (!isBold() && plan.isEntry(head)) {
    const Value state = code.load(kRoutines, code.integer(part), kByte);
    code.guard(code.compare(state, ir::kGreater, code.integer(TP_BOLD)), exitTo(head, TP_GO_ON));
  }
  if (!isBold() || !plan.shortLoops().at(head))
    code.guard(code.call(TYPEIN_CALLEE(tp_has_time)), exitTo(head, TP_PLAIN));
}

}  // namespace typein::passes
