// The ZX80's one code, which serves for strings, the program and the screen.
#pragma once

#include "runtime/charset/glyph.h"

#include <cstdint>
#include <optional>

namespace typein::charset {

// A cell of the display file: 0-63, and the same inverse from 128. Bit 6 is ignored.
Glyph zx80Glyph(std::uint8_t code);

// The screen code that looks like the character. A letter may be of either case, and `#` is the pound sign.
std::optional<std::uint8_t> unicodeToZx80(char32_t character);

// The same as the keyboard gives it: the keys `; , ( ) - + * / = > <` give their tokens.
std::optional<std::uint8_t> zx80KeyCode(char32_t character);

}  // namespace typein::charset
