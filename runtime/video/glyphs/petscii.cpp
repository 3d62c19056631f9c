#include "runtime/video/glyphs/petscii.h"

#include "runtime/charset/petscii.h"

namespace typein::video {
namespace {

// Lines are two dots thick, and lie so that those of neighbouring cells meet.
constexpr Bitmap across(int top) {
  return box(0, top, 8, 2);
}

constexpr Bitmap upright(int left) {
  return box(left, 0, 2, 8);
}

constexpr Bitmap kNorth = box(3, 0, 2, 5);
constexpr Bitmap kSouth = box(3, 3, 2, 5);
constexpr Bitmap kWest = box(0, 3, 5, 2);
constexpr Bitmap kEast = box(3, 3, 5, 2);
constexpr Bitmap kFalling = dotsWhere([](int x, int y) { return x - y >= -1 && x - y <= 1; });
constexpr Bitmap kRising = dotsWhere([](int x, int y) { return x + y >= 6 && x + y <= 8; });

// A quarter circle about a corner of the cell. Distances are in half dots.
constexpr Bitmap arc(int cornerX, int cornerY) {
  return dotsWhere([=](int x, int y) {
    const int dx = 2 * (x - cornerX) + 1;
    const int dy = 2 * (y - cornerY) + 1;
    return dx * dx + dy * dy >= 6 * 6 && dx * dx + dy * dy <= 10 * 10;
  });
}

struct Graphic {
  std::uint8_t screenCode;
  Bitmap bitmap;
};

// The suits, discs, pi and the tick are in the typeface.
constexpr Graphic kGraphics[] = {
    {64, across(3)},
    {66, upright(3)},
    {67, across(3)},
    {68, across(2)},
    {69, across(1)},
    {70, across(4)},
    {71, upright(2)},
    {72, upright(4)},
    {73, arc(0, 8)},
    {74, arc(8, 0)},
    {75, arc(0, 0)},
    {76, upright(0) | across(6)},
    {77, kFalling},
    {78, kRising},
    {79, upright(0) | across(0)},
    {80, upright(6) | across(0)},
    {82, across(5)},
    {84, upright(1)},
    {85, arc(8, 8)},
    {86, kFalling | kRising},
    {89, upright(5)},
    {91, upright(3) | across(3)},
    {92, chequer(2) & kLeftHalf},
    {93, upright(3)},
    {95, dotsWhere([](int x, int y) { return x >= y; })},
    {97, kLeftHalf},
    {98, kLowerHalf},
    {99, box(0, 0, 8, 1)},
    {100, box(0, 7, 8, 1)},
    {101, upright(0)},
    {102, chequer(2)},
    {103, upright(6)},
    {104, chequer(2) & kLowerHalf},
    {105, dotsWhere([](int x, int y) { return x + y <= 7; })},
    {106, upright(6)},
    {107, upright(3) | kEast},
    {108, kLowerRight},
    {109, kNorth | kEast},
    {110, kSouth | kWest},
    {111, across(6)},
    {112, kSouth | kEast},
    {113, across(3) | kNorth},
    {114, across(3) | kSouth},
    {115, upright(3) | kWest},
    {116, upright(0)},
    {117, box(0, 0, 3, 8)},
    {118, box(5, 0, 3, 8)},
    {119, across(0)},
    {120, box(0, 0, 8, 3)},
    {121, box(0, 5, 8, 3)},
    {122, upright(6) | across(6)},
    {123, kLowerLeft},
    {124, kUpperRight},
    {125, kNorth | kWest},
    {126, kUpperLeft},
    {127, kUpperLeft | kLowerRight},
};

constexpr Graphic kLowerSetGraphics[] = {
    {94, inverted(chequer(2))},
    {95, dotsWhere([](int x, int y) { return (x - y + 8) % 4 < 2; })},
    {105, dotsWhere([](int x, int y) { return (x + y) % 4 < 2; })},
};

Bitmap glyph(std::uint8_t screenCode, charset::PetsciiSet set) {
  const Bitmap drawn = boldGlyph(charset::c64Glyph(screenCode, set).character);
  if (drawn != Bitmap{}) return drawn;
  if (set == charset::PetsciiSet::Lower)
    for (const Graphic& graphic : kLowerSetGraphics)
      if (graphic.screenCode == screenCode) return graphic.bitmap;
  for (const Graphic& graphic : kGraphics)
    if (graphic.screenCode == screenCode) return graphic.bitmap;
  return {};
}

}  // namespace

CharacterRom makeCharacterRom() {
  constexpr int kReverse = 128;
  CharacterRom rom;
  for (const int first : {0, kSecondSet}) {
    for (int code = 0; code < kReverse; ++code) {
      rom[first + code] = glyph(code, first == kSecondSet ? charset::PetsciiSet::Lower : charset::PetsciiSet::Upper);
      rom[first + kReverse + code] = inverted(rom[first + code]);
    }
  }
  return rom;
}

}  // namespace typein::video
