// Turns a level that steps at given cycles into samples. The steps are band-limited, so that a square wave has no
// aliases, and a steady level dies away, as it does behind a capacitor.
#pragma once

#include <cstdint>
#include <vector>

namespace typein::sound {

class Sampler {
public:
  explicit constexpr Sampler(std::uint32_t clock) : cyclesPerSecond(clock) {}

  // Full scale is from -1 to 1. A cycle whose samples have been taken counts as the first that has not.
  void step(std::uint64_t cycle, float change);

  // Appends the samples up to `cycle`.
  void take(std::uint64_t cycle, std::vector<std::int16_t>& samples);

  // Nobody is listening. Steps are dropped until the next `take`, which does not make up the gap.
  void pause();
  bool isPaused() const { return paused; }

private:
  std::uint64_t phasesUntil(std::uint64_t cycle) const;

  std::uint32_t cyclesPerSecond;
  bool paused = false;
  std::uint64_t samplesTaken = 0;
  std::vector<float> changes;  // From each sample not yet taken to the next.
  std::vector<float> impulses;
  float level = 0;
};

}  // namespace typein::sound
