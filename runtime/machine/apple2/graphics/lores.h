// Lo-res graphics: each byte of the text page is two blocks, the upper one in its low half.
#pragma once

#include <cstdint>

namespace typein::apple2::lores {

void show();  // Cleared, with four rows of text.
void setColour(int colour);

void pointAtRow(int textRow);
void plot(std::uint8_t x, std::uint8_t y);
void plotInSameRow(std::uint8_t x);
int colourAt(std::uint8_t x, std::uint8_t y);

// Each ends at the coordinate in the zero page.
void horizontalLine(std::uint8_t left, std::uint8_t y);
void verticalLine(std::uint8_t x, std::uint8_t top);

void clear(std::uint8_t right, std::uint8_t bottom);  // Leaves the colour black.

}  // namespace typein::apple2::lores
