#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kLineTooLong{
    .id = "line-too-long",
    .summary = "A line is longer than the machine's editor takes.",
    .check = reportRemarks,
    .onByDefault = false,
    .explain = R"(
The C64's editor takes 80 characters, and the Apple II's 239. typein compiles a longer line, and the real machine runs
it from a file, but nobody can type it in or edit it there. Split the line, or use the C64's abbreviations.)",
};

}  // namespace typein::lint
