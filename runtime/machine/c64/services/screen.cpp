// The screen editor, for machine code and SYS. The registers that one SYS leaves are the next one's, so they matter.
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/reset.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"

namespace typein::c64::services {
namespace {

using editor::kColumns;

// The search for the end of the cursor's line stops at the next line's link.
void leaveAsPlaced() {
  processor.x = ram::row + 1 + ram::lastColumn / kColumns - (editor::startsLine(ram::row) ? 0 : 1);
  processor.y = tp_memory[static_cast<std::uint8_t>(kRowLinks + processor.x)];
  loadRegister(processor.a, tp_memory[kColourPointer + 1]);
  if (ram::lastColumn >= kColumns) setCarry(false);
}

void leaveAsCleared() {
  processor.a = editor::kBlank;
  loadRegister(processor.y, 0xFF);
}

}  // namespace

void screenSize() {
  processor.x = kColumns;
  loadRegister(processor.y, editor::kRows);
}

void readCursor() {
  processor.x = ram::row;
  loadRegister(processor.y, ram::column);
}

void plot() {
  if (carry())
    readCursor();
  else
    moveCursor();
}

void moveCursor() {
  ram::row = processor.x;
  ram::column = processor.y;
  placeAndReadCursor();
}

void placeAndReadCursor() {
  placeCursor();
  readCursor();
}

void placeCursor() {
  editor::placeCursor();
  leaveAsPlaced();
}

void home() {
  editor::home();
  leaveAsPlaced();
}

void clearScreen() {
  editor::clearScreen();
  leaveAsPlaced();
  setCarry(true);
}

void resetVideoAndHome() {
  kernal::initialiseVideo();
  home();
}

void chooseColour() {
  loadRegister(processor.x, editor::chooseColour(processor.a) ? ram::colour : 0xFF);
}

void scrollUp() {
  editor::scrollUp();
  processor.x = ram::row;
  setCarry(true);
}

void insertRow() {
  editor::insertRowAfter(ram::row);
}

void insertNamedRow() {
  editor::insertRow(ram::insertedRow);
}

void copyRow() {
  editor::copyRow(((processor.a & 3) | ram::screenPage) << 8 | tp_memory[kTransferPlace], wordAt(kLinePointer));
  loadRegister(processor.y, 0xFF);
}

void pointAtRow() {
  editor::pointAtRow(processor.x);
  loadRegister(processor.a, tp_memory[kLinePointer + 1]);
}

void clearRow() {
  editor::clearRow(processor.x);
  leaveAsCleared();
}

void clearStartOfRow() {
  editor::pointAtRow(processor.x);
  editor::pointAtColours();
  for (int column = processor.y; column >= 0; --column)
    editor::setCell(column, editor::kBlank, ram::colour);
  leaveAsCleared();
}

void showAtCursor() {
  editor::pointAtColours();
  storeAtCursor();
}

void showCodeInY() {
  processor.a = processor.y;
  showAtCursor();
}

void colourColumn() {
  loadRegister(processor.a, ram::colour);
  microsoft::poke(wordAt(kColourPointer) + processor.y, processor.a);
}

void noteQuote() {
  if (processor.a == '"') ram::quoteMode ^= 1;
}

void finishPrinting() {
  processor.y = processor.pop();
  processor.x = processor.pop();
  succeedWith(processor.pop());
  processor.setFlag(cpu::Mos6502::kInterruptDisable, false);
}

void storeAtCursor() {
  editor::setCell(ram::column, processor.a, processor.x);
  processor.y = ram::column;
  loadRegister(processor.a, processor.x);
}

}  // namespace typein::c64::services
