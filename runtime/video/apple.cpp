#include "runtime/video/apple.h"

#include "runtime/charset/apple.h"

namespace typein::video::apple {
namespace {

constexpr int kWidth = kLayout.columns * kLayout.cellWidth;

// A dot alone is half a cycle of the colour carrier, so its place gives its hue. Bit 7 delays it by a quarter cycle.
host::Colour hueAt(Row bytes, int x) {
  const bool isDelayed = (bytes[x / kLayout.cellWidth] & 0x80) != 0;
  if (x % 2 == 0) return isDelayed ? kBlue : kViolet;
  return isDelayed ? kOrange : kGreen;
}

}  // namespace

void drawTextRow(Canvas& canvas, int row, Row codes, bool flashIsInverse) {
  for (int column = 0; column < kLayout.columns; ++column) {
    const charset::Glyph glyph = charset::appleGlyph(codes[column]);
    const Bitmap bitmap = glyph.character == U'▒' ? chequer(1) : thinGlyph(glyph.character);
    const bool isInverse = glyph.inverse || (glyph.flashing && flashIsInverse);
    canvas.drawPlainCell(column, row, isInverse ? inverted(bitmap) : bitmap, kWhite, kBlack);
  }
}

void drawLoresRow(Canvas& canvas, int row, Row blocks) {
  for (int column = 0; column < kLayout.columns; ++column)
    canvas.drawPlainCell(column, row, kLowerHalf, kLoresColours[blocks[column] >> 4],
                         kLoresColours[blocks[column] & 0x0F]);
}

// Two dots side by side are white. Every other dot lit is a solid colour, since a television cannot resolve the gaps.
void drawHiresLine(Canvas& canvas, int y, Row bytes) {
  constexpr int kMargin = 2;
  std::array<bool, kWidth + 2 * kMargin> dots{};
  bool* lit = &dots[kMargin];
  for (int x = 0; x < kWidth; ++x)
    lit[x] = (bytes[x / kLayout.cellWidth] >> x % kLayout.cellWidth & 1) != 0;

  host::Colour* pixels = canvas.at(0, y);
  for (int x = 0; x < kWidth; ++x) {
    if (lit[x])
      pixels[x] = lit[x - 1] || lit[x + 1] ? kWhite : hueAt(bytes, x);
    else if (!lit[x - 1] || !lit[x + 1] || (lit[x - 2] && lit[x + 2]))
      pixels[x] = kBlack;
    else
      pixels[x] = hueAt(bytes, lit[x - 2] ? x + 1 : x - 1);
  }
}

}  // namespace typein::video::apple
