#include "ir/analysis/control_flow.h"
#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  if (subject.flow().hasJumpIntoLines()) return;
  for (ir::BlockId id = 1; id < subject.blockCount(); ++id) {
    const ir::Block& block = subject.block(id);
    if (block.startsLine || block.kind != ir::BlockKind::Code || block.terminator.flow == ir::Flow::End) continue;
    ir::BlockId before = id - 1;
    while (subject.block(before).kind == ir::BlockKind::Empty && !subject.block(before).startsLine)
      --before;
    const ir::Flow flow = subject.block(before).terminator.flow;
    const bool leaves =
        flow == ir::Flow::Goto || flow == ir::Flow::Return || flow == ir::Flow::Run || flow == ir::Flow::Resume;
    if ((!leaves && flow != ir::Flow::OnError) || !subject.isLive(before)) continue;
    const std::string_view why = !leaves ? "ONERR skips the rest of its line"
                                 : subject.block(before).continues
                                     ? "a true IF jumps away, and a false one skips the whole line"
                                     : "the statement before it jumps away";
    report.warn(block.range, "this statement can never run: {}", why);
  }
}

extern const Rule kUnreachableStatement{
    .id = "unreachable-statement",
    .summary = "A statement follows a jump on its line.",
    .check = check,
    .explain = R"(
Nothing can jump to the middle of a line, so what follows GOTO or RETURN there never runs. Look for GOTO typed for
GOSUB, or for two lines run together. The colon is no ELSE: a false IF skips the rest of its line.

    10 IF A THEN 100:GOTO 200)",
};

}  // namespace typein::lint
