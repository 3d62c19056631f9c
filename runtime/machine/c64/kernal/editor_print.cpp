// What each PETSCII code does to the screen.
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/run/run.h"
#include "runtime/charset/petscii.h"
#include "runtime/machine/c64/display.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/variables.h"

#include <algorithm>

namespace typein::c64::editor {
namespace {

using basic::run;

constexpr int kLastColumnOfLongLine = 2 * kColumns - 1;

constexpr int kEntryCycles = 90;
constexpr int kCellCycles = 160;
constexpr int kControlCycles = 70;
constexpr int kColourSearchCycles = 160;
constexpr int kShiftedCellCycles = 40;

bool isAtRightEdge() {
  return ram::column == kColumns - 1 || ram::column == kLastColumnOfLongLine;
}

// Moves one cell on, and gives whether that is past the end of the line.
bool stepRight() {
  if (isAtRightEdge() && ram::row != kRows) ++ram::row;
  return ++ram::column > ram::lastColumn;
}

void wrapToNextLine() {
  --ram::row;
  nextLine();
  ram::column = 0;
}

void show(std::uint8_t screenCode) {
  if (ram::inserts != 0) --ram::inserts;
  setCellAtCursor(screenCode, ram::colour);
  advance();
  run.cycles += kCellCycles;
}

void cursorLeft() {
  if (ram::column != 0) {
    if (ram::column == kColumns) --ram::row;
    --ram::column;
  } else if (ram::row != 0) {
    --ram::row;
    placeCursor();
    ram::column = ram::lastColumn;
  }
}

void cursorDown() {
  const std::uint8_t below = ram::column + kColumns;
  if (below <= ram::lastColumn) {
    ram::column = below;
    ++ram::row;
    return;
  }
  ram::column = below % kColumns;
  nextLine();
}

void cursorUp() {
  if (ram::row == 0) return;
  --ram::row;
  if (ram::column >= kColumns)
    ram::column -= kColumns;
  else
    placeCursor();
}

void moveCell(std::uint8_t from, std::uint8_t to) {
  setCell(to, cellAt(from), colourAt(from));
  run.cycles += kShiftedCellCycles;
}

void deleteCell() {
  if (ram::column == 0 && ram::row == 0) return;
  cursorLeft();
  pointAtColours();
  for (std::uint8_t column = ram::column; column != ram::lastColumn; ++column)
    moveCell(column + 1, column);
  setCell(ram::lastColumn, kBlank, ram::colour);
}

void insertCell() {
  if (cellAt(ram::lastColumn) != kBlank || ram::column == ram::lastColumn) {
    if (ram::lastColumn == kLastColumnOfLongLine) return;
    insertRowAfter(ram::row);
  }
  pointAtColours();
  for (std::uint8_t column = ram::lastColumn; column != ram::column; --column)
    moveCell(column - 1, column);
  setCell(ram::column, kBlank, ram::colour);
  ++ram::inserts;
}

void newLine() {
  ram::inserts = 0;
  ram::reverse = 0;
  ram::quoteMode = 0;
  ram::column = 0;
  nextLine();
}

void setLowerCase(bool lower) {
  constexpr Address kPointers = kVicBase + Vic::kMemoryPointers;
  const std::uint8_t others = microsoft::peek(kPointers) & ~Vic::kLowerCase;
  microsoft::poke(kPointers, lower ? others | Vic::kLowerCase : others);
}

void changeMode(std::uint8_t character) {
  chooseColour(character);
  if (character == code::kLowerCase || character == code::kUpperCase) setLowerCase(character == code::kLowerCase);
  if (character == code::kLockCase) ram::caseLocked |= 0x80;
  if (character == code::kUnlockCase) ram::caseLocked &= 0x7F;
  run.cycles += kColourSearchCycles;
}

void obey(std::uint8_t character) {
  run.cycles += kControlCycles;
  switch (character) {
  case code::kReturn:
  case code::kShiftedReturn:
    return newLine();
  case code::kDelete:
    return deleteCell();
  case code::kInsert:
    return insertCell();
  case code::kHome:
    home();
    break;
  case code::kClear:
    return clearScreen();
  case code::kLeft:
    return cursorLeft();
  case code::kDown:
    return cursorDown();
  case code::kUp:
    return cursorUp();
  case code::kRight:
    if (stepRight()) wrapToNextLine();
    return;
  case code::kReverseOn:
    ram::reverse = character;
    break;
  case code::kReverseOff:
    ram::reverse = 0;
    break;
  }
  changeMode(character);
}

// Between quotes and in inserted gaps, control codes show as reversed characters. Each mode lets one editing key work.
bool isObeyed(std::uint8_t character) {
  if (!charset::isPetsciiControl(character)) return false;
  if (character == code::kReturn || character == code::kShiftedReturn) return true;
  return (ram::quoteMode == 0 || character == code::kDelete) && (ram::inserts == 0 || character == code::kInsert);
}

// Plain text has no cursor, but moving it right or down leaves the same gap as a space or a newline.
char32_t plainText(std::uint8_t character) {
  if (character == code::kReturn || character == code::kShiftedReturn || character == code::kDown) return U'\n';
  return character == code::kRight ? U' ' : charset::petsciiToUnicode(character, characterSet());
}

}  // namespace

bool printingIsEcho = false;

void print(std::uint8_t character) {
  if (const char32_t text = plainText(character); text != 0 && !printingIsEcho) run.host().printed(text);
  echo(character);
}

void echo(std::uint8_t character) {
  ram::lastCharacter = character;
  ram::readingScreen = 0;
  if (isObeyed(character)) {
    obey(character);
  } else {
    if (character == '"') ram::quoteMode ^= 1;
    show(charset::petsciiToScreen(character) | (ram::reverse != 0 ? kReversed : 0));
  }
  if (ram::inserts != 0) ram::quoteMode >>= 1;
  microsoft::processor.setFlag(cpu::Mos6502::kInterruptDisable, false);
  run.cycles += kEntryCycles;
}

bool chooseColour(std::uint8_t character) {
  const auto* colour = std::ranges::find(code::kColours, character);
  if (colour == std::end(code::kColours)) return false;
  ram::colour = colour - code::kColours;
  return true;
}

// Printing past the end of a short line makes it a long one.
void advance() {
  const std::uint8_t rowLeft = isAtRightEdge() ? ram::row : 0;
  if (!stepRight()) return;
  if (ram::lastColumn == kLastColumnOfLongLine) return wrapToNextLine();
  if (ram::typing != 0) return insertRowAfter(rowLeft);
  if (ram::row >= kRows) {
    scrollUp();
    --ram::row;
  }
  joinRow(ram::row);
}

void setCellAtCursor(std::uint8_t screenCode, std::uint8_t colour) {
  ram::blinkCountdown = 2;
  pointAtColours();
  setCell(ram::column, screenCode, colour);
}

}  // namespace typein::c64::editor
