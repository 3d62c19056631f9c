#include "runtime/host/native/terminal/grid.h"

#include "runtime/charset/unicode.h"
#include "runtime/host/native/terminal/mosaic.h"

#include <algorithm>

namespace typein::host {
namespace {

constexpr int kBorderColumns = 4;
constexpr int kBorderRows = 2;
constexpr Cell kStatusStyle = {U' ', 0xC0C0C0, 0x303030};
constexpr Cell kNewsStyle = {U' ', 0x000000, 0xFFD75F};

bool hasPicture(const Frame& frame) {
  return !frame.picture.pixels.empty();
}

// The number of rows down to the last that shows something.
int usedRows(const TextScreen& text) {
  if (text.cells.empty()) return 0;
  const Colour paper = text.cells.back().background;
  int used = static_cast<int>(text.cells.size());
  while (used > 0 && text.cells[used - 1].character == U' ' && text.cells[used - 1].background == paper)
    --used;
  return (used + text.columns - 1) / text.columns;
}

// A terminal's cells are twice as tall as wide, so a picture keeps its shape with two of them for a character.
Area measure(const Frame& frame, int columns, int rows) {
  const TextScreen& text = frame.text;
  if (!hasPicture(frame)) return {0, 0, text.columns, std::min(text.rows, rows)};
  const int scale = std::clamp(columns / text.columns, 1, std::max(2 * rows / text.rows, 2));
  return {0, 0, scale * text.columns, std::min(std::max(text.rows, text.rows * scale / 2), rows)};
}

// With too few rows, it shows the ones around the cursor, or else the last in use.
void drawText(Grid& grid, Area area, const TextScreen& text) {
  int first = std::max(usedRows(text) - area.rows, 0);
  if (text.cursor) {
    const int cursorRow = *text.cursor / text.columns;
    first = std::clamp(first, cursorRow - area.rows + 1, cursorRow);
  }
  for (int row = 0; row < area.rows; ++row)
    for (int column = 0; column < area.columns; ++column)
      grid.put(area.left + column, area.top + row, cellWithCursor(text, (first + row) * text.columns + column));
}

void drawScreen(Grid& grid, Area area, int borderColumns, int borderRows, const Frame& frame, Blocks blocks) {
  const Colour border = frame.text.border;
  grid.fill(
      {area.left - borderColumns, area.top - borderRows, area.columns + 2 * borderColumns, area.rows + 2 * borderRows},
      {U' ', border, border});
  if (hasPicture(frame))
    drawMosaic(grid, area, frame, blocks);
  else
    drawText(grid, area, frame.text);
}

void drawStatus(Grid& grid, std::string_view text, Cell style) {
  grid.fill({0, grid.rows - 1, grid.columns, 1}, style);
  grid.write(std::max((grid.columns - static_cast<int>(text.size())) / 2, 0), grid.rows - 1, text, style);
}

std::string describeSize(int columns, int rows) {
  return std::to_string(columns) + "x" + std::to_string(rows);
}

std::string describeNeed(const Grid& grid, const TextScreen& text) {
  return describeSize(grid.columns, grid.rows) + ", needs " + describeSize(text.columns, text.rows);
}

}  // namespace

void Grid::put(int column, int row, Cell cell) {
  if (column >= 0 && column < columns && row >= 0 && row < rows) cells[row * columns + column] = cell;
}

void Grid::fill(Area area, Cell cell) {
  for (int row = 0; row < area.rows; ++row)
    for (int column = 0; column < area.columns; ++column)
      put(area.left + column, area.top + row, cell);
}

void Grid::write(int column, int row, std::string_view text, Cell style) {
  while (!text.empty()) {
    style.character = charset::takeUtf8(text);
    put(column++, row, style);
  }
}

Grid layOutFrame(const Frame& frame, int columns, int rows, Blocks blocks) {
  Grid grid(columns, rows);
  const TextScreen& text = frame.text;
  if (text.cells.empty()) return grid;
  if (columns < text.columns || rows < 2) {
    grid.write(0, 0, "Terminal too small:");
    grid.write(0, 1, describeNeed(grid, text));
    grid.write(0, 2, "^Q quits");
    return grid;
  }

  // The status line gives way if that lets the whole screen fit.
  const int screenRows = rows == text.rows ? rows : rows - 1;
  Area area = measure(frame, columns, screenRows);
  area.left = (columns - area.columns) / 2;
  area.top = (screenRows - area.rows) / 2;
  drawScreen(grid, area, kBorderColumns, kBorderRows, frame, blocks);

  if (frame.statusIsNews)
    drawStatus(grid, frame.status, kNewsStyle);
  else if (rows < text.rows)
    drawStatus(grid, "Terminal too small: " + describeNeed(grid, text) + "  " + frame.status, kNewsStyle);
  else if (rows > text.rows)
    drawStatus(grid, frame.status, kStatusStyle);
  return grid;
}

Grid layOutLastFrame(const Frame& frame, int columns, int rows, Blocks blocks) {
  const TextScreen& text = frame.text;
  if (text.cells.empty()) return {};
  Area area = measure(frame, columns, std::max(rows - 1, text.rows));
  if (!hasPicture(frame)) area.rows = usedRows(text);
  if (area.rows == 0) return {};
  area.left = std::clamp((columns - area.columns) / 2, 0, kBorderColumns / 2);
  area.top = area.rows + 2 < rows ? 1 : 0;
  Grid grid(std::min(area.columns + 2 * area.left, columns), area.rows + 2 * area.top);
  drawScreen(grid, area, area.left, area.top, frame, blocks);
  return grid;
}

Grid layOutKeys(std::span<const KeyHelp>& keys, int columns, int rows) {
  Grid grid(columns, rows);
  std::size_t keyWidth = 0;
  for (const KeyHelp& key : keys)
    keyWidth = std::max(keyWidth, key.key.size());
  const int indent = static_cast<int>(keyWidth) + 3;
  const std::size_t room = std::max(columns - indent, 1);

  for (int row = 0; !keys.empty() && (row == 0 || row < rows - 2); keys = keys.subspan(1)) {
    grid.write(1, row, keys.front().key);
    for (std::string_view rest = keys.front().meaning; !rest.empty(); ++row) {
      const std::size_t length = rest.size() <= room ? rest.size() : std::min(rest.rfind(' ', room), room);
      grid.write(indent, row, rest.substr(0, length));
      rest.remove_prefix(length);
      if (rest.starts_with(' ')) rest.remove_prefix(1);
    }
  }
  drawStatus(grid, keys.empty() ? "Paused. Any key goes back." : "Paused. Any key shows more.", kNewsStyle);
  return grid;
}

}  // namespace typein::host
