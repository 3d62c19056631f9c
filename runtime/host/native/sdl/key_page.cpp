#include "runtime/host/native/sdl/key_page.h"

#include "runtime/host/native/terminal/grid.h"
#include "runtime/video/glyphs/bitmap.h"

namespace typein::host {
namespace {

constexpr int kCellWidth = 6;
constexpr int kCellHeight = 10;
constexpr Colour kTextColour = 0xE0E0E0;
constexpr Colour kPageColour = 0x202030;

void drawCell(Picture& picture, int column, int row, const Cell& cell) {
  const bool isPlain = cell.background == kDefaultColour;
  const Colour ink = isPlain ? kTextColour : cell.foreground;
  const Colour paper = isPlain ? kPageColour : cell.background;
  const video::Bitmap glyph = video::thinGlyph(cell.character);
  for (int y = 0; y < kCellHeight; ++y) {
    const int dots = y >= 1 && y <= video::kGlyphSize ? glyph[y - 1] : 0;
    Colour* pixels = &picture.pixels[(row * kCellHeight + y) * picture.width + column * kCellWidth];
    for (int x = 0; x < kCellWidth; ++x)
      pixels[x] = (dots & 0x80 >> x) != 0 ? ink : paper;
  }
}

}  // namespace

Picture drawKeyPage(std::span<const KeyHelp>& keys, int width, int height) {
  const Grid grid = layOutKeys(keys, width / kCellWidth, height / kCellHeight);
  Picture picture{width, height, std::vector<Colour>(width * height, kPageColour)};
  for (int row = 0; row < grid.rows; ++row)
    for (int column = 0; column < grid.columns; ++column)
      drawCell(picture, column, row, grid.cells[row * grid.columns + column]);
  return picture;
}

}  // namespace typein::host
