// Remembers when the registers changed, so that a picture can show a screen that is split between modes or colours.
#pragma once

#include "runtime/video/vic/chip.h"

#include <vector>

namespace typein::video::vic {

class RasterLog {
public:
  // Call it before the register changes.
  void record(std::uint64_t cycle, int index, std::uint8_t oldValue);

  // The frame that the beam has drawn by `cycle`, or by the last change if that is later. A register that changed only
  // once in that time has its present value throughout: memory is read as it is now, and the two must agree.
  void replay(const Registers& present, std::uint64_t cycle, Frame& frame) const;

private:
  struct Change {
    std::uint64_t line;  // The first to show it, counted from power on.
    std::uint8_t index;
    std::uint8_t oldValue;
  };

  std::vector<Change> changes;
};

}  // namespace typein::video::vic
