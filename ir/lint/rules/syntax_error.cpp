#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kSyntaxError{
    .id = "syntax-error",
    .summary = "The machine cannot read this statement.",
    .check = reportRemarks,
    .warnsInBuild = true,
    .yieldsTo = "keyword-in-name",
    .explain = R"(
The C64 and the Apple II take in any line, and look at its syntax only when it runs. What comes before the fault in the
statement still happens; then the program stops with ?SYNTAX ERROR.

Look for a missing bracket, quote or colon, a letter O typed for a zero, or a statement of another BASIC. Applesoft
ignores blanks even inside keywords, so IF X>A THEN is read as IF X> AT HEN: write (A).)",
};

}  // namespace typein::lint
