#include "ir/lint/rule.h"

namespace typein::lint {

static void check(const Subject& subject, Reporter& report) {
  for (const BrokenName& name : subject.brokenNames) {
    if (name.range.end - name.range.begin == 1) {
      report.warn(name.range, "{} is a keyword on the {}, and cannot be a name", name.text, subject.machine);
    } else {
      report.warn(name.range, "the name {} has the keyword {} in it; the {} reads it as {}", name.text, name.keyword,
                  subject.machine, name.pieces);
    }
  }
}

extern const Rule kKeywordInName{
    .id = "keyword-in-name",
    .summary = "A name has a keyword inside it.",
    .check = check,
    .warnsInBuild = true,
    .explain = R"(
Commodore BASIC and Applesoft look for keywords everywhere, even inside a name. SCORE=10 is stored as SC OR E=10 and
fails with ?SYNTAX ERROR. Worse, PRINT SCORE is legal, and prints the wrong thing. Choose another name.

The usual culprits are OR, AND, TO, ON, IF, FN, INT, LEN and POS, and in Applesoft also AT and GR.
Code that is merely written without blanks, like IFA=BTHEN10, is not reported.)",
};

}  // namespace typein::lint
