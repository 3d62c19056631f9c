// Where the machine meets the video library.
#pragma once

#include "runtime/host/console.h"
#include "runtime/machine/zx80/screen.h"

#include <cstdint>
#include <span>

namespace typein::zx80 {

// Fills the end of the ROM with eight bytes for each of the 64 characters, which programs read to draw big letters.
void writeGlyphs(std::span<std::uint8_t, 512> glyphs);

void drawCells(const Cells& cells, host::Picture& picture);

}  // namespace typein::zx80
