#include "ir/analysis/rehearsal.h"
#include "ir/analysis/variable_flow.h"
#include "ir/lint/rule.h"

#include <algorithm>
#include <climits>

namespace typein::lint {

using ir::Op;

static constexpr int kLargestWordBound = 255;

// For each array, the highest bound that any DIM gives each subscript.
static std::vector<std::vector<int>> findBounds(const Subject& subject) {
  std::vector<std::vector<int>> bounds(subject.program.variables.size());
  for (const Site& site : subject.statements) {
    if (site->op != Op::Dim && site->op != Op::DimWords) continue;
    std::vector<int>& known = bounds[site->variable];
    known.resize(std::max(known.size(), site->operands.size()));
    for (std::size_t index = 0; index < site->operands.size(); ++index)
      known[index] =
          std::max(known[index], subject.constants().whole(site.block, site->operands[index]).value_or(INT_MAX));
  }
  return bounds;
}

static void warn(const Subject& subject, const ir::Instruction& use, int subscript, int bound, Reporter& report) {
  report.warn(use.range, "subscript {} is outside {}, which goes from 0 to {}; the {} stops here with {}", subscript,
              subject.nameOf(use.variable), bound, subject.machine, subject.traits.errors.badSubscript);
}

static void checkUse(const Subject& subject, const Site& site, const std::vector<int>& bounds, Reporter& report) {
  const bool ofWords = site->op == Op::GetWordElement || site->op == Op::SetWordElement;
  if (!ofWords && site->op != Op::Element && site->op != Op::Target) return;
  // An array with no DIM may have been made by the program that loaded this one.
  if (bounds.empty() && (ofWords || subject.neighbours.exist)) return;
  for (std::size_t index = 0; index < (ofWords ? 1 : site->operands.size()); ++index) {
    const int bound = bounds.empty() ? analysis::kBoundWithoutDim : index < bounds.size() ? bounds[index] : INT_MAX;
    const int subscript = subject.constants().whole(site.block, site->operands[index]).value_or(0);
    if (bound != INT_MAX && (subscript < 0 || subscript > bound))
      warn(subject, *site.instruction, subscript, bound, report);
  }
}

static void check(const Subject& subject, Reporter& report) {
  const std::vector<std::vector<int>> bounds = findBounds(subject);
  for (const Site& site : subject.statements) {
    if (site->variable == ir::kNone || !subject.isLive(site.block)) continue;
    checkUse(subject, site, bounds[site->variable], report);
    if (site->op == Op::DimWords && subject.constants().whole(site.block, site->operands[0]) > kLargestWordBound) {
      report.warn(site->range, "an array can go up to {} at most; the {} stops here with {}", kLargestWordBound,
                  subject.machine, subject.traits.errors.badSubscript);
    }
  }
  const analysis::Rehearsal& run = subject.rehearsal();
  if (run.outcome != analysis::Rehearsal::Outcome::BadSubscript) return;
  const ir::Instruction& use = subject.block(run.block).instructions[run.instruction];
  if (!subject.neighbours.exist || !bounds[use.variable].empty())
    warn(subject, use, static_cast<int>(run.value), static_cast<int>(run.expected), report);
}

extern const Rule kSubscriptRange{
    .id = "subscript-range",
    .summary = "A subscript is beyond the array's bound.",
    .check = check,
    .needsWholeProgram = true,
    .explain = R"(
The subscript is a constant, or can be worked out from the start of the run, and it is higher than the array goes.
On the C64 and the Apple II an array with no DIM goes from 0 to 10, so look for a DIM that is missing or mistyped.

    10 FOR I=1 TO 12:READ M$(I):NEXT)",
};

}  // namespace typein::lint
