// --record-audio: a mono, 16-bit WAV file.
#pragma once

#include "runtime/host/portable/files.h"

#include <cstdint>
#include <span>
#include <string>

namespace typein::host {

class WavFile {
public:
  // Both give what went wrong, or an empty string.
  std::string open(const std::string& path);
  std::string close();

  bool wantsSamples() const { return file.isOpen() && !full; }
  void append(std::span<const std::int16_t> samples);

private:
  OutputFile file;
  std::uint32_t sampleCount = 0;
  bool full = false;
};

}  // namespace typein::host
