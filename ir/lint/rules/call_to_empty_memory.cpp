#include "ir/analysis/rehearsal.h"
#include "ir/lint/rule.h"
#include "runtime/charset/filler.h"

#include <algorithm>

namespace typein::lint {

// Whether anything but a POKE to a known address may put code into memory.
static bool mayLoadCode(const Subject& subject) {
  const auto loads = [](const analysis::DiskUse& use) {
    return use.kind != analysis::DiskUse::Kind::Other && use.kind != analysis::DiskUse::Kind::Write;
  };
  return subject.neighbours.exist || std::ranges::any_of(subject.diskUses(), loads);
}

static bool isPokedBeforeRun(const ir::Source& source, int address) {
  return std::ranges::any_of(source.pokes, [&](const abi::Poke& poke) {
    return address >= poke.address && address < poke.address + std::ssize(poke.bytes);
  });
}

// The REM that holds an address, if it is still plain text.
static const ir::Block* unfilledRemAt(const Subject& subject, int address) {
  const auto offset = static_cast<std::uint32_t>(address - subject.traits.imageAddress);
  const ir::Language& language = subject.traits.language;
  if (!charset::isInUnfilledRem(subject.program.source.image, offset, {language.comment, language.endOfLine}))
    return nullptr;
  return &subject.block(subject.blockAt(offset));
}

static bool mayFill(const Subject& subject, const Site& site, int address) {
  const analysis::Constants& constants = subject.constants();
  const std::optional<int> where = constants.address(site.block, *site.instruction);
  if (analysis::isPoke(site->op))
    return where ? where == address : !constants.at(site.block, site->operands[1]).isKnown();
  return !where || where == subject.traits.routines.loader;
}

static void check(const Subject& subject, Reporter& report) {
  if (mayLoadCode(subject)) return;
  std::vector<Site> writers = subject.statements;
  std::erase_if(writers,
                [](const Site& site) { return !analysis::isPoke(site->op) && !analysis::callsAddress(site->op); });
  const int imageBegin = subject.traits.imageAddress;
  const ir::AddressRange image{imageBegin, imageBegin + static_cast<int>(subject.program.source.image.size())};
  const std::vector<ir::BlockId>& early = subject.rehearsal().callsBeforeCode;
  std::vector<int> seen;
  for (const Site& site : writers) {
    if (!analysis::callsAddress(site->op) || !subject.isLive(site.block)) continue;
    const int address = subject.constants().address(site.block, *site.instruction).value_or(ir::kNone);
    const ir::Block* rem = unfilledRemAt(subject, address);
    // Code that came with the file can write anywhere.
    if ((image.contains(address) && !rem) || isPokedBeforeRun(subject.program.source, address)) return;
    const bool isEmpty =
        ir::isWithin(subject.traits.memory.emptyRam, address) && !analysis::hasSavedVariables(subject.program);
    if ((!rem && !isEmpty) || ir::isAmong(seen, address)) continue;
    seen.push_back(address);
    const auto fills = [&](const Site& writer) { return mayFill(subject, writer, address); };
    if (!ir::isAmong(early, site.block) && std::ranges::any_of(writers, fills)) continue;
    Finding& finding =
        report.warn(site->range, "nothing has put machine code at {}; give its bytes with --poke or --load", address);
    if (rem) finding.note(rem->range, "that address is in this REM, which is only text that keeps room for the code");
  }
}

extern const Rule kCallToEmptyMemory{
    .id = "call-to-empty-memory",
    .summary = "SYS, CALL or USR goes where no code has been put.",
    .check = check,
    .explain = R"(
The program calls machine code in RAM, but it neither POKEs nor loads anything there first. On the real machine that
ends in a crash. The address may be mistyped, or the magazine printed the code as a separate listing, which
`typein build` takes with --poke or --load. Lint sees those bytes if the listing gives them, with #poke or #load.

A REM that still holds plain words or digits has no code either.

    1 REM SPACE
    900 LET D=USR(16427))",
};

}  // namespace typein::lint
