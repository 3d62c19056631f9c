#include "runtime/machine/c64/kernal/clock.h"

#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/variables.h"

namespace typein::c64 {
namespace {

constexpr std::uint32_t kJiffiesPerDay = 24 * 60 * 60 * kJiffiesPerSecond;

std::uint32_t storedJiffies() {
  return tp_memory[kJiffyClock] << 16 | tp_memory[kJiffyClock + 1] << 8 | tp_memory[kJiffyClock + 2];
}

}  // namespace

void countJiffy() {
  const std::uint32_t jiffies = storedJiffies() + 1;
  setClock(jiffies < kJiffiesPerDay ? jiffies : 0);
}

std::uint32_t readClock() {
  if (!board.live) countJiffy();
  return storedJiffies();
}

void setClock(std::uint32_t jiffies) {
  tp_memory[kJiffyClock] = jiffies >> 16;
  tp_memory[kJiffyClock + 1] = jiffies >> 8;
  tp_memory[kJiffyClock + 2] = jiffies;
}

void updateClock() {
  countJiffy();
  ram::stopKeyRow = board.live ? readControlPort(board.cia1, Cia::kPortB) : board.cia1.output(Cia::kPortB);
}

}  // namespace typein::c64
