#include "ir/analysis/hidden_jumps.h"
#include "ir/analysis/rehearsal.h"
#include "ir/lint/rule.h"

namespace typein::lint {

// POKEs into comments, DATA and the text between quotes change no statement.
static bool changesStatement(const Subject& subject, int address) {
  if (!analysis::holdsCode(subject.program, address)) return false;
  const auto at = static_cast<std::uint32_t>(address - subject.traits.imageAddress);
  const ir::Block& block = subject.block(subject.blockAt(at));
  return block.kind == ir::BlockKind::Code && at >= block.range.begin && at < block.range.end;
}

static void check(const Subject& subject, Reporter& report) {
  // Another program of the disk may load this one elsewhere.
  if (subject.neighbours.exist || subject.movesItself()) return;
  std::vector<analysis::Rehearsal::Poke> pokes = subject.rehearsal().pokes;
  for (const Site& site : subject.statements) {
    if (!analysis::isPoke(site->op) || !subject.isLive(site.block)) continue;
    if (const auto address = subject.constants().address(site.block, *site.instruction))
      pokes.push_back({site.block, *address});
  }
  std::vector<bool> reported(subject.blockCount());
  for (const analysis::Rehearsal::Poke& poke : pokes) {
    const int offset = poke.address - subject.traits.imageAddress;
    if (reported[poke.block] || !changesStatement(subject, poke.address)) continue;
    reported[poke.block] = true;
    const auto at = static_cast<std::uint32_t>(offset);
    report
        .warn(subject.block(poke.block).range,
              "address {} is in line {} of the program itself, so this rewrites that line", poke.address,
              subject.lineNumberAt(at))
        .note({at, at + 1}, "this is what the POKE changes");
  }
}

extern const Rule kSelfModifyingCode{
    .id = "self-modifying-code",
    .summary = "A POKE changes one of the program's own statements.",
    .check = check,
    .onByDefault = false,
    .explain = R"(
The program rewrites one of its own statements. That runs as it does on the machine, and is nearly always meant. But
lint judges only the text as it is written, and the changed line is interpreted, so it is slower.

If the program does not mean to change itself, the address is mistyped, or the program has grown into memory that was
free when it was written.)",
};

}  // namespace typein::lint
