#include "runtime/machine/apple2/hardware/speaker.h"

#include "runtime/machine/apple2/clock.h"

namespace typein::apple2 {

void Speaker::click(std::uint64_t cycle) {
  if (run.host().wantsSound()) clicks.push_back(cycle);
}

void Speaker::render(std::uint64_t untilCycle, std::vector<std::int16_t>& samples) {
  clicks.clear();
  for (; samplesRendered < untilCycle * host::kSampleRate / kCyclesPerSecond; ++samplesRendered)
    samples.push_back(0);
}

}  // namespace typein::apple2
