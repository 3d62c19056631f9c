// The C64's two codes: PETSCII, which strings and keys use, and the screen codes that screen memory holds.
#pragma once

#include "runtime/charset/glyph.h"

#include <cstdint>
#include <optional>

namespace typein::charset {

// Upper has capitals and graphics, and is the set at power-on. Lower has small letters and capitals.
enum class PetsciiSet : std::uint8_t { Upper, Lower };

constexpr bool isPetsciiControl(std::uint8_t petscii) {
  return (petscii & 0x7f) < 0x20;
}

// A control code gives the reversed character that stands for it between quotes.
std::uint8_t petsciiToScreen(std::uint8_t petscii);

// As the screen editor reads a cell back. Reverse video is ignored.
std::uint8_t screenToPetscii(std::uint8_t screenCode);

Glyph c64Glyph(std::uint8_t screenCode, PetsciiSet set);

// The nearest character for plain text; 0 for a control code.
char32_t petsciiToUnicode(std::uint8_t petscii, PetsciiSet set);

// Takes the Symbols for Legacy Computing too. In the upper set a letter of either case is the unshifted one.
std::optional<std::uint8_t> unicodeToPetscii(char32_t character, PetsciiSet set);

// The 8 by 8 key matrix: the code that PEEK(197) gives for a key, and what that key types.
enum class Modifier : std::uint8_t { None, Shift, Commodore, Control };
constexpr std::uint8_t kNoMatrixKey = 64;
std::optional<std::uint8_t> c64KeyCode(std::uint8_t matrixCode, Modifier modifier);
std::uint8_t c64MatrixCode(std::uint8_t petscii, Modifier modifier);  // kNoMatrixKey if no key types it.

}  // namespace typein::charset
