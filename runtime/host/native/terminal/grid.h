// Lays a frame out as the cells of a terminal of some size.
#pragma once

#include "runtime/host/portable/display.h"

namespace typein::host {

constexpr Colour kDefaultColour = 0x1000000;  // The terminal's own foreground or background.
constexpr Cell kEmptyCell = {U' ', kDefaultColour, kDefaultColour};

// The pixels that one character can show: 1 by 2, 2 by 2, or 2 by 3. Few fonts have sextants.
enum class Blocks : std::uint8_t { Halves, Quadrants, Sextants };

struct Area {
  int left = 0;
  int top = 0;
  int columns = 0;
  int rows = 0;
};

struct Grid {
  Grid() = default;
  Grid(int width, int height) : columns(width), rows(height), cells(width * height, kEmptyCell) {}

  void put(int column, int row, Cell cell);  // What is outside is dropped.
  void fill(Area area, Cell cell);
  void write(int column, int row, std::string_view text, Cell style = kEmptyCell);

  int columns = 0;
  int rows = 0;
  std::vector<Cell> cells;
};

Grid layOutFrame(const Frame& frame, int columns, int rows, Blocks blocks);

// The frame alone, without margins, status or the blank rows at its end: what stays in the terminal after the run.
Grid layOutLastFrame(const Frame& frame, int columns, int rows, Blocks blocks);

// Takes the keys that fit off the front of the list.
Grid layOutKeys(std::span<const KeyHelp>& keys, int columns, int rows);

}  // namespace typein::host
