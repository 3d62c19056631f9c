#include "runtime/sound/sampler.h"

#include "runtime/sound/sample_rate.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

namespace typein::sound {
namespace {

constexpr int kPhases = 64;          // Places for a step between two samples.
constexpr int kTaps = 24;            // Samples that it is spread over.
constexpr double kBandwidth = 0.8;   // Of half the sample rate.
constexpr float kRetained = 0.997F;  // From sample to sample: a high-pass filter at 21 Hz.
constexpr float kInaudible = 1e-6F;

// A sinc in a Hann window, for each phase.
std::vector<float> makeImpulses() {
  constexpr double kPi = std::numbers::pi;
  std::vector<float> impulses(kPhases * kTaps);
  for (int phase = 0; phase < kPhases; ++phase) {
    const std::span taps(&impulses[phase * kTaps], kTaps);
    float sum = 0;
    for (int tap = 0; tap < kTaps; ++tap) {
      const double time = tap + 1 - kTaps / 2.0 - (phase + 0.5) / kPhases;
      taps[tap] = std::sin(kPi * kBandwidth * time) / time * (1 + std::cos(2 * kPi * time / kTaps));
      sum += taps[tap];
    }
    for (float& tap : taps)
      tap /= sum;
  }
  return impulses;
}

}  // namespace

// From the first sample not yet taken.
std::uint64_t Sampler::phasesUntil(std::uint64_t cycle) const {
  constexpr std::uint64_t kPhasesPerSecond = kSampleRate * kPhases;
  const std::uint64_t phases =
      cycle / cyclesPerSecond * kPhasesPerSecond + cycle % cyclesPerSecond * kPhasesPerSecond / cyclesPerSecond;
  return phases - std::min(phases, samplesTaken * kPhases);
}

void Sampler::step(std::uint64_t cycle, float change) {
  if (paused) return;
  if (impulses.empty()) impulses = makeImpulses();
  const std::uint64_t phases = phasesUntil(cycle);
  const std::size_t first = phases / kPhases;
  if (changes.size() < first + kTaps) changes.resize(first + kTaps);
  const float* impulse = &impulses[phases % kPhases * kTaps];
  for (int tap = 0; tap < kTaps; ++tap)
    changes[first + tap] += change * impulse[tap];
}

void Sampler::take(std::uint64_t cycle, std::vector<std::int16_t>& samples) {
  const std::size_t count = phasesUntil(cycle) / kPhases;
  samplesTaken += count;
  if (std::exchange(paused, false)) return;
  if (changes.size() < count) changes.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    level = level * kRetained + changes[index];
    if (std::abs(level) < kInaudible) level = 0;
    samples.push_back(static_cast<std::int16_t>(std::clamp(level, -1.0F, 1.0F) * INT16_MAX));
  }
  changes.erase(changes.begin(), changes.begin() + count);
}

void Sampler::pause() {
  paused = true;
  changes.clear();
  level = 0;
}

}  // namespace typein::sound
