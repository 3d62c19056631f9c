#include "runtime/video/vic/legibility.h"

#include <algorithm>
#include <bit>

namespace typein::video::vic {
namespace {

constexpr int kLetters = 26;
constexpr int kFirstGraphic = 64;
constexpr int kReverse = 128;
constexpr int kLettersOfATypeface = 16;

// The dots in common, in percent of those in either, when the two are best laid over each other.
int likeness(const Bitmap& one, const Bitmap& other) {
  const auto fixed = std::bit_cast<std::uint64_t>(one);
  int best = 0;
  for (const int down : {-1, 0, 1}) {
    for (const int across : {-1, 0, 1}) {
      const std::uint64_t moved = std::rotl(std::bit_cast<std::uint64_t>(other), down * kGlyphSize + across);
      best = std::max(best, 100 * std::popcount(fixed & moved) / std::max(std::popcount(fixed | moved), 1));
    }
  }
  return best;
}

bool isLetter(int code) {
  return code % kFirstGraphic >= 1 && code % kFirstGraphic <= kLetters;
}

}  // namespace

Legibility::Legibility(const Registers& present, const Memory& seen) : registers(present), memory(seen) {
  for (int code = 0; code < 2 * kReverse; ++code)
    isLegible[code] = shown(code) == standard(code);

  int redrawnLetters = 0;
  for (int code = 1; code <= kLetters; ++code)
    redrawnLetters += !isLegible[code] && resemblesStandard(code);
  if (redrawnLetters < kLettersOfATypeface) return;
  for (int code = 0; code < kReverse; ++code) {
    if (code < kFirstGraphic)
      isLegible[code] |= isLetter(code) || (code >= '0' && code <= '9') || resemblesStandard(code);
    else if (isLetter(code) && hasSmallLetters())
      isLegible[code] |= resemblesStandard(code);
    isLegible[kReverse + code] |= isLegible[code] && shown(kReverse + code) == inverted(shown(code));
  }
}

bool Legibility::isPlain(int cell) const {
  if (registers.isBitmap() || (registers.isExtendedColour() && registers.isMulticolour())) return false;
  const int code = memory.read(registers, registers.screenAddress() + cell) % (registers.isExtendedColour() ? 64 : 256);
  const bool isMulticolour = registers.isMulticolour() && (memory.colours[cell] & 8) != 0;
  return isLegible[code] && (!isMulticolour || shown(code) == Bitmap{});
}

Bitmap Legibility::shown(int code) const {
  Bitmap bitmap;
  for (int y = 0; y < kGlyphSize; ++y)
    bitmap[y] = memory.read(registers, registers.glyphsAddress() + code * kGlyphSize + y);
  return bitmap;
}

// The text screen goes by this bit, wherever the glyphs are.
bool Legibility::hasSmallLetters() const {
  return registers.bit(kMemoryPointers, 1);
}

const Bitmap& Legibility::standard(int code) const {
  return (*memory.characters)[hasSmallLetters() ? kSecondSet + code : code];
}

// A typeface may have letters of either case.
bool Legibility::resemblesStandard(int code) const {
  constexpr int kLeastLikeness = 45;
  const Bitmap bitmap = shown(code);
  const CharacterRom& rom = *memory.characters;
  return std::max(likeness(bitmap, rom[code]), likeness(bitmap, rom[kSecondSet + code])) >= kLeastLikeness;
}

}  // namespace typein::video::vic
