#include "runtime/sound/sid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace typein::sound {
namespace {

enum Register : std::uint8_t { kCutoffLow = 21, kCutoffHigh, kResonanceAndRouting, kModeAndVolume };
enum Mode : std::uint8_t { kLowPass = 0x10, kBandPass = 0x20, kHighPass = 0x40, kVoice3Off = 0x80 };

constexpr int kCyclesPerStep = 4;
constexpr float kVoiceLoudness = 0.22F;  // Leaves room for three voices and resonance.
// The mixer has an offset, so changing the volume clicks. Programs play samples with it.
constexpr float kMixerOffset = 0.6F;

}  // namespace

void Sid::playUntil(std::uint64_t cycle, Sampler& sampler) {
  while (now < cycle) {
    const std::uint64_t began = now;
    const bool rests = isAtRest();
    if (rests) lowPass = bandPass = 0;
    advance(rests ? cycle - now : kCyclesPerStep);
    const float mixed = mix();
    if (mixed != level) sampler.step(began, mixed - level);
    level = mixed;
  }
}

void Sid::skipUntil(std::uint64_t cycle) {
  if (now < cycle) advance(cycle - now);
}

void Sid::write(int index, std::uint8_t value) {
  if (index < kCutoffLow) voices[index / Voice::kRegisters].write(index % Voice::kRegisters, value);
  if (index == kCutoffLow) cutoff = (cutoff & ~7) | (value & 7);
  if (index == kCutoffHigh) cutoff = (cutoff & 7) | value << 3;
  if (index == kResonanceAndRouting) resonanceAndRouting = value;
  if (index == kModeAndVolume) modeAndVolume = value;
}

std::uint8_t Sid::read(int index) const {
  if (index == kOscillator3) return voices[2].waveform(sourceOf(2)) >> 4;
  return index == kEnvelope3 ? voices[2].envelope.level : 0;
}

void Sid::advance(std::uint64_t cycles) {
  now += cycles;
  for (Voice& voice : voices) {
    if ((voice.control & Voice::kTest) == 0) voice.oscillator.advance(cycles);
    voice.envelope.advance(cycles);
  }
  for (int index = 0; index < 3; ++index)
    if ((voices[index].control & (Voice::kSync | Voice::kTest)) == Voice::kSync)
      voices[index].oscillator.synchronise(sourceOf(index).oscillator);
}

// Nothing will be heard before the next write.
bool Sid::isAtRest() const {
  constexpr float kInaudible = 1e-5F;
  const auto isSilent = [](const Voice& voice) {
    return voice.envelope.level == 0 && voice.envelope.stage != Envelope::Stage::Attack;
  };
  return std::ranges::all_of(voices, isSilent) && std::abs(lowPass) + std::abs(bandPass) < kInaudible;
}

// Two integrators in a loop. The cutoff runs evenly from 30 Hz to 12 kHz, as designed; real chips differ widely.
float Sid::filter(float input) {
  constexpr float kStepSeconds = kCyclesPerStep * 1e-6F;
  constexpr float kAgainstDenormals = 1e-12F;
  const float gain = 2 * std::numbers::pi_v<float> * kStepSeconds * (30 + 5.8F * cutoff);
  const float quality = 0.707F + (resonanceAndRouting >> 4) / 15.0F;
  lowPass += gain * bandPass;
  const float highPass = input + kAgainstDenormals - lowPass - bandPass / quality;
  bandPass += gain * highPass;
  return ((modeAndVolume & kLowPass) != 0 ? lowPass : 0) + ((modeAndVolume & kBandPass) != 0 ? bandPass : 0) +
         ((modeAndVolume & kHighPass) != 0 ? highPass : 0);
}

float Sid::mix() {
  float direct = kMixerOffset;
  float toFilter = 0;
  for (int index = 0; index < 3; ++index) {
    const float output = voices[index].output(sourceOf(index));
    if ((resonanceAndRouting >> index & 1) != 0)
      toFilter += output;
    else if (index != 2 || (modeAndVolume & kVoice3Off) == 0)
      direct += output;
  }
  return (direct + filter(toFilter)) * kVoiceLoudness * (modeAndVolume & 0x0F) / 15;
}

}  // namespace typein::sound
