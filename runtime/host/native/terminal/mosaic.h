// Draws a picture with block characters, and the plain text in it as text.
#pragma once

#include "runtime/host/native/terminal/grid.h"

namespace typein::host {

// The area is a whole number of times as wide as the machine's text screen.
void drawMosaic(Grid& grid, Area area, const Frame& frame, Blocks blocks);

// The terminal's own cursor has a colour that may be the screen's, so the cell is shown in reverse instead.
Cell cellWithCursor(const TextScreen& text, int index);

}  // namespace typein::host
