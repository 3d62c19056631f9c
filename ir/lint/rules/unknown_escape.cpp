#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kUnknownEscape{
    .id = "unknown-escape",
    .summary = "An {escape} names no character.",
    .check = reportRemarks,
    .warnsInBuild = true,
    .explain = R"(
In a text listing, words in braces stand for characters that cannot be typed, like {CLR} or {3 DOWN}. This one is in
none of the spellings that typein knows. Check its spelling, or write the character's code, as in {$93} or {147}.

The same rule reports a character outside quotes that the machine would drop when the line is typed.)",
};

}  // namespace typein::lint
