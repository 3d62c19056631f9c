// The ZX80's picture: black on white, and characters only.
#pragma once

#include "runtime/video/canvas.h"

#include <span>

namespace typein::video::zx80 {

Bitmap glyph(std::uint8_t code);  // Bit 7 is inverse.

// The codes are rows of 32. `letters` are those of the user's own ROM, or are empty.
void draw(std::span<const std::uint8_t> codes, Picture& picture, std::span<const std::uint8_t> letters = {});

}  // namespace typein::video::zx80
