#include "ir/analysis/rehearsal.h"
#include "ir/lint/rule.h"

namespace typein::lint {

// Comments, DATA and the text between quotes are read from memory, so POKEs there work.
static bool isCompiled(const Subject& subject, int offset) {
  if (offset < 0) return false;
  const auto at = static_cast<std::uint32_t>(offset);
  const ir::BlockId id = subject.blockAt(at);
  const ir::Block& block = subject.block(id);
  if (block.kind != ir::BlockKind::Code || at < block.range.begin || at >= block.range.end || !subject.isLive(id))
    return false;
  bool inQuotes = false;
  for (std::uint32_t before = block.range.begin; before < at; ++before)
    inQuotes ^= subject.program.source.image[before] == subject.facts.quote;
  return !inQuotes;
}

static void check(const Subject& subject, Reporter& report) {
  if (subject.movesItself()) return;
  std::vector<analysis::Rehearsal::Poke> pokes = subject.rehearsal().pokes;
  for (const Site& site : subject.statements) {
    if (!analysis::isPoke(site->op) || !subject.isLive(site.block)) continue;
    if (const auto address = subject.constants().address(site.block, *site.instruction))
      pokes.push_back({site.block, *address});
  }
  std::vector<bool> reported(subject.blockCount());
  for (const analysis::Rehearsal::Poke& poke : pokes) {
    const int offset = poke.address - subject.program.traits->imageAddress;
    if (reported[poke.block] || !isCompiled(subject, offset)) continue;
    reported[poke.block] = true;
    const auto at = static_cast<std::uint32_t>(offset);
    report
        .warn(subject.block(poke.block).range,
              "address {} is in line {} of the program itself; typein cannot run a statement that has been changed",
              poke.address, subject.lineAt(at))
        .note({at, at + 1}, "this is what the POKE changes");
  }
}

extern const Rule kSelfModifyingCode{
    .id = "self-modifying-code",
    .summary = "A POKE changes one of the program's own statements.",
    .check = check,
    .explain = R"(
typein compiles each statement once, so a program that rewrites its own statements stops with status 4. POKEs into
REM, DATA and the text between quotes do work.

If the program does not mean to change itself, the address is mistyped, or the program has grown into memory that was
free when it was written.)",
};

}  // namespace typein::lint
