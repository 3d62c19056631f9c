// Groups the bytes of a line as the ZX80 does: spaces may stand between lexemes, but never inside one.
#include "frontend/parse/zx80.h"
#include "runtime/charset/ascii.h"
#include "runtime/charset/keywords.h"
#include "runtime/charset/zx80.h"
#include "runtime/charset/zx80_codes.h"

#include <array>
#include <map>
#include <string>

namespace typein::frontend {
namespace {

using Names = std::map<std::string_view, Syntax>;

Syntax kindOfKeyword(std::string_view keyword) {
  static const Names kNames{{"+", Syntax::Plus},     {"-", Syntax::Minus},     {"*", Syntax::Times},
                            {"/", Syntax::Divide},   {"**", Syntax::Power},    {"<", Syntax::Less},
                            {"=", Syntax::Equal},    {">", Syntax::Greater},   {"(", Syntax::Lparen},
                            {")", Syntax::Rparen},   {",", Syntax::Comma},     {";", Syntax::Semicolon},
                            {"GO TO", Syntax::Goto}, {"GO SUB", Syntax::Gosub}};
  const auto named = kNames.find(keyword);
  return named != kNames.end() ? named->second : syntaxNamed(keyword);
}

Syntax kindOfToken(std::uint8_t token) {
  static const std::array<Syntax, 256> kKinds = [] {
    std::array<Syntax, 256> kinds = {};
    for (std::size_t byte = 0; byte < kinds.size(); ++byte)
      kinds[byte] = kindOfKeyword(charset::zx80Keyword(byte));
    return kinds;
  }();
  return kKinds[token];
}

Syntax kindOfFunction(std::string_view name) {
  static const Names kFunctions{{"ABS", Syntax::Abs},   {"CHR$", Syntax::Chr}, {"CODE", Syntax::Code},
                                {"PEEK", Syntax::Peek}, {"RND", Syntax::Rnd},  {"STR$", Syntax::Str},
                                {"TL$", Syntax::Tl},    {"USR", Syntax::Usr}};
  const auto known = kFunctions.find(name);
  return known != kFunctions.end() ? known->second : Syntax::UnknownFunction;
}

using charset::isDigit;
using charset::isUpper;

class Lexer {
public:
  Lexer(std::span<const std::uint8_t> image, ir::Range text) : image(image), at(text.begin), end(text.end) {}

  std::vector<Lexeme> all() {
    std::vector<Lexeme> lexemes;
    while (at < end) {
      if (takeIf(peek() == ' ')) continue;
      const std::uint32_t begin = at;
      const Syntax kind = lexeme();
      lexemes.push_back({kind, {begin, at}});
      if (kind == Syntax::Then || kind == Syntax::Rem) break;
    }
    return lexemes;
  }

private:
  // 0 for a token, a graphic, an inverse character or the end.
  char peek() const {
    const char32_t character = at < end && image[at] < zx80::kNotACell ? charset::zx80Glyph(image[at]).character : 0;
    return static_cast<char>(character <= 'Z' ? character : 0);
  }

  bool takeIf(bool wanted) {
    if (wanted) ++at;
    return wanted;
  }

  Syntax lexeme() {
    if (isUpper(peek())) return name();
    if (takeIf(peek() == '"')) return restOfString();
    if (!isDigit(peek())) return kindOfToken(image[at++]);
    while (isDigit(peek()))
      ++at;
    return Syntax::Number;
  }

  Syntax restOfString() {
    while (at < end && peek() != '"')
      ++at;
    return takeIf(at < end) ? Syntax::String : Syntax::OpenString;
  }

  Syntax name() {
    std::string text;
    for (; isUpper(peek()) || isDigit(peek()); ++at)
      text += peek();
    const bool isShort = text.size() == 1;
    const bool isString = takeIf(peek() == '$');
    if (isShort && isString) return Syntax::StringName;
    if (takeIf(at < end && kindOfToken(image[at]) == Syntax::Lparen))
      return isShort ? Syntax::Array : kindOfFunction(isString ? text + '$' : text);
    if (isString) return Syntax::LongStringName;
    return isShort ? Syntax::Letter : Syntax::LongName;
  }

  std::span<const std::uint8_t> image;
  std::uint32_t at;
  std::uint32_t end;
};

}  // namespace

std::vector<Lexeme> lexZx80(std::span<const std::uint8_t> image, ir::Range text) {
  return Lexer(image, text).all();
}

}  // namespace typein::frontend
