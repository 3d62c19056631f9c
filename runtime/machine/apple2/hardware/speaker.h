// The speaker's cone moves in or out at each access. All sound, the bell's too, is made of such clicks.
#pragma once

#include <cstdint>
#include <vector>

namespace typein::apple2 {

class Speaker {
public:
  void click(std::uint64_t cycle);
  void render(std::uint64_t untilCycle, std::vector<std::int16_t>& samples);

private:
  std::vector<std::uint64_t> clicks;  // Not yet rendered.
  std::uint64_t samplesRendered = 0;
};

inline Speaker speaker;

}  // namespace typein::apple2
