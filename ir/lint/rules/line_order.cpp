#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kLineOrder{
    .id = "line-order",
    .summary = "A line number is repeated, or out of order.",
    .check = reportRemarks,
    .explain = R"(
The machine sorts lines as they are typed, and a line replaces an earlier one of the same number. So a mistyped line
number moves its line elsewhere, or wipes out another without a word. typein does the same, and tells you.)",
};

}  // namespace typein::lint
