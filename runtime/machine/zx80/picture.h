// Where the machine meets the video library.
#pragma once

#include "runtime/host/console.h"
#include "runtime/machine/zx80/screen.h"

#include <cstddef>
#include <cstdint>
#include <span>

namespace typein::zx80 {

constexpr std::size_t kGlyphBytes = 512;

// Fills the end of the ROM with eight bytes for each of the 64 characters, which programs read to draw big letters.
void writeGlyphs(std::span<std::uint8_t, kGlyphBytes> glyphs);

void drawCells(const Cells& cells, host::Picture& picture);

}  // namespace typein::zx80
