// What each machine's tokens stand for. Each function gives an empty text for a byte that is not a token.
#pragma once

#include <cstdint>
#include <string_view>

namespace typein::charset {

// 128 (END) to 203 (GO). Pi, 255, is a character and not a keyword.
std::string_view c64Keyword(std::uint8_t token);

// 128 (END) to 234 (MID$).
std::string_view applesoftKeyword(std::uint8_t token);

// 213 (THEN) to 254 (REM), punctuation included, without the spaces that the ROM prints around a word.
std::string_view zx80Keyword(std::uint8_t token);

}  // namespace typein::charset
