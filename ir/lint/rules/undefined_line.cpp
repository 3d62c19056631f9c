#include "ir/lint/near_labels.h"

#include <algorithm>

namespace typein::lint {

// One digit changed, added or left out, or two neighbours swapped.
static bool isOneSlipApart(std::string first, std::string second) {
  if (first.size() > second.size()) first.swap(second);
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  if (first.size() < second.size()) return first.substr(same) == second.substr(same + 1);
  if (same == first.size()) return false;
  if (first.substr(same + 1) == second.substr(same + 1)) return true;
  std::swap(first[same], first[same + 1]);
  return first == second;
}

// Only a line that nothing runs on into, and that no jump names, is likely to be the one that was meant.
static void suggest(const Subject& subject, const std::vector<const ir::Line*>& orphans, int missing,
                    const Reporter& report, Finding& finding) {
  for (const ir::Line* line : orphans) {
    if (!isOneSlipApart(std::to_string(line->number), std::to_string(missing))) continue;
    finding.note(subject.block(line->first).range, fmt::format("did you mean line {}?", line->number));
    report.suggest(finding, finding.range, std::to_string(line->number));
    return;
  }
}

static std::vector<const ir::Line*> findOrphans(const Subject& subject) {
  std::vector<bool> hasWayIn(subject.blockCount());
  for (const ir::Block& block : subject.program.blocks) {
    const ir::Terminator& end = block.terminator;
    const bool stops = end.flow == ir::Flow::Goto || end.flow == ir::Flow::Return || end.flow == ir::Flow::End;
    if (!stops && end.next != ir::kNone) hasWayIn[end.next] = true;
    for (const ir::Target& target : end.targets) {
      if (target.block != ir::kNone) hasWayIn[target.block] = true;
    }
  }
  std::vector<const ir::Line*> orphans;
  for (const ir::Line& line : subject.program.lines) {
    if (line.first != 0 && !hasWayIn[line.first]) orphans.push_back(&line);
  }
  return orphans;
}

static void check(const Subject& subject, Reporter& report) {
  if (subject.traits.missingLineMeansNext) return;
  std::vector<bool> namesUnknownLabel(subject.blockCount());
  for (const ir::Remark& remark : subject.program.source.remarks) {
    if (remark.rule != report.rule) continue;
    namesUnknownLabel[subject.blockAt(remark.range.begin)] = true;
    suggestLabel(subject, report, report.warn(remark.range, "{}", remark.message));
  }
  const std::vector<const ir::Line*> orphans = findOrphans(subject);
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    for (const ir::Target& target : subject.block(id).terminator.targets) {
      if (target.block != ir::kNone || namesUnknownLabel[id]) continue;
      Finding& finding = report.warn(target.range, "there is no line {}; going there stops the {} with {}", target.line,
                                     subject.machine, subject.traits.errors.undefinedLine);
      suggest(subject, orphans, target.line, report, finding);
    }
  }
}

extern const Rule kUndefinedLine{
    .id = "undefined-line",
    .summary = "A jump names a line or label that does not exist.",
    .check = check,
    .warnsInBuild = true,
    .needsWholeProgram = true,
    .explain = R"(
The machine fails only when the jump is taken, so the fault can hide for a long time. Look for a mistyped digit, as in
GOSUB 1090 for GOSUB 1000, or for a line that was left out. A GOTO with no number, or with a variable, means line 0.

On the ZX80 such a jump is legal: it goes on at the next line that exists.)",
};

}  // namespace typein::lint
