#include "ir/core/effects.h"
#include "ir/lint/rule.h"

#include <array>

namespace typein::lint {

namespace {
struct Page {
  ir::Meaning clearing;
  std::string_view statement;
  int address;
};
}  // namespace

static constexpr std::array kPages{Page{ir::Meaning::ClearsHiresPage1, "HGR", 0x2000},
                                   Page{ir::Meaning::ClearsHiresPage2, "HGR2", 0x4000}};

static void check(const Subject& subject, Reporter& report) {
  const int start = subject.traits.imageAddress;
  const int end = start + static_cast<int>(subject.program.blocks.back().range.end);
  // Another program of the disk may load this one above the page.
  if (subject.neighbours.exist || subject.movesItself()) return;
  for (const Page& page : kPages) {
    for (const Site& site : subject.statements) {
      if (end <= page.address || meaningOf(*site.instruction) != page.clearing || !subject.isLive(site.block)) continue;
      report.warn(subject.block(site.block).range,
                  "{} clears memory from {}, which wipes out the program from line {} on", page.statement, page.address,
                  subject.lineNumberAt(page.address - start));
      break;
    }
  }
}

extern const Rule kProgramOverHires{
    .id = "program-over-hires",
    .summary = "HGR clears memory that holds the program.",
    .check = check,
    .explain = R"(
An Applesoft program is stored from address 2049 up, and the hi-res pages are at 8192 and 16384. A program of more
than 6K reaches the first page, and HGR erases its end. Use HGR2, which leaves 14K, or load the program above the page
with POKE 104,64:POKE 16384,0 and RUN it again.)",
};

}  // namespace typein::lint
