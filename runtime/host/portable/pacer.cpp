#include "runtime/host/portable/pacer.h"

#include "runtime/host/portable/options.h"

#include <algorithm>
#include <chrono>

namespace typein::host {

Microseconds steadyTime() {
  const auto time = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
}

Microseconds Pacer::dueTime(std::uint64_t cycles, double speed, Microseconds now) {
  constexpr Microseconds kLongestCatchUp = 100 * kMillisecond;
  const auto counted = static_cast<double>(cycles - std::min(cycles, lastCycles));
  lastCycles = std::max(cycles, lastCycles);
  if (speed == kFullSpeed || lastDue < 0) {
    lastDue = static_cast<double>(now);
    return now;
  }
  lastDue += counted * kSecond / (cyclesPerSecond * speed);
  if (lastDue < static_cast<double>(now - kLongestCatchUp)) lastDue = static_cast<double>(now);
  return static_cast<Microseconds>(lastDue);
}

}  // namespace typein::host
