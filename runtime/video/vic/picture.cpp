#include "runtime/video/vic/picture.h"

#include "runtime/video/vic/layers.h"
#include "runtime/video/vic/legibility.h"

#include <algorithm>

namespace typein::video::vic {
namespace {

constexpr int kCellsWidth = kColumns * kGlyphSize;

// One raster line within the window. Indices are in dots from kTextLeft, with room for scrolling.
class Line {
public:
  Line(const Registers& current, const Memory& memory, int line) : registers(current) {
    colours.fill(registers.colour(kBackgroundColour));
    int x = registers.cellsLeft() - kTextLeft;
    for (int column = 0; column < kColumns; ++column) {
      const Strip strip = fetchStrip(registers, memory, line, column);
      for (int dot = 0; dot < kGlyphSize; ++dot, ++x) {
        colours[x] = strip.colourAt(dot);
        isForeground[x] = (strip.foreground() & 0x80 >> dot) != 0;
      }
    }
  }

  // Add them from sprite 0 on. The first to have a dot takes it, even if it then loses it to the foreground.
  void addSprite(int sprite, const SpriteRow& row) {
    const std::uint8_t pairColours[] = {0, registers.colour(kSpriteSharedColour),
                                        registers.colour(kSpriteColour + sprite),
                                        registers.colour(kSpriteSharedColour + 1)};
    for (int dot = 0; row.opaque() << dot != 0; ++dot) {
      const int x = row.left + dot - kTextLeft;
      const int pair = (row.high << dot >> 63) * 2 + (row.low << dot >> 63);
      if (pair == 0 || x < 0 || x >= kCellsWidth || isTaken[x]) continue;
      isTaken[x] = true;
      if (!isForeground[x] || !registers.bit(kSpritesBehind, sprite)) colours[x] = pairColours[pair];
    }
  }

  void show(host::Colour* pixels) const {
    for (int x = registers.windowLeft() - kTextLeft; x < registers.windowRight() - kTextLeft; ++x)
      pixels[x] = kPalette[colours[x]];
  }

  bool hasSpriteIn(int column) const {
    const auto first = isTaken.begin() + column * kGlyphSize;
    return std::find(first, first + kGlyphSize, true) != first + kGlyphSize;
  }

private:
  const Registers& registers;
  std::array<std::uint8_t, kCellsWidth + kGlyphSize> colours;
  std::array<bool, kCellsWidth + kGlyphSize> isForeground{};
  std::array<bool, kCellsWidth> isTaken{};
};

bool showsSameText(const Registers& one, const Registers& other) {
  return std::ranges::all_of(std::array{kMemoryPointers, kBank, kBackgroundColour},
                             [&](Register index) { return one.bytes[index] == other.bytes[index]; }) &&
         one.isBitmap() == other.isBitmap() && one.isExtendedColour() == other.isExtendedColour() &&
         one.isMulticolour() == other.isMulticolour();
}

void markPlainCells(const Frame& frame, const Registers& present, const Memory& memory, std::vector<bool>& plain) {
  const Legibility legibility(present, memory);
  for (int row = 0; row < kRows; ++row) {
    const int middle = kTextTop + row * kGlyphSize + kGlyphSize / 2;
    if (!frame[middle].isInWindow(middle) || !showsSameText(frame[middle], present)) continue;
    for (int cell = row * kColumns; cell < (row + 1) * kColumns; ++cell)
      plain[cell] = legibility.isPlain(cell);
  }
}

}  // namespace

void draw(const Frame& frame, const Registers& present, const Memory& memory, host::Picture& picture) {
  Canvas canvas(picture, kLayout, kBlack);
  markPlainCells(frame, present, memory, picture.plainCells);
  SpriteScanner scanner;
  SpriteRows rows;
  for (int number = 0; number < kTextTop + kRows * kGlyphSize + kLayout.borderHeight; ++number) {
    const Registers& registers = frame[number];
    const std::uint8_t sprites = scanner.scan(registers, memory, number, rows);
    const int y = number - kTextTop;
    if (y < -kLayout.borderHeight) continue;
    std::fill_n(canvas.at(-kLayout.borderWidth, y), picture.width, kPalette[registers.colour(kBorderColour)]);
    if (!registers.isInWindow(number)) continue;

    Line line(registers, memory, number);
    for (int sprite = 0; sprite < kSprites; ++sprite)
      if ((sprites >> sprite & 1) != 0) line.addSprite(sprite, rows[sprite]);
    line.show(canvas.at(0, y));
    for (int column = 0; sprites != 0 && column < kColumns; ++column)
      if (line.hasSpriteIn(column)) picture.plainCells[y / kGlyphSize * kColumns + column] = false;
  }
}

bool showsGraphics(const Frame& frame, const Registers& present, const Memory& memory) {
  if (std::ranges::none_of(frame, &Registers::isDisplayOn)) return false;
  for (const Registers& registers : frame)
    if (registers.bytes[kSpritesEnabled] != 0 || !showsSameText(registers, present)) return true;
  const Legibility legibility(present, memory);
  for (int cell = 0; cell < kRows * kColumns; ++cell)
    if (!legibility.isPlain(cell)) return true;
  return false;
}

}  // namespace typein::video::vic
