// The picture and the sound, as a host sees them.
#include "runtime/machine/apple2/apple2.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/speaker.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/video/apple.h"

#include <algorithm>

namespace typein::apple2 {
namespace {

video::apple::Row rowAt(Address address) {
  return video::apple::Row(&ram(address), kColumns);
}

// The cursor is the character under it, flashing.
std::array<std::uint8_t, kColumns> withCursor(Address address) {
  std::array<std::uint8_t, kColumns> codes;
  std::ranges::copy(rowAt(address), codes.begin());
  const int column = window::cursorAddress() - address;
  if (keyboard.isWaiting() && column >= 0 && column < kColumns) codes[column] = (codes[column] & 0x3F) | 0x40;
  return codes;
}

void drawRow(video::Canvas& canvas, int row) {
  const Address address = display.textPage() + textRowOffset(row);
  if (display.showsText(row)) return video::apple::drawTextRow(canvas, row, withCursor(address), flashIsInverse());
  if (!display.hires) return video::apple::drawLoresRow(canvas, row, rowAt(address));
  for (int y = row * video::kGlyphSize; y < (row + 1) * video::kGlyphSize; ++y)
    video::apple::drawHiresLine(canvas, y, rowAt(display.hiresPage() + hiresRowOffset(y)));
}

}  // namespace

// Text cells can show lo-res.
bool Apple2::showsGraphics() const {
  return !display.text && display.hires;
}

void Apple2::drawPicture(host::Picture& picture) const {
  video::Canvas canvas(picture, video::apple::kLayout, video::kBlack);
  for (int row = 0; row < kRows; ++row)
    drawRow(canvas, row);
}

void Apple2::renderSound(std::uint64_t cycles, std::vector<std::int16_t>& samples) {
  speaker.sampler.take(cycles, samples);
}

}  // namespace typein::apple2
