#include "runtime/machine/c64/media.h"

#include "runtime/machine/c64/hardware/board.h"

namespace typein::c64::media {

void beforeVicWrite(int /*index*/, std::uint8_t /*value*/) {}

void beforeSidWrite(int /*index*/, std::uint8_t /*value*/) {}

std::uint8_t takeCollisions(int /*vicRegister*/) {
  return 0;
}

std::uint8_t readVoice3(int /*sidRegister*/) {
  return board.nextNoise();
}

std::uint8_t characterRom(int /*offset*/) {
  return 0;
}

host::Colour colour(int index) {
  static constexpr host::Colour kPalette[] = {0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D,
                                              0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A,
                                              0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2};
  return kPalette[index & 0x0F];
}

bool showsGraphics() {
  return false;
}

void drawPicture(host::Picture& /*picture*/) {}

void renderSound(std::uint64_t /*cycles*/, std::vector<std::int16_t>& /*samples*/) {}

}  // namespace typein::c64::media
