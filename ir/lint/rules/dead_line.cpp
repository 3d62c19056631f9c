#include "ir/analysis/search.h"
#include "ir/lint/rule.h"

#include <algorithm>

namespace typein::lint {

// Whatever a command in a file of the disk may lead to.
static analysis::Search searchFromTypedTargets(const Subject& subject) {
  analysis::Search search(subject.flow());
  for (const ir::Line& line : subject.program.lines) {
    if (subject.neighbours.typedTargets.contains(line.number))
      search.from(line.first, [](const auto&) { return true; });
  }
  return search;
}

static bool isDead(const Subject& subject, const analysis::Search& typed, ir::BlockId first, ir::BlockId end) {
  for (ir::BlockId id = first; id < end; ++id) {
    if (subject.isLive(id) || typed.found(id)) return false;
  }
  return true;
}

// The statement that stops the way in, when that is not plain to see.
static void noteCause(const Subject& subject, ir::BlockId firstDead, Finding& finding) {
  ir::BlockId last = firstDead - 1;
  while (last > 0 && !subject.isLive(last))
    --last;
  const ir::Block& block = subject.block(last);
  if (block.terminator.flow == ir::Flow::Gosub) finding.note(block.range, "this subroutine never returns");
}

static void check(const Subject& subject, Reporter& report) {
  const std::vector<ir::Line>& lines = subject.program.lines;
  const analysis::Search typed = searchFromTypedTargets(subject);
  if (std::ranges::any_of(typed.blocks(), [&](ir::BlockId id) { return subject.flow().jumpsAnywhere(id); })) return;
  Finding* run = nullptr;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const ir::Line& line = lines[index];
    const ir::BlockId end = index + 1 < lines.size() ? lines[index + 1].first : subject.blockCount() - 1;
    const auto statements = std::span(subject.program.blocks).subspan(line.first, end - line.first);
    if (std::ranges::count(statements, ir::BlockKind::Code, &ir::Block::kind) == 0) continue;
    if (!isDead(subject, typed, line.first, end)) {
      run = nullptr;
    } else if (run) {
      run->lastLine = line.number;
      run->message = fmt::format("lines {} to {} can never run: nothing leads to them", run->line, line.number);
    } else {
      const ir::Range text{subject.block(line.first).range.begin, subject.block(end - 1).range.end};
      run = &report.warn(text, "line {} can never run: nothing leads to it", line.number);
      noteCause(subject, line.first, *run);
    }
  }
}

extern const Rule kDeadLine{
    .id = "dead-line",
    .summary = "No path reaches these lines.",
    .check = check,
    .needsWholeProgram = true,
    .explain = R"(
No jump leads to these lines, and the line before them does not run on. They may be a subroutine that nothing calls,
or follow a GOSUB that never returns. Look for a jump with a mistyped line number, or for a line that was left out.

    30 GOTO 50
    40 PRINT "NEVER"

REM, DATA and empty lines are never dead. Nor is anything in a program that can jump anywhere: by a computed GO TO
with no bound, by handing its text to machine code (SYS or CALL with arguments, and &), by leaving keys for the
prompt, by EXEC, or by POKEs into its own statements or under the ROM.)",
};

}  // namespace typein::lint
