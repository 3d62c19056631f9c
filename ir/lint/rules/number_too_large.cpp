#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kNumberTooLarge{
    .id = "number-too-large",
    .summary = "A number is beyond the machine's range.",
    .check = reportRemarks,
    .warnsInBuild = true,
    .explain = R"(
The largest number is about 1.7E38. A larger one in the text stops the program with ?OVERFLOW when it is read.)",
};

}  // namespace typein::lint
