#include "runtime/machine/zx80/picture.h"

#include "runtime/video/zx80.h"

#include <algorithm>

namespace typein::zx80 {

void writeGlyphs(std::span<std::uint8_t, 512> glyphs) {
  for (std::size_t code = 0; code < glyphs.size() / video::kGlyphSize; ++code)
    std::ranges::copy(video::zx80::glyph(code), &glyphs[code * video::kGlyphSize]);
}

void drawCells(const Cells& cells, host::Picture& picture) {
  video::zx80::draw(cells, picture);
}

}  // namespace typein::zx80
