#include "runtime/host/portable/wav.h"

#include "runtime/host/console.h"

#include <vector>

namespace typein::host {
namespace {

constexpr std::uint32_t kBytesPerSample = 2;
// An endless program at full speed would otherwise fill the disk within a minute.
constexpr std::uint32_t kMostSamples = kSampleRate * 3600;

using Bytes = std::vector<std::uint8_t>;

void appendLittleEndian(Bytes& bytes, std::uint32_t value, int size) {
  for (int index = 0; index < size; ++index)
    bytes.push_back(value >> (8 * index));
}

void appendTag(Bytes& bytes, std::string_view tag) {
  for (const char letter : tag)
    bytes.push_back(letter);
}

Bytes header(std::uint32_t sampleCount) {
  constexpr std::uint32_t kRestOfHeader = 36;
  constexpr std::uint32_t kFormatSize = 16;
  constexpr std::uint32_t kPcm = 1;
  constexpr std::uint32_t kChannels = 1;
  Bytes bytes;
  appendTag(bytes, "RIFF");
  appendLittleEndian(bytes, kRestOfHeader + sampleCount * kBytesPerSample, 4);
  appendTag(bytes, "WAVEfmt ");
  appendLittleEndian(bytes, kFormatSize, 4);
  appendLittleEndian(bytes, kPcm, 2);
  appendLittleEndian(bytes, kChannels, 2);
  appendLittleEndian(bytes, kSampleRate, 4);
  appendLittleEndian(bytes, kSampleRate * kBytesPerSample, 4);
  appendLittleEndian(bytes, kBytesPerSample, 2);
  appendLittleEndian(bytes, kBytesPerSample * 8, 2);
  appendTag(bytes, "data");
  appendLittleEndian(bytes, sampleCount * kBytesPerSample, 4);
  return bytes;
}

}  // namespace

std::string WavFile::open(const std::string& path) {
  std::string problem = file.open(path);
  // Players take a length that is too long as "up to the end", so a pipe or a killed run still plays.
  file.write(header(kMostSamples));
  return problem;
}

void WavFile::append(std::span<const std::int16_t> samples) {
  if (!wantsSamples()) return;
  full = samples.size() > kMostSamples - sampleCount;
  if (full) samples = samples.first(kMostSamples - sampleCount);
  Bytes bytes;
  bytes.reserve(samples.size() * kBytesPerSample);
  for (const std::int16_t sample : samples)
    appendLittleEndian(bytes, static_cast<std::uint16_t>(sample), kBytesPerSample);
  file.write(bytes);
  sampleCount += samples.size();
}

std::string WavFile::close() {
  file.overwriteStart(header(sampleCount));
  const std::string problem = file.close();
  return problem.empty() && full ? "only the first hour of the sound was recorded" : problem;
}

}  // namespace typein::host
