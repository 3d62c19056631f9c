#include "runtime/video/vic/layers.h"

namespace typein::video::vic {
namespace {

constexpr int kSpriteHeight = 21;
constexpr int kSpriteWidth = 24;
constexpr int kSpriteBlockSize = 64;
constexpr int kSpritePointers = 1016;  // After the screen.
constexpr int kDotsPerLine = 8 * kCyclesPerLine;

// Extended colour holds two address lines low, which leaves 64 glyphs.
std::uint8_t fetchBits(const Registers& registers, const Memory& memory, int address) {
  return memory.read(registers, registers.isExtendedColour() ? address & ~0x600 : address);
}

Strip bitmapStrip(const Registers& registers, std::uint8_t bits, std::uint8_t code, std::uint8_t colour) {
  const std::uint8_t high = code >> 4;
  const std::uint8_t low = code & 0x0F;
  if (registers.isMulticolour()) return {bits, true, {registers.colour(kBackgroundColour), high, low, colour}};
  return {bits, false, {low, high}};
}

Strip textStrip(const Registers& registers, std::uint8_t bits, std::uint8_t code, std::uint8_t colour) {
  const auto background = [&](int number) { return registers.colour(kBackgroundColour + number); };
  if (!registers.isMulticolour())
    return {bits, false, {background(registers.isExtendedColour() ? code >> 6 : 0), colour}};
  const std::uint8_t own = colour & 7;
  if (colour == own) return {bits, false, {background(0), own}};
  return {bits, true, {background(0), background(1), background(2), own}};
}

std::uint64_t widened(std::uint64_t mask) {
  std::uint64_t wide = 0;
  for (int x = 0; x < kSpriteWidth; ++x)
    if ((mask & kLeftmostDot >> x) != 0) wide |= (kLeftmostDot | kLeftmostDot >> 1) >> 2 * x;
  return wide;
}

SpriteRow fetchSpriteRow(const Registers& registers, const Memory& memory, int sprite, int row) {
  const int x = registers.bytes[2 * sprite] | registers.bit(kSpriteXHigh, sprite) << 8;
  if (x >= kDotsPerLine) return {};
  const int block = memory.read(registers, registers.screenAddress() + kSpritePointers + sprite);
  std::uint64_t bits = 0;
  for (int index = 0; index < 3; ++index)
    bits = bits << 8 | memory.read(registers, block * kSpriteBlockSize + row * 3 + index);
  bits <<= 64 - kSpriteWidth;

  // The counter wraps, so the last places are to the left of 0.
  SpriteRow fetched{.left = x >= kDotsPerLine - 2 * kSpriteWidth ? x - kDotsPerLine : x, .high = bits};
  if (registers.bit(kSpritesMulticolour, sprite)) {
    constexpr std::uint64_t kFirstOfPairs = 0xAAAA'AAAA'AAAA'AAAA;
    fetched.high = (bits & kFirstOfPairs) | (bits & kFirstOfPairs) >> 1;
    fetched.low = (bits & ~kFirstOfPairs) | (bits & ~kFirstOfPairs) << 1;
  }
  if (registers.bit(kSpritesWide, sprite)) return {fetched.left, widened(fetched.high), widened(fetched.low)};
  return fetched;
}

}  // namespace

Strip fetchStrip(const Registers& registers, const Memory& memory, int line, int column) {
  const int y = line - registers.cellsTop();
  Strip strip;
  if (y < 0 || y >= kRows * kGlyphSize) {
    // Where scrolling has uncovered the window, the idle chip shows the last byte of its bank, in black.
    const std::uint8_t bits = fetchBits(registers, memory, 0x3FFF);
    strip = registers.isBitmap() ? bitmapStrip(registers, bits, 0, 0) : textStrip(registers, bits, 0, 0);
  } else {
    const int cell = y / kGlyphSize * kColumns + column;
    const std::uint8_t code = memory.read(registers, registers.screenAddress() + cell);
    const std::uint8_t colour = memory.colours[cell] & 0x0F;
    const int first = registers.isBitmap() ? registers.bitmapAddress() + cell * kGlyphSize
                                           : registers.glyphsAddress() + code * kGlyphSize;
    const std::uint8_t bits = fetchBits(registers, memory, first + y % kGlyphSize);
    strip =
        registers.isBitmap() ? bitmapStrip(registers, bits, code, colour) : textStrip(registers, bits, code, colour);
  }
  // Extended colour together with another mode shows black, but still collides.
  if (registers.isExtendedColour() && (registers.isBitmap() || registers.isMulticolour())) strip.colours = {};
  return strip;
}

std::uint8_t SpriteScanner::scan(const Registers& registers, const Memory& memory, int line, SpriteRows& rows) {
  const std::uint8_t shown = active;
  if ((active | registers.bytes[kSpritesEnabled]) == 0) return 0;
  for (int sprite = 0; sprite < kSprites; ++sprite) {
    const std::uint8_t bit = 1 << sprite;
    if ((active & bit) != 0) {
      rows[sprite] = fetchSpriteRow(registers, memory, sprite, halfRowsDone[sprite] / 2);
      halfRowsDone[sprite] += registers.bit(kSpritesTall, sprite) ? 1 : 2;
      if (halfRowsDone[sprite] >= 2 * kSpriteHeight) active &= ~bit;
    }
    // A sprite begins on the line after its Y.
    if ((active & bit) == 0 && registers.bit(kSpritesEnabled, sprite) &&
        registers.bytes[2 * sprite + 1] == line % 256) {
      active |= bit;
      halfRowsDone[sprite] = 0;
    }
  }
  return shown;
}

}  // namespace typein::video::vic
