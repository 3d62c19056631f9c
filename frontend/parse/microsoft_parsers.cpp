#include "frontend/parse/antlr_parse.h"
#include "frontend/parse/microsoft.h"

#include <Applesoft.h>
#include <C64.h>

namespace typein::frontend {

template <class Grammar>
static Parsed parseWith(StartRule rule, std::span<const Lexeme> lexemes) {
  switch (rule) {
  case StartRule::Statement:
    return parseRule(lexemes, &Grammar::statement);
  case StartRule::LineNumber:
    return parseRule(lexemes, &Grammar::lineNumber);
  case StartRule::Expression:
    return parseRule(lexemes, &Grammar::expression);
  case StartRule::Variable:
    return parseRule(lexemes, &Grammar::variable);
  case StartRule::PrintList:
    break;
  }
  return parseRule(lexemes, &Grammar::printList);
}

Parsed parseC64(StartRule rule, std::span<const Lexeme> lexemes) {
  return parseWith<typein_grammar::C64>(rule, lexemes);
}

Parsed parseApplesoft(StartRule rule, std::span<const Lexeme> lexemes) {
  return parseWith<typein_grammar::Applesoft>(rule, lexemes);
}

}  // namespace typein::frontend
