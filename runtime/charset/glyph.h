#pragma once

namespace typein::charset {

// How a screen cell looks, in characters that common terminal fonts have.
struct Glyph {
  char32_t character = U' ';
  bool inverse = false;
  bool flashing = false;
  bool operator==(const Glyph&) const = default;
};

}  // namespace typein::charset
