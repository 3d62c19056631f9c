// The shapes of expressions, within one statement.
#pragma once

#include "ir/core/program.h"

namespace typein::analysis {

bool isComparison(const ir::Instruction& instruction);
int relationOf(const ir::Block& block, const ir::Instruction& comparison);  // A sum of ir::Relations.
int countEqualities(const ir::Block& block);                                // Its comparisons by = alone.

// Whether the result depends on nothing but the operands, and the variable if there is one.
bool isRepeatable(const ir::Instruction& instruction);

// BASIC has no MOD. This gives the N of X-INT(X/N)*N, or of the ZX80's X-(X/N)*N, or none.
ir::Value divisorOfRemainder(const ir::Block& block, const ir::Instruction& subtraction);

}  // namespace typein::analysis
