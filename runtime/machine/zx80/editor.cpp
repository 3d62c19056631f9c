#include "runtime/machine/zx80/editor.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/entry.h"
#include "runtime/machine/zx80/keyboard.h"
#include "runtime/machine/zx80/lines.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/printer.h"
#include "runtime/machine/zx80/screen.h"

#include <algorithm>
#include <string>

namespace typein::zx80 {

using basic::run;

// Inverse K, L, S and >.
static constexpr std::uint8_t kKeywordCursor = 0xB0;
static constexpr std::uint8_t kLetterCursor = 0xB1;
static constexpr std::uint8_t kErrorMark = 0xB8;
static constexpr std::uint8_t kCurrentLineMark = 0x97;

static constexpr int kLineNumberWidth = 4;
static constexpr int kDepthOfRoomTest = 4;

static Address stackAt(int depth) {
  return memory.stackPointer - depth;
}

static bool endsText(std::uint8_t code) {
  return (code & (kInverse | kNotACell)) == kNotACell;
}

static bool printCode(Printer& printer, Address at) {
  const std::uint8_t code = memory[at];
  if (at == memory.word(kXPtr) && !printer.cell(kErrorMark, stackAt(4))) return false;
  if (code == kCursorMark) {
    const bool wantsKeyword = at == memory.word(kELine) && !memory.hasBits(kInputFlags, kInInput);
    return printer.cell(wantsKeyword ? kKeywordCursor : kLetterCursor, stackAt(4));
  }
  if (endsText(code)) return printer.character(code, stackAt(2));
  return (code & kNotACell) != 0 ? printer.token(code, stackAt(4)) : printer.character(code, stackAt(4));
}

// Leaves `at` after the newline.
static bool printText(Printer& printer, Address& at) {
  memory.setBits(kFlags, kNoLeadingSpace, true);
  while (printCode(printer, at))
    if (endsText(memory[at++])) return true;
  return false;
}

// Leaves `at` at the next line.
static bool listLine(Printer& printer, Address& at) {
  const std::uint16_t number = lineNumberAt(at);
  at += 2;
  for (auto width = std::to_string(number).size(); width < kLineNumberWidth; ++width)
    if (!printer.cell(kSpace, stackAt(10))) return false;
  return printer.number(number, stackAt(4)) &&
         printer.cell(number == memory.word(kEPpc) ? kCurrentLineMark : kSpace, stackAt(4)) && printText(printer, at);
}

// Fills the rows above the line that is being typed.
static void listProgram() {
  Printer printer = Printer::clearScreen();
  if (memory[kDfSz] >= kRows) return;
  printer.rowsLeft = kRows - memory[kDfSz];
  printer.isOutput = false;
  memory.setWord(kSTop, std::min(memory.word(kSTop), memory.word(kEPpc)));
  Address line = findLine(memory.word(kSTop));
  while (memory[line] < kEndOfLines && listLine(printer, line)) {
  }
  printer.padRows();
  memory.setWord(kDfEa, printer.position);
}

// A line that does not fit, in its rows or in memory, is given another row. The ROM does that as if a program were
// being edited, so even in INPUT a listing replaces what was printed.
static void drawLine() {
  for (;;) {
    Printer printer{memory.word(kDfEa), 1, memory[kDfSz], false};
    Address text = memory.word(kELine);
    if (printText(printer, text) || memory[kDfSz] >= kRows) return printer.padRows();
    memory.setByte(kDfSz, memory[kDfSz] + 1);
    listProgram();
  }
}

static Address findCursor() {
  memory.setWord(kCursor, memory.find(kCursorMark, memory.word(kELine)));
  return memory.word(kCursor);
}

static void moveCursor(Address cursor, Address to) {
  memory.setByte(cursor, memory[to]);
  memory.setByte(to, kCursorMark);
}

// The keys that move through a listing do nothing here.
static void edit(std::uint8_t key) {
  const Address cursor = findCursor();
  const bool atStart = cursor == memory.word(kELine);
  if (key == kLeftKey && !atStart) moveCursor(cursor, cursor - 1);
  if (key == kRightKey && memory[cursor + 1] != kNewline) moveCursor(cursor, cursor + 1);
  if (key == kRuboutKey && !atStart) memory.remove(cursor - 1, 1);
  const bool isCharacter = !endsText(key) && key != kCursorMark;
  // The ROM does not test for room, and would type over its own stack.
  if (!isCharacter || memory.word(kDfEnd) + 2 >= memory.stackPointer) return;
  memory.insert(cursor, 1);
  memory.setByte(cursor, key);
}

static void acceptLine() {
  memory.remove(findCursor(), 1);
  memory.setReport(Report::Done);
  memory.setByte(kFlags, kRunning | kJumping);
}

void enterCommand(std::span<const std::uint8_t> command) {
  const Address line = memory.word(kELine);
  memory.setByte(line, kCursorMark);
  memory.setByte(line + 1, kNewline);
  memory.setWord(kDFile, line + 2);
  memory.setByte(kDfSz, 2);
  memory.setWord(kXPtr, 0);
  memory.setByte(kInputFlags, 0);
  listProgram();
  drawLine();
  for (const std::uint8_t key : command) {
    edit(key);
    drawLine();
  }
  acceptLine();
  Printer::clearScreen();
}

static bool openEntry(bool numeric) {
  static constexpr std::uint8_t kNumberEntry[] = {kCursorMark, kNewline};
  static constexpr std::uint8_t kStringEntry[] = {kQuote, kCursorMark, kQuote, kNewline};
  const auto entry = numeric ? std::span<const std::uint8_t>(kNumberEntry) : kStringEntry;
  memory.setBits(kInputFlags, kInInput, true);
  memory.setBits(kInputFlags, kNumericInput, numeric);
  const auto room = memory.reserve(entry.size(), kDepthOfRoomTest);
  if (!room) return false;
  for (std::size_t index = 0; index < entry.size(); ++index)
    memory.setByte(*room + index, entry[index]);
  memory.setByte(kDfSz, memory[kRowsLeft] + 1);
  return true;
}

Word input(bool numeric) {
  if (static_cast<Word>(memory.word(kPpc)) < 0) {
    memory.raise(Report::InputAsCommand);
    return 0;
  }
  if (!openEntry(numeric)) return 0;
  screen.extent = Screen::Extent::WithEntry;
  while (!run.interrupted()) {
    const std::optional<Address> error = checkEntry(numeric);
    memory.setWord(kXPtr, error.value_or(0));
    drawLine();
    const std::optional<std::uint8_t> key = waitForKey();
    if (key == kNewline && !error) {
      screen.extent = Screen::Extent::Printed;
      acceptLine();
      return evaluateEntry();
    }
    if (key) edit(*key);
  }
  return 0;
}

}  // namespace typein::zx80
