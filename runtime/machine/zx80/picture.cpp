#include "runtime/machine/zx80/picture.h"

#include "runtime/host/roms.h"
#include "runtime/video/zx80.h"

#include <algorithm>

namespace typein::zx80 {

void writeGlyphs(std::span<std::uint8_t, kGlyphBytes> glyphs) {
  for (std::size_t code = 0; code < glyphs.size() / video::kGlyphSize; ++code)
    std::ranges::copy(video::zx80::glyph(code), &glyphs[code * video::kGlyphSize]);
}

void drawCells(const Cells& cells, host::Picture& picture) {
  const std::span<const std::uint8_t> rom = host::ownRom(host::Rom::Zx80);
  video::zx80::draw(cells, picture, rom.empty() ? rom : rom.last(kGlyphBytes));
}

}  // namespace typein::zx80
