// One of the SID's voices. Its parts can be advanced by any number of cycles at little cost, so that a program can read
// voice 3 while no sound is being made.
#pragma once

#include <cstdint>

namespace typein::sound {

struct Oscillator {
  static constexpr std::uint32_t kTopBit = 1 << 23;
  static constexpr std::uint32_t kNoiseSeed = 0x7FFFFF;

  std::uint16_t frequency = 0;
  std::uint32_t phase = 0;           // 24 bits.
  std::uint32_t noise = kNoiseSeed;  // A shift register of 23 bits.
  bool topBitRose = false;           // In the last advance.

  void advance(std::uint64_t cycles);
  void synchronise(const Oscillator& source);
};

struct Envelope {
  enum class Stage : std::uint8_t { Attack, Decay, Release };

  std::uint8_t attackDecay = 0;
  std::uint8_t sustainRelease = 0;
  Stage stage = Stage::Release;
  std::uint8_t level = 0;
  std::uint64_t cyclesAtLevel = 0;

  void advance(std::uint64_t cycles);

private:
  bool isSteady() const;
  std::uint32_t cyclesPerStep() const;
};

struct Voice {
  enum Control : std::uint8_t {
    kGate = 0x01,
    kSync = 0x02,
    kRing = 0x04,
    kTest = 0x08,
    kTriangle = 0x10,
    kSawtooth = 0x20,
    kPulse = 0x40,
    kNoise = 0x80,
    kWaveforms = 0xF0,
  };
  static constexpr int kRegisters = 7;

  Oscillator oscillator;
  Envelope envelope;
  std::uint16_t pulseWidth = 0;
  std::uint8_t control = 0;

  void write(int index, std::uint8_t value);

  // The source is the voice before this one, which modulates and synchronises it.
  int waveform(const Voice& source) const;  // 12 bits.
  float output(const Voice& source) const;  // From -1 to 1.

private:
  void setControl(std::uint8_t value);
};

}  // namespace typein::sound
