#include "ir/analysis/control_flow.h"
#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  if (!subject.facts.unsetVariablesFail || subject.flow().hasUnboundedJump()) return;
  std::vector<bool> reported(subject.program.variables.size());
  for (const analysis::VariableFlow::UnsetRead& read : subject.flow().variables().unsetReads) {
    const ir::Instruction& use = subject.block(read.block).instructions[read.instruction];
    if (reported[use.variable]) continue;
    reported[use.variable] = true;
    const std::string_view lack =
        subject.program.variables[use.variable].isArray ? "has had no DIM" : "has no value yet";
    report.warn(use.range, "{} {}; the {} stops here with report 2", subject.nameOf(use.variable), lack,
                subject.machine);
  }
}

extern const Rule kUsedBeforeSet{
    .id = "used-before-set",
    .summary = "A ZX80 variable is used before it has a value.",
    .check = check,
    .explain = R"(
On the ZX80 a variable does not exist until LET, INPUT, FOR or DIM makes it, and RUN and CLEAR remove it again. No path
to this statement makes it. Look for a mistyped name, or for a line that was left out.

A tape that was saved with its variables is not reported, as it may be meant to be started with GO TO.)",
};

}  // namespace typein::lint
