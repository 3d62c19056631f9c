#include "runtime/video/vic/collisions.h"

#include "runtime/video/vic/layers.h"

#include <algorithm>

namespace typein::video::vic {
namespace {

constexpr int kWidestSprite = 48;

// Whether the row has a dot in common with a mask that begins at `left`.
bool overlaps(const SpriteRow& row, std::uint64_t mask, int left) {
  const int distance = left - row.left;
  if (distance <= -kWidestSprite || distance >= kWidestSprite) return false;
  return (row.opaque() & (distance >= 0 ? mask >> distance : mask << -distance)) != 0;
}

bool hitsForeground(const SpriteRow& row, const Registers& registers, const Memory& memory, int line) {
  if (row.opaque() == 0 || !registers.isInWindow(line)) return false;
  const int first = std::max((row.left - registers.cellsLeft()) / kGlyphSize, 0);
  const int end = std::min(first + kWidestSprite / kGlyphSize + 1, kColumns);
  for (int column = first; column < end; ++column) {
    const std::uint64_t foreground = fetchStrip(registers, memory, line, column).foreground();
    if (overlaps(row, foreground << (64 - kGlyphSize), registers.cellsLeft() + column * kGlyphSize)) return true;
  }
  return false;
}

}  // namespace

// Sprites hit each other behind the border too.
Collisions findCollisions(const Registers& registers, const Memory& memory) {
  Collisions found;
  SpriteScanner scanner;
  SpriteRows rows;
  for (int line = 0; line < kLines; ++line) {
    const std::uint8_t shown = scanner.scan(registers, memory, line, rows);
    for (int sprite = 0; shown >> sprite != 0; ++sprite) {
      if ((shown >> sprite & 1) == 0) continue;
      if (hitsForeground(rows[sprite], registers, memory, line)) found.withForeground |= 1 << sprite;
      for (int other = 0; other < sprite; ++other)
        if ((shown >> other & 1) != 0 && overlaps(rows[sprite], rows[other].opaque(), rows[other].left))
          found.withSprites |= 1 << sprite | 1 << other;
    }
  }
  return found;
}

}  // namespace typein::video::vic
