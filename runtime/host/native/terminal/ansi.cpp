#include "runtime/host/native/terminal/ansi.h"

#include "runtime/charset/unicode.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace typein::host {
namespace {

constexpr std::string_view kResetColours = "\x1b[m";
constexpr std::string_view kClearScreen = "\x1b[2J";
constexpr int kForeground = 38;
constexpr int kBackground = 48;

int square(int value) {
  return value * value;
}

// xterm's 256 colours: 16 that the user chooses, a cube of 6 by 6 by 6, and 24 greys.
int nearestIndex(int red, int green, int blue) {
  constexpr int kFirstOfCube = 16;
  constexpr int kFirstGrey = 232;
  const auto stepOf = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
  const auto cubeError = [&](int value) { return square(value - (stepOf(value) == 0 ? 0 : 55 + 40 * stepOf(value))); };
  const int greyStep = std::clamp(((red + green + blue) / 3 - 3) / 10, 0, 23);
  const int grey = 8 + 10 * greyStep;
  if (square(red - grey) + square(green - grey) + square(blue - grey) <
      cubeError(red) + cubeError(green) + cubeError(blue))
    return kFirstGrey + greyStep;
  return kFirstOfCube + 36 * stepOf(red) + 6 * stepOf(green) + stepOf(blue);
}

struct Pen {
  Palette palette;
  std::string text;
  Colour foreground = kDefaultColour;
  Colour background = kDefaultColour;

  void choose(int layer, Colour& current, Colour colour) {
    if (current == colour) return;
    current = colour;
    const int red = colour >> 16 & 0xFF;
    const int green = colour >> 8 & 0xFF;
    const int blue = colour & 0xFF;
    char sequence[32];
    if (colour == kDefaultColour)
      std::snprintf(sequence, sizeof sequence, "\x1b[%dm", layer + 1);
    else if (palette == Palette::TrueColour)
      std::snprintf(sequence, sizeof sequence, "\x1b[%d;2;%d;%d;%dm", layer, red, green, blue);
    else
      std::snprintf(sequence, sizeof sequence, "\x1b[%d;5;%dm", layer, nearestIndex(red, green, blue));
    text += sequence;
  }

  void put(const Cell& cell) {
    // A disk's name may hold anything, and must not be able to command the terminal.
    const bool isControl = cell.character < U' ' || (cell.character > U'~' && cell.character < 0xA0);
    if (cell.character != U' ') choose(kForeground, foreground, cell.foreground);
    choose(kBackground, background, cell.background);
    charset::appendUtf8(text, isControl ? U'?' : cell.character);
  }

  void lift() {
    if (foreground != kDefaultColour || background != kDefaultColour) text += kResetColours;
    foreground = background = kDefaultColour;
  }
};

}  // namespace

std::string paintChanges(const Grid& before, const Grid& after, Palette palette) {
  const bool sameSize = before.columns == after.columns && before.rows == after.rows;
  Pen pen{palette, sameSize ? "" : std::string(kResetColours) + std::string(kClearScreen)};
  int cursor = -1;
  for (int index = 0; index < after.columns * after.rows; ++index) {
    if (after.cells[index] == (sameSize ? before.cells[index] : kEmptyCell)) continue;
    const int column = index % after.columns;
    if (index != cursor || column == 0)
      pen.text += "\x1b[" + std::to_string(index / after.columns + 1) + ";" + std::to_string(column + 1) + "H";
    pen.put(after.cells[index]);
    cursor = index + 1;
  }
  pen.lift();
  return pen.text;
}

std::string paintLines(const Grid& grid, Palette palette) {
  Pen pen{palette};
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column)
      pen.put(grid.cells[row * grid.columns + column]);
    pen.lift();
    pen.text += '\n';
  }
  return pen.text;
}

}  // namespace typein::host
