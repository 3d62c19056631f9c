#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  for (ir::BlockId id = 0; id + 2 < subject.blockCount(); ++id) {
    const ir::Block& block = subject.block(id);
    const bool skips = block.terminator.flow == ir::Flow::Fall && block.terminator.next > id + 1;
    const ir::Block& skipped = subject.block(id + 1);
    if (!skips || skipped.kind != ir::BlockKind::Code || !subject.isLive(id)) continue;
    report.warn(block.range, "{} with nothing after it makes the {} skip line {}",
                block.kind == ir::BlockKind::Comment ? "REM" : "THEN", subject.machine, skipped.line);
  }
}

extern const Rule kEmptyRem{
    .id = "empty-rem",
    .summary = "A ZX80 REM with no text skips the next line.",
    .check = check,
    .explain = R"(
The ZX80's ROM steps over one character after REM before it looks for the end of the line. With no text that character
is the end of the line, so the whole of the next line is skipped too. Write something after the REM.)",
};

}  // namespace typein::lint
