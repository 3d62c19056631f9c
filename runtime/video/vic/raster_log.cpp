#include "runtime/video/vic/raster_log.h"

#include <algorithm>

namespace typein::video::vic {
namespace {

// A store takes four cycles, so a frame has fewer changes than half of this.
constexpr std::size_t kMostChanges = kLines * kCyclesPerLine / 2;

}  // namespace

void RasterLog::record(std::uint64_t cycle, int index, std::uint8_t oldValue) {
  if (changes.size() == kMostChanges) changes.erase(changes.begin(), changes.begin() + kMostChanges / 2);
  const std::uint64_t line = std::max(cycle / kCyclesPerLine + 1, changes.empty() ? 0 : changes.back().line);
  changes.push_back({line, static_cast<std::uint8_t>(index), oldValue});
}

void RasterLog::replay(const Registers& present, std::uint64_t cycle, Frame& frame) const {
  const std::uint64_t last = std::max(cycle / kCyclesPerLine, changes.empty() ? 0 : changes.back().line);
  std::array<int, kRegisterCount> counts{};
  for (auto change = changes.rbegin(); change != changes.rend() && change->line + kLines >= last; ++change)
    ++counts[change->index];

  Registers registers = present;
  auto change = changes.rbegin();
  for (int age = 0; age < kLines; ++age) {
    for (; change != changes.rend() && change->line + age > last; ++change)
      if (counts[change->index] > 1) registers.bytes[change->index] = change->oldValue;
    frame[(last + kLines - age) % kLines] = registers;
  }
}

}  // namespace typein::video::vic
