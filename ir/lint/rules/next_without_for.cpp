#include "ir/analysis/loops.h"
#include "ir/analysis/routines.h"
#include "ir/lint/rule.h"

namespace typein::lint {

static void noteNearestFor(const Subject& subject, ir::BlockId next, Finding& finding) {
  const ir::VariableId variable = subject.block(next).terminator.variable;
  for (ir::BlockId id = next - 1; id >= 0 && variable != ir::kNone; --id) {
    const ir::Terminator& end = subject.block(id).terminator;
    if (end.flow != ir::Flow::For || end.variable != variable) continue;
    const bool isHidden = subject.traits.loopsAreOnStack && subject.routines().of(next) > analysis::Routines::kMain &&
                          subject.routines().of(id) != subject.routines().of(next);
    finding.note(subject.block(id).range, isHidden
                                              ? "this loop is outside the subroutine, and NEXT cannot see past a GOSUB"
                                              : "this loop is not open by then");
    return;
  }
}

static void check(const Subject& subject, Reporter& report) {
  const analysis::Loops& loops = subject.loops();
  if (!loops.complete || subject.flow().hasJumpIntoLines()) return;
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    const ir::Terminator& end = subject.block(id).terminator;
    if (end.flow != ir::Flow::Next || !subject.isLive(id) || !loops.served[id].empty()) continue;
    // A NEXT that no written jump leads to is more likely left over than the target of machine code.
    if (subject.traits.loopsAreOnStack && !subject.flow().isReached(id)) continue;
    const std::string loop = end.variable == ir::kNone ? "FOR" : "FOR " + subject.nameOf(end.variable);
    Finding& finding = report.warn(subject.block(id).range, "no {} can be open here; the {} stops with {}", loop,
                                   subject.machine, subject.traits.errors.nextWithoutFor);
    noteNearestFor(subject, id, finding);
  }
}

extern const Rule kNextWithoutFor{
    .id = "next-without-for",
    .summary = "No FOR can be open at this NEXT.",
    .check = check,
    .needsWholeProgram = true,
    .explain = R"(
No path brings an open loop of this variable to the NEXT. Look for a mistyped variable, a missing FOR, or two loops
that are closed in the wrong order: NEXT I also closes every loop that was opened inside FOR I.

    10 FOR I=1 TO 3:GOSUB 100:NEXT I
    100 IF I=2 THEN NEXT I

On the C64 and the Apple II a subroutine cannot see the loops of its caller. On the ZX80 it can.)",
};

}  // namespace typein::lint
