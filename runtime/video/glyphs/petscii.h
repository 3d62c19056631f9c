// What stands in for the C64's character ROM.
#pragma once

#include "runtime/video/glyphs/bitmap.h"

namespace typein::video {

// The 256 screen codes of the set with graphics, then those of the set with small letters.
using CharacterRom = std::array<Bitmap, 512>;

CharacterRom makeCharacterRom();

}  // namespace typein::video
