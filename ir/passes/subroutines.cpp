// Calls from one routine to another. A subroutine that is only ever called has a second entrance, for callers that can
// vouch for its frame. For a small one they also test what it needs, since they can often do so outside a loop.
#include "ir/passes/routine.h"

#include "typein/microsoft_routine.h"

#include <algorithm>

namespace typein::passes {
namespace {

constexpr std::size_t kLargestWithTerms = 16;

bool isSmall(const Plan& plan, BlockId entry, const Subroutine& subroutine) {
  const auto isElsewhere = [&](BlockId block) { return plan.partOf(block) != plan.partOf(entry); };
  return plan.partOf(entry) != kNone && plan.parts()[plan.partOf(entry)].isLeaf &&
         subroutine.body.size() <= kLargestWithTerms && std::ranges::none_of(subroutine.body, isElsewhere);
}

int roomFor(const Workshop& workshop, const Subroutine& subroutine) {
  int room = 0;
  for (const BlockId block : subroutine.body)
    room = std::max(room, workshop.needs[block].room);
  return room;
}

}  // namespace

void agreeTerms(Workshop& workshop) {
  const Graph& graph = workshop.plan.graph;
  for (const auto& [entry, subroutine] : graph.subroutines()) {
    if (!isSmall(workshop.plan, entry, subroutine) || !graph.isOnlyCalled(entry)) continue;
    Facts& terms = workshop.terms[entry];
    const auto isMade = [&, first = entry](const Flag& flag) {
      return flag.isOfVariable() && workshop.made[first][flag.index];
    };
    for (const BlockId block : subroutine.body)
      std::ranges::copy_if(workshop.needs[block].flags, std::inserter(terms.flags, terms.flags.end()), isMade);
    terms.flags.insert({Flag::Kind::Bold, workshop.plan.partOf(entry)});
    declareWholes(workshop, entry, readFirst(graph, subroutine.body), terms);
    terms.room = roomFor(workshop, subroutine);
    for (const BlockId caller : subroutine.callers) {
      Needs& needs = workshop.needs[caller];
      if (graph.callees(caller).size() > 1) continue;
      needs.flags.insert(terms.flags.begin(), terms.flags.end());
      if (terms.room > 0) needs.room = std::max(needs.room, terms.room + TP_GOSUB_FRAME);
    }
  }
}

void Routine::meetTerms(BlockId entry, int frameSize) {
  const auto terms = workshop.terms.find(entry);
  if (terms == workshop.terms.end()) return;
  for (const Flag& flag : terms->second.flags)
    need(flag);
  for (const auto& [variable, range] : terms->second.wholes)
    readWhole(variable, range);
  if (terms->second.room > 0) needRoom(terms->second.room + frameSize);
}

void Routine::arriveByCall(BlockId entry) {
  code.enter(entrances[entry]);
  facts = {};
  allowGuesses(entry);
  translator->adoptCall(0);
  meetTerms(entry, 0);
  code.jump(callEntrances[entry]);

  code.enter(callEntrances[entry]);
  facts = workshop.terms.contains(entry) ? workshop.terms.at(entry) : Facts();
  facts.isOnCall = true;
  needRoom(roomFor(workshop, graph.subroutines().at(entry)));
}

void Routine::prepareCall(BlockId target) {
  if (!isBold()) return;
  meetTerms(target, TP_GOSUB_FRAME);
  prepared = statement;
}

bool Routine::callsOnTerms(BlockId target) const {
  return prepared == statement && workshop.terms.contains(target) && workshop.functions[plan.partOf(target)] != kNone;
}

void Routine::call(BlockId target, std::uint32_t cycles, std::uint32_t cyclesBack, const Way& unlessItReturns) {
  facts.owed.cycles += cycles;
  const native::FunctionId callee = plan.partOf(target) == kNone ? kNone : workshop.functions[plan.partOf(target)];
  if (callee == kNone || !plan.isEntry(target)) return leave(target, TP_GO_ON);
  payCharge();
  const bool vouches = graph.isOnlyCalled(target) && (prepared == statement || !workshop.terms.contains(target));
  passOnUnlessReturned(code.invoke(callee, code.integer(vouches ? target | TP_CALLED : target)), unlessItReturns);
  std::erase_if(facts.wholes, [&](const auto& known) { return graph.subroutines().at(target).writes[known.first]; });
  goTo(program.blocks[statement].terminator.next, cyclesBack);
}

void Routine::passOnUnlessReturned(Value result, const Way& first) {
  const native::LocalId outcome = code.localNamed("outcome", ir::Type::Int);
  code.set(outcome, result);
  if (passingOn == kNone) passingOn = code.returningLocal(outcome);
  const Value hasReturned = code.compare(result, ir::kEqual, code.integer(TP_RETURNED));
  if (!first) return code.guard(hasReturned, passingOn);
  const native::BlockId away = code.newBlock();
  const native::BlockId onwards = code.newBlock();
  code.guard(hasReturned, away);
  code.jump(onwards);
  code.enter(away);
  first();
  code.jump(passingOn);
  code.enter(onwards);
}

void Routine::returnToCaller() {
  leave(0, TP_RETURNED);
}

}  // namespace typein::passes
