#include "ir/analysis/rehearsal.h"
#include "ir/core/effects.h"
#include "ir/lint/rule.h"

namespace typein::lint {

using Kind = analysis::Known::Kind;

static Finding& warn(const Subject& subject, const ir::Instruction& use, double value, Reporter& report) {
  const std::string_view wanted = use.op == ir::Op::ToByte      ? "not between 0 and 255"
                                  : use.op == ir::Op::ToAddress ? "not an address"
                                                                : "out of range";
  const bool isBitwise = use.op == ir::Op::BitAnd || use.op == ir::Op::BitOr;
  const std::string what =
      isBitwise ? "AND and OR take only -32768 to 32767" : fmt::format("{:.9g} is {}", value, wanted);
  return report.warn(use.range, "{}; the {} stops here with {}", what, subject.machine,
                     subject.traits.errors.illegalQuantity);
}

static void checkOperation(const Subject& subject, const Site& site, Reporter& report) {
  const analysis::Constants& constants = subject.constants();
  const auto errorFor = [&](std::string_view own) {
    return subject.traits.errors.arithmeticFault.empty() ? own : subject.traits.errors.arithmeticFault;
  };
  const Kind kind = constants.at(site.block, site.value).kind;
  if (kind == Kind::DivisionByZero) {
    report.warn(site->range, "this divides by zero; the {} stops here with {}", subject.machine,
                errorFor("?DIVISION BY ZERO"));
  } else if (kind == Kind::Overflow) {
    report.warn(site->range, "this result is out of range; the {} stops here with {}", subject.machine,
                errorFor("?OVERFLOW"));
  } else if (kind == Kind::IllegalQuantity && site->op == ir::Op::Asc) {
    report.warn(site->range, "this string is empty; the {} stops here with {}", subject.machine,
                subject.traits.errors.illegalQuantity);
  } else if (kind == Kind::IllegalQuantity) {
    const bool takesString = subject.block(site.block).instructions[site->operands[0]].type == ir::Type::String;
    warn(subject, *site.instruction, constants.at(site.block, site->operands[takesString ? 1 : 0]).number, report);
  } else if (site->op == ir::Op::StoreInteger) {
    const analysis::Known& value = constants.at(site.block, site->operands[1]);
    if (analysis::stored(subject.traits, site->op, value).fails())
      warn(subject, *site.instruction, value.number, report);
  }
}

static void checkLimits(const Subject& subject, const Site& site, Reporter& report) {
  for (const ir::OperandLimit& limit : limitsOf(*site.instruction)) {
    const int value = subject.constants().whole(site.block, site->operands[limit.operand]).value_or(limit.least);
    if (value >= limit.least && value <= limit.most) continue;
    report.warn(site->range, "{} is not between {} and {}; the {} stops here with {}", value, limit.least, limit.most,
                subject.machine, subject.traits.errors.illegalQuantity);
  }
}

// A setting that is 0 as the program stands may guard its own use, as in IF COL THEN HTAB COL-1.
static bool isSwitchedOff(const Subject& subject, ir::BlockId id) {
  for (; !subject.block(id).startsLine; --id) {
    const ir::Terminator& before = subject.block(id - 1).terminator;
    if (before.flow == ir::Flow::Branch && subject.constants().whole(id - 1, before.value) == 0) return true;
  }
  return false;
}

static void check(const Subject& subject, Reporter& report) {
  for (const Site& site : subject.statements) {
    if (!subject.isLive(site.block) || isSwitchedOff(subject, site.block)) continue;
    checkOperation(subject, site, report);
    checkLimits(subject, site, report);
  }
  const analysis::Rehearsal& run = subject.rehearsal();
  if (run.outcome != analysis::Rehearsal::Outcome::IllegalQuantity || subject.neighbours.completeIt) return;
  Finding& finding = warn(subject, subject.block(run.block).instructions[run.instruction], run.value, report);
  if (run.item != ir::kNone) finding.note(run.data[run.item].range, "it is read from here; is a comma missing?");
}

extern const Rule kOutOfRange{
    .id = "out-of-range",
    .summary = "An argument is outside what the machine accepts.",
    .check = check,
    .explain = R"(
The value is a constant, or can be worked out from the start of the run, and the machine refuses it: a POKE of more
than 255, an address past 65535, a point off the screen, a division by zero.

    10 POKE 53280,256

When the value comes from DATA, the note shows the item. Two numbers run together are the usual slip.)",
};

}  // namespace typein::lint
