#include "runtime/host/native/terminal/mosaic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace typein::host {
namespace {

constexpr int kMostDots = 6;
using Rgb = std::array<int, 3>;

Rgb channelsOf(Colour colour) {
  return {static_cast<int>(colour >> 16 & 0xFF), static_cast<int>(colour >> 8 & 0xFF), static_cast<int>(colour & 0xFF)};
}

// Mixes as light does, by squares, so that a thin bright line is not lost in the black around it.
class Mixture {
public:
  void add(Colour colour) {
    const Rgb channels = channelsOf(colour);
    for (int channel = 0; channel < 3; ++channel)
      squares[channel] += channels[channel] * channels[channel];
    ++count;
  }

  Colour colour() const {
    Colour mixed = 0;
    for (const int sum : squares)
      mixed = mixed << 8 | static_cast<Colour>(std::sqrt(sum / std::max(count, 1)));
    return mixed;
  }

private:
  Rgb squares{};
  int count = 0;
};

// The colour of one dot, when the picture within its border is cut into `across` by `down`.
Colour sample(const Picture& picture, int x, int y, int across, int down) {
  const int width = picture.width - 2 * picture.borderWidth;
  const int height = picture.height - 2 * picture.borderHeight;
  const int left = x * width / across;
  const int top = y * height / down;
  const int right = std::max((x + 1) * width / across, left + 1);
  const int bottom = std::max((y + 1) * height / down, top + 1);
  Mixture mixture;
  for (int row = top; row < bottom; ++row)
    for (int column = left; column < right; ++column)
      mixture.add(picture.pixels[(picture.borderHeight + row) * picture.width + picture.borderWidth + column]);
  return mixture.colour();
}

// Bit 0 is the top left dot, and the bits go on row by row.
char32_t blockCharacter(unsigned dots, Blocks blocks) {
  if (blocks == Blocks::Halves) return U" ▀▄█"[dots];
  if (blocks == Blocks::Quadrants) return U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[dots];
  // Unicode's sextants count up in binary, but leave out the patterns that it had already.
  constexpr unsigned kLeftHalf = 0b010101;
  constexpr unsigned kRightHalf = 0b101010;
  constexpr char32_t kFirstSextant = 0x1FB00;
  if (dots == 0) return U' ';
  if (dots == kLeftHalf) return U'▌';
  if (dots == kRightHalf) return U'▐';
  return kFirstSextant + dots - 1 - (dots > kLeftHalf) - (dots > kRightHalf);
}

// A cell has two colours. The dots are divided at the middle of the channel in which they differ most.
Cell cellOfDots(std::span<const Colour> dots, Blocks blocks) {
  int widest = 0;
  int widestRange = 0;
  int middle = 0;
  for (int channel = 0; channel < 3; ++channel) {
    int low = UINT8_MAX;
    int high = 0;
    for (const Colour dot : dots) {
      low = std::min(low, channelsOf(dot)[channel]);
      high = std::max(high, channelsOf(dot)[channel]);
    }
    if (high - low <= widestRange) continue;
    widest = channel;
    widestRange = high - low;
    middle = (low + high) / 2;
  }
  if (widestRange == 0) return {U' ', dots.front(), dots.front()};

  Mixture foreground;
  Mixture background;
  unsigned pattern = 0;
  for (std::size_t dot = 0; dot < dots.size(); ++dot) {
    const bool isSet = channelsOf(dots[dot])[widest] > middle;
    pattern |= static_cast<unsigned>(isSet) << dot;
    (isSet ? foreground : background).add(dots[dot]);
  }
  return {blockCharacter(pattern, blocks), foreground.colour(), background.colour()};
}

void drawPixels(Grid& grid, Area area, const Picture& picture, Blocks blocks) {
  const int across = blocks == Blocks::Halves ? 1 : 2;
  const int down = blocks == Blocks::Sextants ? 3 : 2;
  std::array<Colour, kMostDots> dots{};
  for (int row = 0; row < area.rows; ++row) {
    for (int column = 0; column < area.columns; ++column) {
      for (int dot = 0; dot < across * down; ++dot)
        dots[dot] = sample(picture, column * across + dot % across, row * down + dot / across, area.columns * across,
                           area.rows * down);
      grid.put(area.left + column, area.top + row, cellOfDots(std::span(dots).first(across * down), blocks));
    }
  }
}

// A font's triangles do not fill their cells, and in reverse video leave bright bars above and below. The opposite
// triangle in the other colours is the same shape without them.
Cell withDarkerBackground(Cell cell) {
  constexpr std::u32string_view kTriangles = U"◢◣◤◥";
  const auto brightness = [](Colour colour) {
    const Rgb channels = channelsOf(colour);
    return channels[0] + channels[1] + channels[2];
  };
  const std::size_t corner = kTriangles.find(cell.character);
  if (corner == std::u32string_view::npos || brightness(cell.background) <= brightness(cell.foreground)) return cell;
  return {kTriangles[(corner + 2) % kTriangles.size()], cell.background, cell.foreground};
}

// One row of the machine's text, over the pixels that have been drawn for it.
class TextRow {
public:
  TextRow(Grid& target, Area area, const Frame& shown, int row)
      : grid(target), frame(shown), columns(shown.text.columns), first(row * columns), scale(area.columns / columns),
        left(area.left), top(area.top + row * area.rows / shown.text.rows),
        height(area.top + (row + 1) * area.rows / shown.text.rows - top) {}

