#include "frontend/lower/zx80/syntax.h"

#include "frontend/parse/zx80.h"

#include <fmt/core.h>
#include <map>
#include <string>

namespace typein::frontend::zx80 {
namespace {

constexpr int kDeepestNesting = 200;

bool isRelation(std::string_view kind) {
  return kind == "LESS" || kind == "EQUAL" || kind == "GREATER";
}

// The parser recurses for each bracket and each prefix.
void limitNesting(std::span<const Lexeme> lexemes) {
  int depth = 0;
  bool afterOperand = false;
  for (const Lexeme& lexeme : lexemes) {
    const std::string_view kind = lexeme.kind;
    const bool isOperand = kind == "NUMBER" || kind == "STRING" || kind == "LETTER" || kind.ends_with("_NAME");
    // Whatever is not an operand, and does not follow one, opens something.
    if (kind == "RPAREN")
      --depth;
    else if (!isOperand && !afterOperand && kind != "COMMA" && kind != "SEMICOLON")
      ++depth;
    if (depth > kDeepestNesting) {
      const std::string message = fmt::format("typein takes at most {} nested brackets and signs", kDeepestNesting);
      throw Refusal{{"syntax-error", message, lexeme.range}};
    }
    afterOperand = isOperand || kind == "RPAREN";
  }
}

std::string expectation(std::string_view expected) {
  static const std::map<std::string_view, std::string_view> kNames{{"", "the end of the line"},
                                                                   {"RPAREN", "')'"},
                                                                   {"COMMA", "','"},
                                                                   {"EQUAL", "'='"},
                                                                   {"THEN", "THEN"},
                                                                   {"TO", "TO"},
                                                                   {"LETTER", "a variable of one letter"},
                                                                   {"ARRAY", "an array's letter and '('"},
                                                                   {"variable", "a variable"},
                                                                   {"statement", "a statement's keyword"}};
  const auto name = kNames.find(expected);
  return fmt::format("expected {}", name != kNames.end() ? name->second : "a value");
}

// The habits of other BASICs, by the lexeme at which the parse stopped.
std::string advice(const Text& text, std::span<const Lexeme> lexemes, std::size_t stop) {
  const std::string_view statement = lexemes.front().kind;
  const std::string_view kind = lexemes[stop].kind;
  const std::string spelling = text.spell(lexemes[stop].range);
  if (stop == 0 && kind == "NUMBER") return "a jump needs GO TO before its line number";
  if (stop == 0 && lexemes.size() > 1 && (lexemes[1].kind == "EQUAL" || kind == "ARRAY"))
    return "an assignment needs LET";
  if (stop == 0) return {};
  if (kind == "OPEN_STRING") return "the string has no closing quote";
  if (kind == "LONG_STRING_NAME") return "a string variable's name is one letter";
  if (kind == "UNKNOWN_FUNCTION")
    return fmt::format("{} is not a function, and an array's name is one letter", spelling);
  if (isRelation(kind) && isRelation(lexemes[stop - 1].kind)) return "there is no <>, <= or >=; use NOT with =, > or <";
  if (kind == "PLUS") return "a number cannot have a plus sign";
  if (spelling == ":") return "a line holds only one statement";
  if (spelling == ".") return "numbers are whole";
  if (statement == "FOR" && spelling.starts_with("STEP")) return "FOR has no STEP";
  if (statement == "INPUT") return "INPUT takes one variable, and no prompt";
  if (statement == "DIM" && kind == "COMMA") return "DIM takes one array, with one dimension";
  return {};
}

}  // namespace

Node readStatement(const Text& text, std::span<const Lexeme> lexemes) {
  limitNesting(lexemes);
  Parsed parsed = parseZx80(lexemes);
  if (parsed.tree.complete && parsed.consumed == lexemes.size()) return std::move(parsed.tree.children.front());
  const std::uint32_t end = lexemes.back().range.end;
  if (parsed.consumed >= lexemes.size()) throw Refusal{{"syntax-error", expectation(parsed.expected), {end, end}}};
  const std::string reason = advice(text, lexemes, parsed.consumed);
  throw Refusal{
      {"syntax-error", reason.empty() ? expectation(parsed.expected) : reason, lexemes[parsed.consumed].range}};
}

}  // namespace typein::frontend::zx80
