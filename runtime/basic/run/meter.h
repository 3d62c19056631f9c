// --coverage and --profile: how often each statement ran, and where the cycles went.
#pragma once

#include "runtime/abi/manifest.h"

#include <cstdint>
#include <string>
#include <vector>

namespace typein::basic {

class Meter {
public:
  explicit Meter(const abi::Manifest& manifest);

  void begin(int program, int statement, std::uint64_t cycles);
  void stop(std::uint64_t cycles);

  std::string coverage() const;  // In lcov's format, by row of the source.
  std::string profile(std::uint32_t cyclesPerSecond) const;

private:
  struct Tally {
    std::uint64_t runs = 0;
    std::uint64_t cycles = 0;
  };

  struct LineTally {
    const abi::Program* program = nullptr;
    const abi::Statement* first = nullptr;
    Tally tally;
  };

  std::vector<LineTally> linesOf(std::size_t program) const;

  const abi::Manifest& manifest;
  std::vector<std::vector<Tally>> tallies;
  Tally* running = nullptr;
  std::uint64_t since = 0;
};

}  // namespace typein::basic
