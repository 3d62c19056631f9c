// What stands in for the C64's character ROM.
#pragma once

#include "runtime/video/glyphs/bitmap.h"

namespace typein::video {

// The 256 screen codes of the set with graphics, then those of the set with small letters.
constexpr int kSecondSet = 256;
using CharacterRom = std::array<Bitmap, 2 * kSecondSet>;

CharacterRom makeCharacterRom();

}  // namespace typein::video
