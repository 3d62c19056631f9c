#include "frontend/parse/antlr_parse.h"
#include "frontend/parse/zx80.h"

#include <Zx80.h>

namespace typein::frontend {

Parsed parseZx80(std::span<const Lexeme> lexemes) {
  return parseRule(lexemes, &typein_grammar::Zx80::statement);
}

}  // namespace typein::frontend
