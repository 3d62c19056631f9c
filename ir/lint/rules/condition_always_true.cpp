#include "ir/lint/value_words.h"

namespace typein::lint {

// The last of several tests that cover every case is always true too, so what is known before the IF does not count.
static void check(const Subject& subject, Reporter& report) {
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    const ir::Block& block = subject.block(id);
    if (block.terminator.flow != ir::Flow::Branch || isSetting(subject, id, block.terminator.value)) continue;
    if (subject.values().canBranch(id, false, true) || !subject.values().canBranch(id, true, true)) continue;
    const bool hasOr = block.has(ir::Op::BitOr) || block.has(ir::Op::LogicalOr) || block.has(ir::Op::WordOr);
    report.warn(block.instructions[block.terminator.value].range, "this condition is true whatever the values are{}",
                hasOr ? "; was AND meant for OR?" : "");
  }
}

extern const Rule kConditionAlwaysTrue{
    .id = "condition-always-true",
    .summary = "An IF is true whatever its variables hold.",
    .check = check,
    .yieldsTo = "keyword-in-name",
    .explain = R"(
No value can make this condition false. The usual cause is OR where AND was meant: every answer differs from at least
one of "Y" and "N". Another is a number that stands alone after OR, where a whole comparison is needed.

    10 GET A$:IF A$<>"Y" OR A$<>"N" THEN 10
    20 IF K=1 OR 2 THEN 100)",
};

}  // namespace typein::lint
