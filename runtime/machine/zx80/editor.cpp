#include "runtime/machine/zx80/editor.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/interpreter.h"
#include "runtime/machine/zx80/keyboard.h"
#include "runtime/machine/zx80/listing.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/printer.h"
#include "runtime/machine/zx80/screen.h"

#include <optional>

namespace typein::zx80 {

using basic::run;

static constexpr int kDepthOfLineRoomTest = 4;
static constexpr int kRoomForRows = 26;  // An empty display file.

static Address findCursor() {
  memory.setWord(kCursor, memory.find(kCursorMark, memory.word(kELine)));
  return memory.word(kCursor);
}

static void moveCursor(Address cursor, Address to) {
  memory.setByte(cursor, memory[to]);
  memory.setByte(to, kCursorMark);
}

void edit(std::uint8_t key) {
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

void removeCursor() {
  memory.remove(findCursor(), 1);
}

void acceptLine() {
  memory.setReport(Report::Done);
  memory.setByte(kFlags, kRunning | kJumping);
}

bool setLine(std::span<const std::uint8_t> text) {
  const Address line = memory.word(kELine);
  if (line + text.size() + kRoomForRows >= memory.stackPointer) return false;
  for (std::size_t index = 0; index < text.size(); ++index)
    memory.setByte(line + index, text[index]);
  memory.setByte(line + text.size(), kNewline);
  memory.setWord(kDFile, line + text.size() + 1);
  Printer::clearScreen();
  return true;
}

void openLine() {
  static constexpr std::uint8_t kEmpty[] = {kCursorMark};
  if (!setLine(kEmpty)) return run.refuse("there is no room in memory for the editor");
  memory.setByte(kDfSz, 2);
  memory.setWord(kXPtr, 0);
  memory.setByte(kInputFlags, 0);
  listProgram();
  drawLine();
}

void enterCommand(std::span<const std::uint8_t> command) {
  openLine();
  for (const std::uint8_t key : command) {
    edit(key);
    drawLine();
  }
  removeCursor();
  acceptLine();
  Printer::clearScreen();
}

static bool openEntry(bool numeric) {
  static constexpr std::uint8_t kNumberEntry[] = {kCursorMark, kNewline};
  static constexpr std::uint8_t kStringEntry[] = {kQuote, kCursorMark, kQuote, kNewline};
  const auto entry = numeric ? std::span<const std::uint8_t>(kNumberEntry) : kStringEntry;
  memory.setBits(kInputFlags, kInInput, true);
  memory.setBits(kInputFlags, kNumericInput, numeric);
  const auto room = memory.reserve(entry.size(), kDepthOfLineRoomTest);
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
      removeCursor();
      acceptLine();
      return evaluateEntry();
    }
    if (key) edit(*key);
  }
  return 0;
}

}  // namespace typein::zx80
