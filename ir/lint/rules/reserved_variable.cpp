#include "ir/lint/rule.h"

namespace typein::lint {

extern const Rule kReservedVariable{
    .id = "reserved-variable",
    .summary = "ST or TI is assigned to.",
    .check = reportRemarks,
    .warnsInBuild = true,
    .yieldsTo = "keyword-in-name",
    .explain = R"(
On the C64, ST is the status of the last input or output and TI is the clock. Setting either is a ?SYNTAX ERROR. Only
two characters of a name count, so STAMINA and TIME are those variables too. Choose another name; to set the clock,
assign six digits to TI$.)",
};

}  // namespace typein::lint
