#include "runtime/machine/apple2/services/monitor_commands.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/addresses.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/services/services.h"

#include <string_view>
#include <utility>

namespace typein::apple2::monitor {

using microsoft::peek;
using microsoft::poke;

namespace {

constexpr int kCyclesPerMovedByte = 57;
constexpr Address kAfterGo = 0xFF85;  // What G pushes, so that an RTS goes on with the line.

void step(Address pointer) {
  setWord(pointer, wordAt(pointer) + 1);
}

void dumpRange(bool withAddress) {
  do {
    if (std::exchange(withAddress, false) || wordAt(kRangeStart) % 8 == 0) printRangeStart();
    output(kBlank);
    outputHex(peek(wordAt(kRangeStart)));
  } while (nextInRange() && !run.interrupted());
}

// Each command is a number, which may be missing, and then a character.
class CommandReader {
public:
  void performAll();

private:
  bool readNumber();
  void finishMode(bool hasNumber);
  bool perform(char command, bool hasNumber);

  char next() const { return static_cast<char>(ram(kLineBuffer + index) ^ kHighBit); }

  std::uint8_t index = 0;
  char mode = 0;  // The ':' or '.' that waits for its number.
};

bool CommandReader::readNumber() {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const std::uint8_t start = index;
  setWord(kRangeEnd, 0);
  for (; kDigits.find(next()) != std::string_view::npos && index != UINT8_MAX; ++index)
    setWord(kRangeEnd, wordAt(kRangeEnd) << 4 | static_cast<int>(kDigits.find(next())));
  if (index != start && mode == 0) {
    setWord(kRangeStart, wordAt(kRangeEnd));
    setWord(kStorePlace, wordAt(kRangeEnd));
  }
  return index != start;
}

void CommandReader::finishMode(bool hasNumber) {
  if (!hasNumber) return;
  if (mode != ':') return dumpRange(std::exchange(mode, 0) == 0 || wordAt(kRangeStart) == wordAt(kStorePlace));
  poke(wordAt(kStorePlace), ram(kRangeEnd));
  step(kStorePlace);
}

// False when the line has been left, for good or for the program's code.
bool CommandReader::perform(char command, bool hasNumber) {
  if (command == ' ' || command == '\r') {
    finishMode(hasNumber);
    return command == ' ';
  }
  mode = 0;
  switch (command) {
  case ':':
  case '.':
    mode = command;
    return true;
  case '<':
    setWord(kDestination, wordAt(kRangeEnd));
    return true;
  case 'M':
    moveRange();
    return true;
  case 'V':
    verifyRange();
    return true;
  case 'N':
  case 'I':
    ram(kVideoMask) = command == 'N' ? 0xFF : 0x3F;
    return true;
  case 'G':
    if (hasNumber) setWord(kProgramCounter, wordAt(kRangeStart));
    return false;
  default:
    return false;
  }
}

void CommandReader::performAll() {
  index = ram(kMonitorLineIndex);
  microsoft::processor.y = 0;
  char command = 0;
  for (bool goesOn = true; goesOn && !run.interrupted();) {
    const bool hasNumber = readNumber();
    command = next();
    goesOn = ++index != 0 && perform(command, hasNumber);
  }
  if (run.interrupted()) return;
  if (command != 'G')
    return run.refuse("the monitor's prompt is not provided, and its command line did not go back to BASIC");
  ram(kMonitorLineIndex) = index;
  microsoft::processor.jsr(wordAt(kProgramCounter), kAfterGo);
  restoreRegisters();
  microsoft::continueAt(wordAt(kProgramCounter));
}

}  // namespace

void performCommandLine() {
  microsoft::exposeVariables();
  CommandReader().performAll();
}

bool nextInRange() {
  const bool hasMore = wordAt(kRangeStart) < wordAt(kRangeEnd);
  step(kRangeStart);
  return hasMore;
}

bool nextInBothRanges() {
  step(kDestination);
  return nextInRange();
}

void moveRange() {
  const std::uint8_t offset = microsoft::processor.y;
  do {
    poke(wordAt(kDestination) + offset, peek(wordAt(kRangeStart) + offset));
    spend(kCyclesPerMovedByte);
  } while (nextInBothRanges() && !run.interrupted());
}

void verifyRange() {
  const std::uint8_t& offset = microsoft::processor.y;
  do {
    if (peek(wordAt(kRangeStart) + offset) == peek(wordAt(kDestination) + offset)) continue;
    printRangeStart();
    outputHex(peek(wordAt(kRangeStart)));
    outputText(" (");
    outputHex(peek(wordAt(kDestination)));
    outputText(")");
  } while (nextInBothRanges() && !run.interrupted());
}

void printRangeStart() {
  output(kReturn);
  outputHex(ram(kRangeStart + 1));
  outputHex(ram(kRangeStart));
  outputText("-");
  microsoft::processor.y = 0;
}

}  // namespace typein::apple2::monitor
