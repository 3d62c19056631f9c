#include "ir/analysis/control_flow.h"
#include "ir/lint/rule.h"

#include <algorithm>

namespace typein::lint {

static constexpr std::size_t kMostStatementsBack = 50;

static bool has(const ir::Block& block, ir::Op op) {
  return std::ranges::find(block.instructions, op, &ir::Instruction::op) != block.instructions.end();
}

// Searches back for a statement that leaves a line of output open.
static ir::BlockId findOpenLine(const Subject& subject, ir::BlockId command) {
  std::vector<ir::BlockId> seen{command};
  for (std::size_t index = 0; index < std::min(seen.size(), kMostStatementsBack); ++index) {
    for (const analysis::EdgeId id : subject.flow().entering(seen[index])) {
      const analysis::Edge& edge = subject.flow().edge(id);
      const bool isPlain =
          edge.keepsStack() && (edge.kind == analysis::EdgeKind::Fall || edge.kind == analysis::EdgeKind::Branch ||
                                edge.kind == analysis::EdgeKind::Goto);
      if (!isPlain || !subject.isLive(edge.from) || analysis::isAmong(seen, edge.from)) continue;
      const ir::Block& block = subject.block(edge.from);
      const std::string text = analysis::printedBy(subject.program, subject.constants(), edge.from);
      if (has(block, ir::Op::BeginGet)) return edge.from;
      if (!text.empty() && text.back() != '\r' && text.back() != analysis::kUnknownText) return edge.from;
      const bool mayEndLine =
          has(block, ir::Op::BeginInput) || has(block, ir::Op::Sys) || analysis::isGosub(block.terminator.flow);
      if (text.empty() && !mayEndLine) seen.push_back(edge.from);
    }
  }
  return ir::kNone;
}

static void check(const Subject& subject, Reporter& report) {
  for (const analysis::DiskUse& use : subject.diskUses()) {
    if (!use.startsText || !subject.isLive(use.block)) continue;
    const ir::BlockId culprit = findOpenLine(subject, use.block);
    if (culprit == ir::kNone) continue;
    const bool isGet = has(subject.block(culprit), ir::Op::BeginGet);
    report
        .warn(subject.block(use.block).range, "DOS can miss this {} and show it as text; PRINT an empty line first",
              use.verb)
        .note(subject.block(culprit).range,
              isGet ? "after GET, DOS does not look for a command" : "this leaves the line open");
  }
}

extern const Rule kDosCommandIgnored{
    .id = "dos-command-ignored",
    .summary = "A DOS command does not start a line of output.",
    .check = check,
    .explain = R"(
DOS 3.3 takes CTRL-D for a command only just after a carriage return. After a PRINT that ends in a semicolon, or after
GET, the command is only shown on the screen. HOME and HTAB do not help. Put a bare PRINT before it, or use
D$=CHR$(13)+CHR$(4).

    10 GET A$:PRINT CHR$(4);"RUN MENU")",
};

}  // namespace typein::lint
