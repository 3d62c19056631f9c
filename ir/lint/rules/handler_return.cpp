#include "ir/analysis/guesses.h"
#include "ir/lint/rule.h"

#include <algorithm>

namespace typein::lint {

using analysis::EdgeKind;

// Any machine code may be the fix, and so may any subroutine.
static bool leavesStackUnmended(const Subject& subject, const analysis::Edge& edge) {
  if (!edge.keepsStack() || subject.block(edge.from).has(ir::Op::Sys)) return false;
  if (edge.kind == EdgeKind::Error || edge.kind == EdgeKind::Return || edge.kind == EdgeKind::Pop) return false;
  // A handler that goes back to the main program is not to blame if that runs on into a subroutine.
  if (edge.runsOn() && subject.flow().isEntry(edge.to)) return false;
  return !analysis::mayBoot(analysis::printedBy(subject.program, subject.constants(), edge.from));
}

static void check(const Subject& subject, Reporter& report) {
  if (subject.traits.memory.errorTrapFlag < 0) return;
  analysis::Search search(subject.flow());
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    const ir::Terminator& end = subject.block(id).terminator;
    if (end.flow != ir::Flow::OnError || end.targets[0].block == ir::kNone || !subject.isLive(id)) continue;
    const std::size_t known = search.blocks().size();
    search.from(end.targets[0].block, [&](const analysis::Edge& edge) { return leavesStackUnmended(subject, edge); });
    const auto isReturn = [&](ir::BlockId block) { return subject.block(block).terminator.flow == ir::Flow::Return; };
    const auto found =
        std::find_if(search.blocks().begin() + static_cast<std::ptrdiff_t>(known), search.blocks().end(), isReturn);
    if (found == search.blocks().end()) continue;
    Finding& finding =
        report.warn(subject.block(*found).range,
                    "after an error, this RETURN fails with {}; put CALL -3288 at the start of the handler",
                    subject.traits.errors.returnWithoutGosub);
    finding.note(subject.block(id).range, "the handler is set here");
    report.showPath(finding, search.pathTo(*found));
  }
}

extern const Rule kHandlerReturn{
    .id = "handler-return",
    .summary = "An ONERR handler RETURNs without mending the stack.",
    .check = check,
    .needsWholeProgram = true,
    .explain = R"(
When Applesoft jumps to an ONERR handler, it leaves on the stack whatever the failed statement had pushed. That hides
the open GOSUBs, so a RETURN fails. RESUME puts the stack right; a handler that does not RESUME must do it with
CALL -3288, or with the ten-byte routine from the manual.

    100 ONERR GOTO 200
    110 INPUT A:RETURN
    200 A=0:RETURN)",
};

}  // namespace typein::lint
