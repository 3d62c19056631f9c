// A speaker whose cone moves in or out at each click, as the Apple's does.
#pragma once

#include "runtime/sound/sampler.h"

namespace typein::sound {

struct Speaker {
  Sampler sampler;
  float nextMove = 0.4F;

  void click(std::uint64_t cycle) {
    sampler.step(cycle, nextMove);
    nextMove = -nextMove;
  }
};

}  // namespace typein::sound
