#include "runtime/machine/zx80/screen.h"

#include "runtime/basic/run/run.h"
#include "runtime/charset/zx80.h"
#include "runtime/machine/zx80/memory.h"

#include <algorithm>
#include <span>

namespace typein::zx80 {

Screen screen;

static constexpr std::uint8_t kPound = 12;

// Gives the address of the next row. One that is too long goes on below, as the hardware has it.
static Address copyRow(Address address, unsigned end, std::span<std::uint8_t> row) {
  for (std::uint8_t& cell : row) {
    if (address >= end || memory[address] == kNewline) break;
    const std::uint8_t code = memory[address++];
    cell = (code & kNotACell) != 0 ? kSpace : code;
  }
  return memory[address] == kNewline ? address + 1 : address;
}

static std::span<std::uint8_t> rowOf(std::span<std::uint8_t> cells, int row) {
  return cells.subspan(row * kColumns, kColumns);
}

// The ROM's 24 rows, moved as little as will bring the text into them, and with more added if that is not enough.
Cells Screen::usedPartOfFrame() const {
  const int first = std::min(firstUsedRow, std::max(kMarginScanLines / kScanLinesPerRow, endOfUsedRows - kRows));
  const int end = std::max(first + kRows, endOfUsedRows);
  return {lastFrame.begin() + first * kColumns, lastFrame.begin() + end * kColumns};
}

Cells Screen::cells() const {
  if (showsFrame && extent == Extent::Whole) return usedPartOfFrame();
  Cells cells(kColumns * kRows);
  const Address end = memory.word(extent == Extent::Printed ? kDfEa : kDfEnd);
  Address address = memory.word(kDFile) + 1;
  for (int row = 0; row < kRows; ++row)
    address = copyRow(address, end, rowOf(cells, row));
  std::ranges::transform(report, rowOf(cells, kRows - 1).begin(), [](char c) { return *charset::unicodeToZx80(c); });
  return cells;
}

std::vector<std::string> Screen::traceRows() const {
  static constexpr char kHexDigits[] = "0123456789abcdef";
  std::vector<std::string> rows(1);
  const unsigned end = memory.word(extent == Extent::Whole ? kDfEnd : kDfEa);
  for (unsigned address = memory.word(kDFile) + 1; address < end; ++address) {
    const std::uint8_t code = memory[address];
    if (code == kNewline)
      rows.emplace_back();
    else if (code <= kQuote || (code > kPound && code < kNotACell))
      rows.back() += static_cast<char>(charset::zx80Glyph(code).character);
    else
      rows.back() += {'{', kHexDigits[code >> 4], kHexDigits[code & 15], '}'};
  }
  return rows;
}

Address Screen::generateRows(Address address, int rows, int firstScanLines) {
  for (int index = 0; index < rows; ++index) {
    std::array<std::uint8_t, kColumns> text{};
    address = copyRow(address, 0x10000, text);
    const int row = (scanLine + kScanLinesPerRow / 2) / kScanLinesPerRow;
    const bool isBlank = std::ranges::all_of(text, [](std::uint8_t code) { return code == kSpace; });
    if (!isBlank && row < kFrameRows) {
      std::ranges::copy(text, rowOf(frame, row).begin());
      firstUsedRow = std::min(firstUsedRow, row);
      endOfUsedRows = std::max(endOfUsedRows, row + 1);
    }
    const int height = index == 0 ? firstScanLines : kScanLinesPerRow;
    scanLine = std::min(scanLine + height, 0xFFFF);
    basic::run.cycles += height * kCyclesPerScanLine;
  }
  return address;
}

void Screen::showDisplayFile() {
  beginFrame();
  generateRows(memory.word(kDFile), 1 + kRows, kMarginScanLines);
  beginFrame();
}

void Screen::beginFrame() {
  if (scanLine == 0) return;
  lastFrame = frame;
  showsFrame = true;
  frame = {};
  scanLine = 0;
}

void Screen::forgetFrames() {
  showsFrame = false;
  firstUsedRow = kFrameRows;
  endOfUsedRows = 0;
}

}  // namespace typein::zx80
