#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kTypeMismatch{
    .id = "type-mismatch",
    .summary = "A string stands where a number is needed, or the reverse.",
    .check = reportRemarks,
    .warnsInBuild = true,
    .yieldsTo = "keyword-in-name",
    .explain = R"(
The program stops with ?TYPE MISMATCH when it comes here. The usual cause is a $ that was left off a name:

    10 GET K$:IF K="Y" THEN 100

VAL turns a string into a number, and STR$ a number into a string.)",
};

}  // namespace typein::lint
