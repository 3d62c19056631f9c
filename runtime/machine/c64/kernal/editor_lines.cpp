// The editor's rows: which of them are linked into lines, and clearing and scrolling them.
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/display.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/variables.h"

#include <cstring>
#include <iterator>

namespace typein::c64::editor {
namespace {

using basic::run;
using microsoft::peek;
using microsoft::poke;

constexpr std::uint8_t kLineStart = 0x80;
constexpr int kLastRow = kRows - 1;

constexpr int kPlaceCursorCycles = 75;
constexpr int kClearRowCycles = 1495;
constexpr int kCopyRowCycles = 1250;

// A row that is POKEd out of range finds its link elsewhere in the zero page.
std::uint8_t& linkOf(std::uint8_t row) {
  return tp_memory[static_cast<std::uint8_t>(kRowLinks + row)];
}

void setStartsLine(std::uint8_t row, bool starts) {
  linkOf(row) = starts ? linkOf(row) | kLineStart : linkOf(row) & ~kLineStart;
}

// The ROM looks this up in a table, and programs do put the cursor a little below the screen.
std::uint8_t lowByteOf(std::uint8_t row) {
  constexpr std::uint8_t kPastTheTable[] = {9, 64, 44};
  const std::size_t beyond = row - kRows;
  return beyond < std::size(kPastTheTable) ? kPastTheTable[beyond] : row * kColumns;
}

Address addressOf(std::uint8_t row) {
  return ((linkOf(row) & 3) | ram::screenPage) << 8 | lowByteOf(row);
}

Address coloursOf(Address cells) {
  return kColourRam | (cells & 0x3FF);
}

// The bytes of a row, where they can be reached without going through the bus.
std::uint8_t* directRow(Address address) {
  const int last = address + kColumns - 1;
  if (address >= kColourRam && last < kCia1Base && board.chipsVisible) return &board.colours[address - kColourRam];
  const bool isRam =
      last < microsoft::kMemorySize && microsoft::isPlainRam(address >> 8) && microsoft::isPlainRam(last >> 8);
  return isRam ? &tp_memory[address] : nullptr;
}

void copyBytes(Address from, Address to) {
  const std::uint8_t* source = directRow(from);
  std::uint8_t* target = directRow(to);
  if (source && target) {
    std::memmove(target, source, kColumns);
    return;
  }
  for (int column = kColumns - 1; column >= 0; --column)
    poke(to + column, peek(from + column));
}

void scrollOneRow() {
  if (run.host().tracesScrolling()) run.host().scrolled(traceRow(ram::screenPage << 8));
  for (int row = 0; row < kLastRow; ++row)
    copyRow(addressOf(row + 1), addressOf(row));
  clearRow(kLastRow);
  for (int row = 0; row < kLastRow; ++row)
    setStartsLine(row, startsLine(row + 1));
  setStartsLine(kLastRow, true);
}

}  // namespace

bool startsLine(std::uint8_t row) {
  const bool isPort = &linkOf(row) == &tp_memory[kProcessorPort];
  return ((isPort ? peek(kProcessorPort) : linkOf(row)) & kLineStart) != 0;
}

void pointAtRow(std::uint8_t row) {
  setWord(kLinePointer, addressOf(row));
}

std::uint8_t pointAtLineOf(std::uint8_t row) {
  while (!startsLine(row))
    if (--row == 0) break;
  pointAtRow(row);
  return row;
}

void pointAtColours() {
  setWord(kColourPointer, coloursOf(wordAt(kLinePointer)));
}

void placeCursor() {
  constexpr int kOutOfRange = 0x80;
  std::uint8_t row = ram::row;
  while (!startsLine(row)) {
    ram::column += kColumns;
    if (--row >= kOutOfRange) break;
  }
  pointAtRow(row);
  pointAtColours();
  std::uint8_t lastColumn = kColumns - 1;
  for (++row; !startsLine(row);) {
    lastColumn += kColumns;
    if (++row >= kOutOfRange) break;
  }
  ram::lastColumn = lastColumn;
  run.cycles += kPlaceCursorCycles;
}

void home() {
  ram::column = 0;
  ram::row = 0;
  placeCursor();
}

void clearRow(std::uint8_t row) {
  pointAtRow(row);
  pointAtColours();
  std::uint8_t* cells = directRow(wordAt(kLinePointer));
  std::uint8_t* colours = directRow(wordAt(kColourPointer));
  if (cells && colours && board.chipsVisible) {
    std::memset(cells, kBlank, kColumns);
    std::memset(colours, ram::colour & 0x0F, kColumns);
  } else {
    for (int column = kColumns - 1; column >= 0; --column)
      setCell(column, kBlank, ram::colour);
  }
  run.cycles += kClearRowCycles;
}

void clearScreen() {
  for (int row = 0; row <= kRows; ++row)
    linkOf(row) = (ram::screenPage | kLineStart) + (row * kColumns >> 8);
  linkOf(kRows + 1) = 0xFF;
  for (int row = kLastRow; row >= 0; --row)
    clearRow(row);
  home();
}

void copyRow(Address from, Address to) {
  copyBytes(from, to);
  copyBytes(coloursOf(from), coloursOf(to));
  run.cycles += kCopyRowCycles;
}

// A whole line goes. The cursor's row moves up only for a second row, so that one past the bottom stays the next line.
void scrollUp() {
  do {
    scrollOneRow();
    --ram::row;
    --ram::inputRow;
    --ram::insertedRow;
  } while (!startsLine(0));
  ++ram::row;
  ++ram::insertedRow;
}

void nextLine() {
  ram::inputRow >>= 1;
  std::uint8_t row = ram::row;
  do {
    if (++row != kRows) continue;
    scrollUp();
    row = ram::row;
  } while (!startsLine(row));
  ram::row = row;
  placeCursor();
}

void joinRow(std::uint8_t row) {
  setStartsLine(row, false);
  setStartsLine(row + 1, true);
  ram::lastColumn += kColumns;
  pointAtLineOf(row);
}

void insertRowAfter(std::uint8_t row) {
  // The bound only matters when a program has cleared the whole zero page.
  for (int tries = 0; tries < 0x100 && !startsLine(++row); ++tries) {
  }
  ram::insertedRow = row;
  if (row > kLastRow) {
    scrollUp();
    --ram::row;
    return joinRow(ram::insertedRow - 1);
  }
  insertRow(row);
}

void insertRow(std::uint8_t row) {
  for (int moved = kLastRow; moved > row; --moved)
    copyRow(addressOf(moved - 1), addressOf(moved));
  clearRow(row);
  for (int moved = kLastRow; moved > row && moved > 1; --moved)
    setStartsLine(moved, startsLine(moved - 1));
  joinRow(row);
}

std::uint8_t cellAt(std::uint8_t column) {
  return peek(wordAt(kLinePointer) + column);
}

std::uint8_t colourAt(std::uint8_t column) {
  return peek(wordAt(kColourPointer) + column);
}

void setCell(std::uint8_t column, std::uint8_t screenCode, std::uint8_t colour) {
  poke(wordAt(kLinePointer) + column, screenCode);
  poke(wordAt(kColourPointer) + column, colour);
}

}  // namespace typein::c64::editor
