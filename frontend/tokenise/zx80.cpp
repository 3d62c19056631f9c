// The ZX80. Its keywords are single keys, so the place of a word in the line decides whether it is one.
#include "runtime/charset/zx80.h"

#include "frontend/tokenise/language.h"
#include "runtime/charset/keywords.h"
#include "runtime/charset/unicode.h"
#include "runtime/charset/zx80_codes.h"

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

using namespace typein::zx80;

constexpr std::uint8_t kCharacterCount = 64;

struct Word {
  std::string_view text;
  std::uint8_t code;
};

constexpr auto kOperators =
    std::to_array<Word>({{"THEN", kThen}, {"TO", kTo}, {"AND", kAnd}, {"OR", kOr}, {"**", kPower}});

// Here a word's code is the base of the numbers that follow it.
constexpr auto kBases = std::to_array<Word>({{"[HEX:", 16}, {"[DEC:", 10}, {"[BIN:", 2}});

// zxtext2p and EightyOne draw a graphic's left and right halves after a backslash.
constexpr auto kPictures =
    std::to_array<Word>({{"\\  ", 0},   {"\\: ", 2},   {"\\..", 3},   {"\\' ", 4},   {"\\ '", 5},   {"\\. ", 6},
                         {"\\ .", 7},   {"\\.'", 8},   {"\\##", 9},   {"\\,,", 10},  {"\\~~", 11},  {"\\::", 128},
                         {"\\ :", 130}, {"\\''", 131}, {"\\.:", 132}, {"\\:.", 133}, {"\\':", 134}, {"\\:'", 135},
                         {"\\'.", 136}, {"\\@@", 137}, {"\\;;", 138}, {"\\!!", 139}});

class Encoder {
public:
  explicit Encoder(const Text& line) : text(line) {}

  Code encode() {
    while (at < text.size()) {
      if (isBlank(rest().front()))
        ++at;
      else
        addItem();
    }
    return std::move(code);
  }

private:
  std::string_view rest() const { return text.from(at); }

  bool add(std::uint8_t byte, std::size_t length) {
    code.add(byte, text.positionOf(at, length));
    at += length;
    return true;
  }

  bool addOneOf(std::span<const Word> words) {
    for (const Word& word : words)
      if (startsWithWord(rest(), word.text)) return add(word.code, word.text.size());
    return false;
  }

  bool addStatementKeyword() {
    for (std::uint8_t token = kFirstStatement; token <= kRem; ++token) {
      const std::string_view keyword = charset::zx80Keyword(token);
      if (!keyword.empty() && startsWithWord(rest(), keyword)) return add(token, keyword.size());
    }
    for (const auto& [spelling, token] : kOtherSpellings)
      if (startsWithWord(rest(), spelling)) return add(token, spelling.size());
    return false;
  }

  // EightyOne's [HEX:3E,00], [DEC:62 0] and [BIN:111110].
  bool addNumbers() {
    constexpr std::size_t kHeadLength = 5;
    const auto* block =
        std::ranges::find_if(kBases, [&](const Word& each) { return startsWithWord(rest(), each.text); });
    const std::size_t end = block == kBases.end() ? std::string_view::npos : rest().find(']');
    if (end == std::string_view::npos) return false;
    Bytes bytes;
    for (std::string_view numbers = rest().substr(kHeadLength, end - kHeadLength); !numbers.empty();) {
      const std::size_t length = std::min(numbers.find_first_of(" ,;:/-"), numbers.size());
      const std::uint32_t number = parseNumber(numbers.substr(0, length), block->code).value_or(UINT32_MAX);
      if (length > 0 && number > UINT8_MAX) return false;
      if (length > 0) bytes.push_back(number);
      numbers.remove_prefix(std::max<std::size_t>(length, 1));
    }
    for (const std::uint8_t byte : bytes)
      code.add(byte, text.positionOf(at, end + 1));
    at += end + 1;
    return true;
  }

