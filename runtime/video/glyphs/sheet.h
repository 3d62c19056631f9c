// Reads a typeface from text art, at compile time.
#pragma once

#include "runtime/video/glyphs/bitmap.h"

#include <cstdlib>
#include <string_view>

namespace typein::video {

// The glyphs stand side by side with a blank between them, in bands with an empty line between them. A sheet that is
// out of shape does not compile.
template <std::size_t count>
consteval std::array<Bitmap, count> readSheet(int width, std::string_view art) {
  std::array<Bitmap, count> bitmaps{};
  std::size_t firstOfBand = 0;
  int y = 0;
  int column = 0;
  for (const char mark : art) {
    if (mark != '\n') {
      const int x = column % (width + 1);
      if ((mark == ' ') != (x == width)) std::abort();
      if (mark == '#') bitmaps[firstOfBand + column / (width + 1)][y] |= 0x40 >> x;
      ++column;
    } else if (column > 0) {
      y = (y + 1) % kGlyphSize;
      if (y == 0) firstOfBand += (column + 1) / (width + 1);
      column = 0;
    }
  }
  if (firstOfBand != count) std::abort();
  return bitmaps;
}

}  // namespace typein::video
