#include "runtime/machine/apple2/monitor/window.h"

#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/firmware/screen.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"

#include <cstring>

namespace typein::apple2::window {

namespace {

constexpr int kCyclesToPoint = 52;
constexpr int kCyclesPerClearedCell = 14;
constexpr int kCyclesPerMovedCell = 16;
constexpr int kCyclesPerRow = 32;

// A POKEd window can make a row too wide, or put it outside the text or across two pages of 256 bytes.
bool isSoundRow(Address start) {
  const int width = ram(kWindowWidth);
  return width > 0 && width <= kColumns && start / kTextPage == 1 && start >> 8 == (start + width - 1) >> 8;
}

void moveRow(Address from, Address to) {
  std::uint8_t column = ram(kWindowWidth) - 1;
  if (isSoundRow(from) && isSoundRow(to)) {
    std::memmove(&switchedRam(to), &switchedRam(from), ram(kWindowWidth));
  } else {
    do {
      store(to + column, switchedRam(from + column));
    } while (--column < 0x80);
  }
  run.cycles += kCyclesPerRow + kCyclesPerMovedCell * ram(kWindowWidth);
}

std::uint8_t blank() {
  return display.otherCharacters && ram(kVideoMask) < kHighBit ? ' ' : kBlank;
}

// If so, it is first given the monitor's cursor.
bool firmwareTakesOver() {
  if (firmware::isOn()) firmware::followMonitor();
  return firmware::isOn();
}

std::uint8_t& cellOn(Address page, int row, int column) {
  const Address start = page + textRowOffset(row);
  return display.eightyColumns ? wideCell(start, column) : ram(start + column);
}

}  // namespace

Address cursorAddress() {
  return wordAt(kTextRow) + ram(kCursorColumn);
}

void store(Address address, std::uint8_t code) {
  if (address / kTextPage == 1)
    switchedRam(address) = code;
  else
    microsoft::poke(address, code);
}

void pointAtRow(int row) {
  setWord(kTextRow, kTextPage + textRowOffset(row));
  ram(kTextRow) += ram(kWindowLeft) / (display.eightyColumns ? 2 : 1);
  run.cycles += kCyclesToPoint;
}

void pointAtCursorRow() {
  pointAtRow(ram(kCursorRow));
}

void goToRow(int row) {
  ram(kCursorRow) = row;
  pointAtCursorRow();
}

void put(std::uint8_t code) {
  store(cursorAddress(), code);
  advance();
}

void advance() {
  if (++ram(kCursorColumn) >= ram(kWindowWidth)) newLine();
}

void back() {
  if (--ram(kCursorColumn) < 0x80) return;
  ram(kCursorColumn) = ram(kWindowWidth) - 1;
  up();
}

void up() {
  if (ram(kCursorRow) > ram(kWindowTop)) goToRow(ram(kCursorRow) - 1);
}

void lineFeed() {
  const std::uint8_t below = ram(kCursorRow) + 1;
  if (below < ram(kWindowBottom))
    goToRow(below);
  else
    scroll();
}

void newLine() {
  ram(kCursorColumn) = 0;
  lineFeed();
}

void scroll() {
  if (firmwareTakesOver()) return firmware::scrollUp();
  traceScroll();
  pointAtRow(ram(kWindowTop));
  for (int row = ram(kWindowTop) + 1;; ++row) {
    setWord(kScrolledRow, wordAt(kTextRow));
    if (row >= ram(kWindowBottom)) break;
    pointAtRow(row);
    moveRow(wordAt(kTextRow), wordAt(kScrolledRow));
  }
  fillLineFrom(0, blank());
  pointAtCursorRow();
}

// At least one cell, even with the cursor outside the window.
void fillLineFrom(std::uint8_t column, std::uint8_t code) {
  do {
    store(wordAt(kTextRow) + column, code);
    run.cycles += kCyclesPerClearedCell;
  } while (++column < ram(kWindowWidth));
}

void clearLineFrom(std::uint8_t column) {
  if (firmwareTakesOver()) return firmware::clearLineFrom(column);
  fillLineFrom(column, blank());
}

void clearToEndOfLine() {
  if (firmwareTakesOver()) return firmware::clearLineFrom(ram(firmware::kColumn));
  fillLineFrom(ram(kCursorColumn), blank());
}

void clearFrom(std::uint8_t column, std::uint8_t row) {
  do {
    pointAtRow(row);
    fillLineFrom(column, blank());
    run.cycles += kCyclesPerRow;
    column = 0;
  } while (++row < ram(kWindowBottom));
  pointAtCursorRow();
}

void clearToEndOfWindow() {
  if (firmwareTakesOver()) return firmware::clearToEndOfWindow();
  clearFrom(ram(kCursorColumn), ram(kCursorRow));
}

void home() {
  if (firmwareTakesOver()) {
    firmware::home();
    return firmware::giveColumn();
  }
  ram(kCursorRow) = ram(kWindowTop);
  ram(kCursorColumn) = 0;
  clearToEndOfWindow();
}

void reset(int top) {
  ram(kWindowTop) = top;
  ram(kWindowLeft) = 0;
  ram(kWindowWidth) = firmwareTakesOver() ? display.columns() : kColumns;
  ram(kWindowBottom) = kRows;
  goToRow(kRows - 1);
}

void showText() {
  display.text = true;
  banks.remap();
  reset(0);
}

std::uint8_t shownCode(int row, int column) {
  return cellOn(display.textPage(), row, column);
}

bool showsCursor(int row, int column) {
  if (!keyboard.isWaiting()) return false;
  const std::uint8_t& cursor = firmware::isOn() ? firmware::cellAt(ram(firmware::kColumn)) : ram(cursorAddress());
  return &cursor == &cellOn(display.textPage(), row, column);
}

// The cursor is the character under it, flashing; or the firmware's, which is steady.
charset::AppleGlyph shownGlyph(int row, int column) {
  charset::AppleGlyph glyph = charset::appleGlyph(shownCode(row, column), display.otherCharacters);
  if (!showsCursor(row, column)) return glyph;
  glyph.flashing = !firmware::isOn();
  glyph.inverse = firmware::isOn() && !glyph.inverse;
  return glyph;
}

void traceScroll() {
  if (run.host().tracesScrolling()) run.host().scrolled(traceRow(ram(kWindowTop)));
}

std::string traceRow(int row) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (int column = 0; column < display.columns(); ++column) {
    const std::uint8_t code = cellOn(kTextPage, row, column);
    if (code >= kBlank && code <= high('~') && code != high('{'))
      text += static_cast<char>(code & ~kHighBit);
    else
      text += {'{', kDigits[code >> 4], kDigits[code & 0xF], '}'};
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

}  // namespace typein::apple2::window
