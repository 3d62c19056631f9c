#include "runtime/machine/c64/hardware/vic.h"

#include <utility>

namespace typein::c64 {

// Bits that the chip lacks read as 1.
std::uint8_t Vic::read(int index, int rasterLine) const {
  switch (index) {
  case kControl1:
    return (registers[index] & 0x7F) | (rasterLine >> 8 << 7);
  case kRaster:
    return rasterLine;
  case kLightPenX:
  case kLightPenY:
  case kSpriteCollisions:
  case kBackgroundCollisions:
    return 0;
  case kControl2:
    return registers[index] | 0xC0;
  case kMemoryPointers:
    return registers[index] | 0x01;
  case kInterruptFlags:
    return interruptFlags | 0x70 | (isInterrupting() ? 0x80 : 0);
  case kInterruptMask:
    return registers[index] | 0xF0;
  }
  if (index >= kRegisterCount) return 0xFF;
  return index >= kBorderColour ? registers[index] | 0xF0 : registers[index];
}

void Vic::write(int index, std::uint8_t value, std::uint64_t now) {
  catchUp(now);
  registers[index] = value;
  if (index == kInterruptFlags) interruptFlags &= ~value;
  if (index == kControl1 || index == kRaster) scheduleRasterMatch(now);
}

// Only the first collision since a register was read interrupts.
void Vic::collide(std::uint8_t withSprites, std::uint8_t withBackground, std::uint64_t now) {
  const std::uint8_t before = interruptFlags;
  if (withSprites != 0 && spriteCollisions == 0) interruptFlags |= kSpriteInterrupt;
  if (withBackground != 0 && backgroundCollisions == 0) interruptFlags |= kBackgroundInterrupt;
  if (interruptFlags != before) lastCollision = now;
  spriteCollisions |= withSprites;
  backgroundCollisions |= withBackground;
}

std::uint8_t Vic::takeCollisions(int index) {
  return std::exchange(index == kSpriteCollisions ? spriteCollisions : backgroundCollisions, 0);
}

void Vic::catchUp(std::uint64_t now) {
  if (now < nextRasterMatch) return;
  interruptFlags |= kRasterInterrupt;
  lastRasterMatch = nextRasterMatch;
  scheduleRasterMatch(now);
}

std::uint64_t Vic::nextInterrupt() const {
  if ((interruptFlags & registers[kInterruptMask] & (kSpriteInterrupt | kBackgroundInterrupt)) != 0)
    return lastCollision;
  if ((registers[kInterruptMask] & kRasterInterrupt) == 0) return UINT64_MAX;
  return (interruptFlags & kRasterInterrupt) != 0 ? lastRasterMatch : nextRasterMatch;
}

void Vic::scheduleRasterMatch(std::uint64_t now) {
  const int line = registers[kRaster] | (registers[kControl1] & 0x80) << 1;
  if (line >= kLines) {
    nextRasterMatch = UINT64_MAX;
    return;
  }
  nextRasterMatch = now - now % kCyclesPerFrame + line * kCyclesPerLine;
  if (nextRasterMatch <= now) nextRasterMatch += kCyclesPerFrame;
}

}  // namespace typein::c64
