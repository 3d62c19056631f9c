#include "ir/analysis/rehearsal.h"
#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  const analysis::Rehearsal& run = subject.rehearsal();
  if (run.outcome != analysis::Rehearsal::Outcome::BadChecksum) return;
  Finding& finding =
      report.warn(subject.block(run.block).instructions[run.instruction].range,
                  "the DATA adds up to {:.9g}, not {:.9g}, so the program stops here", run.value, run.expected);
  if (run.item >= 0) finding.note(run.data[run.item].range, "this is the last item that it has read");
}

extern const Rule kDataChecksum{
    .id = "data-checksum",
    .summary = "The DATA does not add up to its checksum.",
    .check = check,
    .explain = R"(
The program adds up its DATA, compares the sum with a number, and ends with a message if they differ. They do, so an
item or the checksum itself is mistyped. The difference between the two is often a clue to which.

    10 FOR I=0 TO 3:READ B:POKE 828+I,B:S=S+B:NEXT
    20 IF S<>574 THEN PRINT "ERROR IN DATA":END
    30 DATA 238,32,203,96)",
};

}  // namespace typein::lint
