// Ties the machine's cycle count to real time.
#pragma once

#include <cstdint>

namespace typein::host {

using Microseconds = std::int64_t;

constexpr Microseconds kMillisecond = 1000;
constexpr Microseconds kSecond = 1000 * kMillisecond;

Microseconds steadyTime();

class Pacer {
public:
  explicit Pacer(std::uint32_t machineCyclesPerSecond) : cyclesPerSecond(machineCyclesPerSecond) {}

  // The time at which a machine running at `speed` has counted `cycles`; `now` at kFullSpeed. Small delays are made
  // up for. A long one, such as a suspended process, is forgiven, so that a game does not race afterwards.
  Microseconds dueTime(std::uint64_t cycles, double speed, Microseconds now);

private:
  double cyclesPerSecond;
  std::uint64_t lastCycles = 0;
  double lastDue = -1;
};

}  // namespace typein::host
