// REM TYPEIN-IGNORE rule-id, ...
#pragma once

#include "ir/core/program.h"
#include "ir/lint/finding.h"

namespace typein::lint {

// Such a comment silences the rules that it names, or else all, on its own line. If it has that line to itself, as it
// must on the ZX80, it silences them on the next line too.
void dropSilenced(const ir::Program& program, std::vector<Finding>& findings);

}  // namespace typein::lint
