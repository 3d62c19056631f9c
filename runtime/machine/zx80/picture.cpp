#include "runtime/machine/zx80/picture.h"

namespace typein::zx80 {

void writeGlyphs(std::span<std::uint8_t, 512> /*glyphs*/) {}

void drawCells(const Cells& /*cells*/, host::Picture& /*picture*/) {}

}  // namespace typein::zx80
