// Hi-res graphics. Lines and shapes go on from a cursor that is a row's address, a byte in it and a bit of that byte.
#pragma once

#include "runtime/machine/apple2/addresses.h"

#include <array>

namespace typein::apple2::hires {

// Bit 7 chooses the pair of colours. The other bits are seven dots, the leftmost lowest, as in an even byte.
constexpr std::array<std::uint8_t, 8> kColourPatterns = {0x00, 0x2A, 0x55, 0x7F, 0x80, 0xAA, 0xD5, 0xFF};

enum class Direction : std::uint8_t { Up, Right, Down, Left };
enum class Ink : std::uint8_t { Colour, Invert };  // DRAW and XDRAW

void showFirstPage();   // HGR
void showSecondPage();  // HGR2
void show(std::uint8_t page);
void fill();  // The drawing page, in the colour that was last plotted.
void clear();

void moveTo(int x, std::uint8_t y);
void move(Direction direction);
void findCursor();  // Works its coordinates out, after a shape has moved it.
void plot();
void lineTo(int x, std::uint8_t y);

bool selectShape(std::uint8_t number);  // False if the table has too few.
void drawShape(std::uint8_t rotation, Ink ink);

}  // namespace typein::apple2::hires