  void draw() {
    for (int column = 0; column < columns;) {
      const int end = endOfPhrase(column);
      if (end > column)
        drawPhrase(column, end);
      else if (isText(column) || (scale == 1 && isPlain(column)))
        drawPhrase(column, column + 1);
      column = std::max(end, column + 1);
    }
  }

private:
  Cell cell(int column) const { return cellWithCursor(frame.text, first + column); }
  bool isPlain(int column) const {
    const std::vector<bool>& plain = frame.picture.plainCells;
    return column < columns && first + column < static_cast<int>(plain.size()) && plain[first + column];
  }
  bool isBlank(int column) const { return isPlain(column) && cell(column).character == U' '; }
  bool isText(int column) const {
    if (!isPlain(column)) return false;
    return frame.text.cursor == first + column || (cell(column).character > U' ' && cell(column).character <= U'~');
  }
  bool isLetterOrDigit(int column) const {
    const char32_t character = cell(column).character;
    return (character >= U'0' && character <= U'9') || ((character | 0x20) >= U'a' && (character | 0x20) <= U'z');
  }

  // Words are set close, to be read. A row of one character is a wall or a floor, and must keep its length.
  int endOfPhrase(int begin) const {
    int end = begin;
    bool hasWords = false;
    while (isText(end) || (end > begin && isBlank(end) && isText(end + 1))) {
      hasWords |= isLetterOrDigit(end) && cell(end).character != cell(begin).character;
      ++end;
    }
    return hasWords ? end : begin;
  }

  void drawPhrase(int begin, int end) {
    for (int column = begin; column < end; ++column) {
      const Colour paper = frame.text.cells[first + column].background;
      grid.fill({left + column * scale, top, scale, height}, {U' ', paper, paper});
    }
    const bool isCentred = begin > 1 && std::abs(begin + end - columns) <= 1;
    const int start = left + begin * scale + (isCentred ? (end - begin) * (scale - 1) / 2 : 0);
    for (int column = begin; column < end; ++column)
      grid.put(start + column - begin, top + std::max(height - 1, 0) / 2, cell(column));
  }

  Grid& grid;
  const Frame& frame;
  const int columns;
  const int first;
  const int scale;
  const int left;
  const int top;
  const int height;
};

}  // namespace

Cell cellWithCursor(const TextScreen& text, int index) {
  Cell cell = text.cells[index];
  if (text.cursor == index) std::swap(cell.foreground, cell.background);
  return withDarkerBackground(cell);
}

void drawMosaic(Grid& grid, Area area, const Frame& frame, Blocks blocks) {
  drawPixels(grid, area, frame.picture, blocks);
  for (int row = 0; row < frame.text.rows; ++row)
    TextRow(grid, area, frame, row).draw();
}

}  // namespace typein::host
