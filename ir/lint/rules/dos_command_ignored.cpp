#include "ir/analysis/control_flow.h"
#include "ir/lint/rule.h"

namespace typein::lint {

static constexpr std::size_t kMostStatementsBack = 50;

static bool isPlain(const analysis::Edge& edge) {
  using analysis::EdgeKind;
  return edge.keepsStack() &&
         (edge.kind == EdgeKind::Fall || edge.kind == EdgeKind::Branch || edge.kind == EdgeKind::Goto);
}

// A statement that leaves a line of output open, if every path to the command ends with one.
static ir::BlockId findOpenLine(const Subject& subject, ir::BlockId command) {
  ir::BlockId culprit = ir::kNone;
  std::vector<ir::BlockId> silent{command};
  for (std::size_t index = 0; index < silent.size(); ++index) {
    if (silent[index] == 0 || index > kMostStatementsBack) return ir::kNone;
    for (const analysis::EdgeId id : subject.flow().entering(silent[index])) {
      const analysis::Edge& edge = subject.flow().edge(id);
      if (!subject.isLive(edge.from) || ir::isAmong(silent, edge.from)) continue;
      const ir::Block& block = subject.block(edge.from);
      const std::string text = analysis::printedBy(subject.program, subject.constants(), edge.from);
      const bool mayEndLine = block.has(ir::Op::BeginInput) || block.has(ir::Op::Sys) || text.ends_with('\r') ||
                              text.ends_with(analysis::kUnknownText);
      if (!isPlain(edge) || mayEndLine || block.terminator.flow == ir::Flow::Anywhere) return ir::kNone;
      if (text.empty() && !block.has(ir::Op::BeginGet)) {
        silent.push_back(edge.from);
      } else if (culprit == ir::kNone) {
        culprit = edge.from;
      }
    }
  }
  return culprit;
}

// ProDOS looks at the start of each PRINT, wherever the cursor is, and nowhere else.
static void checkUnderProDos(const Subject& subject, Reporter& report) {
  for (const analysis::DiskUse& use : subject.diskUses()) {
    if (!use.followsText || !subject.isLive(use.block)) continue;
    report.warn(subject.block(use.block).range,
                "ProDOS misses this {}, which is only shown as text; CTRL-D must be the first character of its PRINT",
                use.verb);
  }
}

static void check(const Subject& subject, Reporter& report) {
  if (subject.neighbours.underProDos) return checkUnderProDos(subject, report);
  for (const analysis::DiskUse& use : subject.diskUses()) {
    if (!use.startsText || !subject.isLive(use.block)) continue;
    const ir::BlockId culprit = findOpenLine(subject, use.block);
    if (culprit == ir::kNone) continue;
    const bool isGet = subject.block(culprit).has(ir::Op::BeginGet);
    report
        .warn(subject.block(use.block).range,
              "DOS misses this {}, which is only shown as text; PRINT an empty line first", use.verb)
        .note(subject.block(culprit).range,
              isGet ? "after GET, DOS does not look for a command" : "this leaves the line open");
  }
}

extern const Rule kDosCommandIgnored{
    .id = "dos-command-ignored",
    .summary = "A disk command is printed where DOS does not look for one.",
    .check = check,
    .explain = R"(
DOS 3.3 takes CTRL-D for a command only just after a carriage return. After a PRINT that ends in a semicolon, or after
GET, the command is only shown on the screen. HOME and HTAB do not help. Put a bare PRINT before it, or use
D$=CHR$(13)+CHR$(4).

    10 GET A$:PRINT CHR$(4);"RUN MENU"

ProDOS has the opposite rule: CTRL-D must be the first character that its PRINT gives, wherever the cursor is. There
D$=CHR$(13)+CHR$(4) is the fault. A program counts as ProDOS's if it is on such a disk, or gives a command like PREFIX.)",
};

}  // namespace typein::lint
