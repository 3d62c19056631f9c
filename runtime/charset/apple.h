// The Apple II's text screen. Strings and keys are plain ASCII.
#pragma once

#include "runtime/charset/glyph.h"

#include <cstdint>
#include <optional>

namespace typein::charset {

// 0-63 are inverse and 64-127 flash. 224-254 show as small letters, as they do from the IIe on.
Glyph appleGlyph(std::uint8_t screenCode);

// Seven bits, letters in the case given. Typographic quotes, dashes and spaces become the plain ones.
std::optional<std::uint8_t> unicodeToApple(char32_t character);

}  // namespace typein::charset
