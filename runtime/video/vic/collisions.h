// The collisions of one frame, found without drawing it.
#pragma once

#include "runtime/video/vic/chip.h"

namespace typein::video::vic {

struct Collisions {  // A bit for each sprite.
  std::uint8_t withSprites = 0;
  std::uint8_t withForeground = 0;
};

Collisions findCollisions(const Registers& registers, const Memory& memory);

}  // namespace typein::video::vic
