#include "ir/analysis/terms.h"
#include "ir/lint/value_words.h"

namespace typein::lint {

using ir::Op;

// A limit that is put on a number, or a second throw of the dice, is a precaution and no slip: IF X<0 THEN X=0.
static bool isPrecaution(const Subject& subject, const ir::Block& test) {
  const ir::Block& then = subject.block(test.terminator.targets[0].block);
  const auto isRead = [&](ir::VariableId variable) {
    return variable != ir::kNone && std::ranges::count(test.instructions, variable, &ir::Instruction::variable) > 0;
  };
  const auto setsIt = [&](const ir::Block& block) {
    return std::ranges::any_of(block.instructions, [&](const ir::Instruction& each) {
      return isRead(analysis::variableWritten(block, each));
    });
  };
  if (analysis::countEqualities(test) > 0) return false;
  const ir::BlockId target = then.terminator.flow == ir::Flow::Goto ? then.terminator.targets[0].block : ir::kNone;
  return setsIt(then) || (target != ir::kNone && setsIt(subject.block(target)));
}

static void noteValues(const Subject& subject, ir::BlockId id, Finding& finding) {
  const std::vector<analysis::NumberSet> values = subject.values().valuesAt(id);
  const std::vector<ir::Instruction>& instructions = subject.block(id).instructions;
  for (const ir::Instruction& test : instructions) {
    if (test.op != Op::Compare && test.op != Op::WordCompare && test.op != Op::IsTrue) continue;
    const ir::Value side = test.operands[0];
    const ir::Instruction& operand = instructions[side];
    if (analysis::isComparison(operand) || operand.op == Op::ConstFloat || operand.op == Op::ConstInt) continue;
    if (test.op == Op::IsTrue && !analysis::readsScalar(operand.op)) continue;
    const std::string words = inWords(values[side]);
    const std::string text = fmt::format("here {} is {}", subject.textOf(operand.range), words);
    if (!words.empty() && std::ranges::count(finding.notes, text, &ir::Note::message) == 0) finding.note({}, text);
  }
}

static void check(const Subject& subject, Reporter& report) {
  analysis::ValueFlow& values = subject.values();
  const bool isTrusted = hasTrustedValues(subject);
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    const ir::Block& block = subject.block(id);
    if (block.terminator.flow != ir::Flow::Branch || values.canBranch(id, true) || !values.canBranch(id, false))
      continue;
    if (isSetting(subject, id, block.terminator.value)) continue;
    const ir::Range condition = block.instructions[block.terminator.value].range;
    if (!values.canBranch(id, true, true)) {
      noteValues(subject, id, report.warn(condition, "this condition cannot be true, so what follows THEN never runs"));
    } else if (isTrusted && !isPrecaution(subject, block)) {
      noteValues(subject, id, report.warn(condition, "this is never true here, so what follows THEN never runs"));
    }
  }
}

extern const Rule kConditionNeverTrue{
    .id = "condition-never-true",
    .summary = "The values that come to an IF can never make it true.",
    .check = check,
    .yieldsTo = "keyword-in-name",
    .explain = R"(
The condition contradicts itself, or every path to it has ruled it out. Look for AND typed for OR, a sign the wrong way
round, a mistyped number or name, or an earlier IF that takes this case away.

    10 INPUT C:IF C<1 AND C>9 THEN 10
    20 D=INT(RND(1)*6):IF D=6 THEN PRINT "SIX"

A switch that is only ever given one value, like DEBUG=0, is not reported. Nor is a precaution, like IF X<0 THEN X=0.)",
};

}  // namespace typein::lint