  bool addEscape() {
    if (addNumbers()) return true;
    if (const std::optional<std::uint8_t> byte = hexEscapeAt(rest())) return add(*byte, kHexEscapeLength);
    if (!rest().starts_with('\\') || rest().size() < 3) return false;
    if (const std::optional<std::uint32_t> byte = parseNumber(rest().substr(1, 2), 16)) return add(*byte, 3);
    return addOneOf(kPictures);
  }

  void addCharacter(bool inComment = false) {
    if (addEscape()) return;
    std::string_view after = rest();
    const bool inverse = after.size() > 1 && after.front() == '%';
    if (inverse) after.remove_prefix(1);
    char32_t character = charset::takeUtf8(after);
    if (character == U'\t') character = U' ';
    std::optional<std::uint8_t> byte = inverse ? charset::unicodeToZx80(character) : charset::zx80KeyCode(character);
    const std::size_t length = rest().size() - after.size();
    if (!byte) {
      const std::optional<char> standIn = standInFor(character);
      if (standIn) byte = charset::unicodeToZx80(*standIn);
      if (!inComment) code.remarkOnUnknown(rest().substr(0, length), text.positionOf(at, length), standIn);
    }
    if (byte) code.add(*byte | (inverse ? kInverse : 0), text.positionOf(at, length));
    at += length;
  }

  void addComment() {
    if (at < text.size() && isBlank(rest().front())) ++at;
    while (at < text.size())
      addCharacter(true);
  }

  void addString() {
    add(kQuote, 1);
    while (at < text.size() && rest().front() != '"')
      addCharacter();
    if (at < text.size()) add(kQuote, 1);
  }

  void addItem() {
    const std::uint8_t last = code.bytes.empty() ? std::uint8_t{kThen} : code.bytes.back();
    if (last == kThen && addStatementKeyword()) {
      if (code.bytes.back() == kRem) addComment();
      return;
    }
    const bool afterOperand = last < kCharacterCount || last == kCloseBracket;
    if (afterOperand && addOneOf(kOperators)) return;
    const std::size_t nameLength = isLetter(rest().front()) ? countWhile(rest(), isAlphanumeric) : 1;
    if (nameLength == 3 && startsWithWord(rest(), "NOT")) {
      add(kNot, nameLength);
    } else if (rest().front() == '"') {
      addString();
    } else {
      for (std::size_t i = 0; i < nameLength; ++i)
        addCharacter();
    }
  }

  const Text& text;
  std::size_t at = 0;
  Code code;
};

std::string spellCharacter(std::uint8_t byte) {
  std::string text;
  for (const char32_t block : std::u32string_view(U"█▐▀▟▙▜▛▚"))
    if (charset::unicodeToZx80(block) == byte) charset::appendUtf8(text, block);
  if (!text.empty()) return text;

  const charset::Glyph glyph = charset::zx80Glyph(byte);
  const bool isPlain = !glyph.inverse && charset::zx80KeyCode(glyph.character) == byte;
  const bool isInverse = glyph.inverse && byte > kInverse + 11 && byte < kInverse + kCharacterCount;
  if (isInverse) text = "%";
  if ((isPlain && glyph.character != U'░') || isInverse) {
    charset::appendUtf8(text, glyph.character);
    return text;
  }
  for (const Word& picture : kPictures)
    if (picture.code == byte) return std::string(picture.text);
  return hexEscape(byte);
}

Piece spell(std::uint8_t byte, Context context, Spelling /*spelling*/) {
  const std::string_view keyword = charset::zx80Keyword(byte);
  if (keyword.size() == 1) return {std::string(keyword)};
  if (context != Context::Statement || keyword.empty()) return {spellCharacter(byte)};
  const bool isWord = isLetter(keyword.front());
  return {std::string(keyword), isWord && byte != kNot, isWord};
}

}  // namespace

const Tokeniser kZx80Tokeniser{
    .encode = [](const Text& text, Spelling) { return Encoder(text).encode(); },
    .spell = spell,
};

}  // namespace typein::frontend
