// Time. A statement's fixed cost is the compiler's; what depends on the data is spent here.
#pragma once

#include "runtime/basic/run/run.h"

#include <cstdint>

namespace typein::apple2 {

using basic::run;

constexpr std::uint32_t kCyclesPerSecond = 1'020'484;
constexpr std::uint32_t kCyclesPerFrame = 17'030;

// Flashing characters change about four times a second.
inline bool flashIsInverse() {
  return run.cycles / (16ULL * kCyclesPerFrame) % 2 == 0;
}

// Lets the host draw, too, so that a slow statement is seen at work.
inline void spend(std::uint64_t cycles) {
  run.cycles += cycles;
  if (run.timeIsDue()) run.keepTime();
}

// The monitor's WAIT, with its JSR.
constexpr std::uint32_t delayCycles(std::uint8_t amount) {
  const std::uint32_t count = amount == 0 ? 256 : amount;
  return (26 + 27 * count + 5 * count * count) / 2;
}

}  // namespace typein::apple2
