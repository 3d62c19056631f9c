// The Apple II's picture, a row of memory at a time. Which row is shown in which mode is the machine's business.
#pragma once

#include "runtime/charset/apple.h"
#include "runtime/video/canvas.h"

#include <span>

namespace typein::video::apple {

constexpr Geometry kGeometry{.columns = 40, .rows = 24, .cellWidth = 7, .borderWidth = 12, .borderHeight = 12};
constexpr Geometry kWideGeometry{.columns = 80, .rows = 24, .cellWidth = 7, .borderWidth = 24, .borderHeight = 12};

constexpr std::array<Colour, 16> kLoresColours{kBlack,   0xE31E60, 0x604EBD, 0xFF44FD, 0x00A360, 0x9C9C9C,
                                               0x14CFFD, 0xD0C3FF, 0x607203, 0xFF6A3C, 0x9C9C9C, 0xFFA0D0,
                                               0x14F53C, 0xD0DD8D, 0x72FFD0, kWhite};
constexpr Colour kViolet = kLoresColours[3];
constexpr Colour kBlue = kLoresColours[6];
constexpr Colour kOrange = kLoresColours[9];
constexpr Colour kGreen = kLoresColours[12];

using Row = std::span<const std::uint8_t>;  // 40 bytes, or 80 for the IIe's double graphics.

// `rom` is the user's own character ROM, of the II Plus or the IIe, or is empty.
void drawCharacter(Canvas& canvas, int column, int row, const charset::AppleGlyph& glyph, bool flashIsInverse,
                   std::span<const std::uint8_t> rom);
void drawLoresRow(Canvas& canvas, int row, Row blocks);
void drawHiresLine(Canvas& canvas, int y, Row bytes);
void doubleLines(Picture& picture);  // Gives a wide picture the shape of a narrow one.

std::uint8_t fromAuxiliaryBlocks(std::uint8_t blocks);  // In double lo-res, that side numbers its colours differently.

}  // namespace typein::video::apple
