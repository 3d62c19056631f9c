// Decides which cells a terminal may show as characters, when a program has glyphs of its own.
#pragma once

#include "runtime/video/vic/chip.h"

namespace typein::video::vic {

// A glyph stands for its character if it is the standard one, as in a copy of the ROM with a few changes. So do the
// letters, digits and punctuation of a set that is a new typeface, which a terminal could not draw legibly in blocks.
class Legibility {
public:
  Legibility(const Registers& present, const Memory& seen);

  bool isPlain(int cell) const;

private:
  bool hasSmallLetters() const;
  Bitmap shown(int code) const;
  const Bitmap& standard(int code) const;
  bool resemblesStandard(int code) const;

  const Registers& registers;
  const Memory& memory;
  std::array<bool, 256> isLegible{};
};

}  // namespace typein::video::vic
