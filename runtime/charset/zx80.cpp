#include "runtime/charset/zx80.h"

#include "runtime/charset/keywords.h"

#include <string_view>

namespace typein::charset {
namespace {

constexpr std::uint8_t kInverse = 0x80;
constexpr std::uint8_t kPound = 12;
constexpr std::uint8_t kSemicolonToken = 215;
constexpr std::uint8_t kLessThanToken = 229;

// 10 and 11 are chequered in their lower and upper halves, which common fonts lack.
constexpr std::u32string_view kCommon = U" \"▌▄▘▝▖▗▞▒░░£$:?()-+*/=><;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
static_assert(kCommon.size() == 64);

// Codes 0 to 11 exactly, and their inverses.
constexpr std::u32string_view kGraphics = U" \"▌▄▘▝▖▗▞▒🮏🮎";
constexpr std::u32string_view kInverseGraphics = U"█\"▐▀▟▙▜▛▚🮐🮑🮒";

}  // namespace

Glyph zx80Glyph(std::uint8_t code) {
  return {.character = kCommon[code & 63], .inverse = code >= kInverse};
}

std::optional<std::uint8_t> unicodeToZx80(char32_t character) {
  constexpr std::size_t kAbsent = std::u32string_view::npos;
  if (character == U'#') return kPound;
  if (character >= U'a' && character <= U'z') character -= U'a' - U'A';
  if (const std::size_t code = kGraphics.find(character); code != kAbsent) return code;
  if (const std::size_t code = kInverseGraphics.find(character); code != kAbsent) return code | kInverse;
  if (const std::size_t code = kCommon.find(character); code != kAbsent) return code;
  return std::nullopt;
}

std::optional<std::uint8_t> zx80KeyCode(char32_t character) {
  for (std::uint8_t token = kSemicolonToken; token <= kLessThanToken; ++token) {
    const std::string_view text = zx80Keyword(token);
    if (text.size() == 1 && static_cast<char32_t>(text[0]) == character) return token;
  }
  return unicodeToZx80(character);
}

}  // namespace typein::charset
