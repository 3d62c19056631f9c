// Tells a name with a keyword inside it, like SCORE, from code that is written without blanks, like IFAORBTHEN10.
//
// The tokens are the same, so the evidence lies elsewhere: the word is assigned to, or the statement fails at its
// keyword, or the same word is such a name in another place, or none of its pieces is a variable of the program.
#pragma once

#include "ir/lint/rule.h"

namespace typein::lint {

// In the order of the text.
std::vector<BrokenName> findBrokenNames(const ir::Program& program);

}  // namespace typein::lint
