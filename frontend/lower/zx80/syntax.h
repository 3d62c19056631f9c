// Reads one statement, and says why the ZX80's editor would refuse it.
#pragma once

#include "frontend/lower/zx80/text.h"
#include "frontend/parse/tree.h"

#include <span>

namespace typein::frontend::zx80 {

// Thrown while a statement is read or lowered.
struct Refusal {
  ir::Remark remark;
};

// Gives what the grammar's `statement` chose. There is at least one lexeme.
Node readStatement(const Text& text, std::span<const Lexeme> lexemes);

}  // namespace typein::frontend::zx80
