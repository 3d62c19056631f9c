#include "runtime/machine/apple2/services/monitor_commands.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/addresses.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/services/disassembler.h"
#include "runtime/machine/apple2/services/registers.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace typein::apple2::monitor {

using entries::cpu;
using microsoft::continueAt;
using microsoft::peek;
using microsoft::poke;

namespace {

constexpr int kCyclesPerMovedByte = 57;
constexpr std::uint8_t kListedInstructions = 20;
constexpr Address kMode = 0x31;

constexpr Address kPromptAgain = 0xFF69;
constexpr Address kAfterCommand = 0xFF85;

// Each routine is a row of services.def.
struct Command {
  std::uint8_t character;
  Address routine;
};

constexpr Command kCommands[] = {{kBlank, 0xFE04},       {kReturn, 0xFEF6},      {high(':'), 0xFE18},
                                 {high('.'), 0xFE18},    {high('+'), 0xFE18},    {high('-'), 0xFE18},
                                 {high('<'), 0xFE20},    {high('M'), 0xFE2C},    {high('V'), 0xFE36},
                                 {high('L'), 0xFE5E},    {high('I'), 0xFE80},    {high('N'), 0xFE84},
                                 {high('G'), 0xFEB6},    {high('W'), 0xFECD},    {high('R'), 0xFEFD},
                                 {control('K'), 0xFE8D}, {control('P'), 0xFE97}, {control('B'), 0xFEB0},
                                 {control('C'), 0xFEB3}, {control('E'), 0xFEBF}, {control('Y'), 0xFECA}};

void step(Address pointer) {
  setWord(pointer, wordAt(pointer) + 1);
}

std::uint8_t lastCharacter() {
  return capital(ram(kLineBuffer - 1 + cpu.y));
}

void dump(bool withAddress) {
  do {
    if (std::exchange(withAddress, false) || wordAt(kRangeStart) % 8 == 0) printRangeStart();
    output(kBlank);
    outputHex(peek(wordAt(kRangeStart)));
  } while (nextInRange() && !run.interrupted());
}

// The IIe's S looks for the byte before the <, or for the word if it is over 255.
void search() {
  const bool isWord = ram(kDestination + 1) != 0;
  do {
    const Address place = wordAt(kRangeStart);
    if (peek(place) == ram(kDestination) && (!isWord || peek(place + 1) == ram(kDestination + 1))) printRangeStart();
  } while (nextInRange() && !run.interrupted());
}

}  // namespace

void enterWithBell() {
  cpu.setFlag(entries::Processor::kDecimal, false);
  output(kBell);
  readCommandLine();
}

void readCommandLine() {
  ram(kPrompt) = high('*');
  output(kReturn);
  readLine();
  if (!run.interrupted()) startCommandLine();
}

void startCommandLine() {
  microsoft::exposeVariables();
  forgetMode();
  nextCommand();
}

void resumeCommandLine() {
  cpu.y = ram(kMonitorLineIndex);
  nextCommand();
}

void nextCommand() {
  readNumber();
  ram(kMonitorLineIndex) = cpu.y;
  if (isIIe && lastCharacter() == high('!')) return run.refuse("typein does not have the monitor's mini-assembler");
  if (isIIe && lastCharacter() == high('S')) {
    forgetMode();
    search();
    return continueAt(kAfterCommand);
  }
  const Command* command = std::ranges::find(kCommands, lastCharacter(), &Command::character);
  if (command == std::end(kCommands)) return continueAt(kMonitorWithBell);
  cpu.pushWord(kAfterCommand - 1);
  cpu.a = ram(kMode);
  forgetMode();
  continueAt(command->routine);
}

// The character after the number is left in A, in the scrambled form that the ROM's table has.
void readNumber() {
  cpu.x = 0;
  setWord(kRangeEnd, 0);
  while (++cpu.y != 0) {
    const std::size_t digit = kHexDigits.find(static_cast<char>(lastCharacter() ^ kHighBit));
    if (isIIe && lastCharacter() == high('\'') && ram(kLineBuffer + cpu.y) != kReturn)
      setWord(kRangeEnd, wordAt(kRangeEnd) << 8 | ram(kLineBuffer + cpu.y++));
    else if (digit == std::string_view::npos)
      break;
    else
      setWord(kRangeEnd, wordAt(kRangeEnd) << 4 | static_cast<int>(digit));
    cpu.x = 1;
    if (ram(kMode) != 0) continue;
    setWord(kRangeStart, wordAt(kRangeEnd));
    setWord(kStorePlace, wordAt(kRangeEnd));
  }
  cpu.a = (lastCharacter() ^ high('0')) + 0x89;
}

void forgetMode() {
  cpu.y = ram(kMode) = 0;
}

void finishLine() {
  finishLastMode();
  cpu.popWord();
  continueAt(kPromptAgain);
}

// An empty line shows the next row of memory.
void finishLastMode() {
  if (--ram(kMonitorLineIndex) == 0)
    dumpRow();
  else
    finishMode();
}

void finishMode() {
  const std::uint8_t mode = cpu.a;
  if (--cpu.x != 0) {
    ram(kMode) = mode;
  } else if (mode == high(':')) {
    storeByte();
  } else if (mode == high('+') || mode == high('-')) {
    output(high('='));
    outputHex(ram(kRangeStart) + (mode == high('+') ? 1 : -1) * ram(kRangeEnd));
  } else {
    dumpRange();
  }
}

void storeByte() {
  ram(kMode) = cpu.a;
  poke(wordAt(kStorePlace), ram(kRangeEnd));
  step(kStorePlace);
}

void setMode() {
  cpu.y = ram(kMonitorLineIndex);
  ram(kMode) = lastCharacter();
}

// The second copy lies over the saved accumulator.
void setDestination() {
  setWord(kDestination, wordAt(kRangeEnd));
  setWord(kDestination + 2, wordAt(kRangeEnd));
}

void dumpRow() {
  setWord(kRangeEnd, wordAt(kRangeStart) | 7);
  dump(false);
}

void dumpRange() {
  dump(true);
}

void list() {
  takeProgramCounter();
  cpu.a = kListedInstructions;
  listInstructions();
}

void listInstructions() {
  std::uint8_t left = cpu.a;
  do {
    printInstruction();
    setWord(kProgramCounter, wordAt(kProgramCounter) + ram(kOperandLength) + 1);
  } while (--left != 0 && !run.interrupted());
  entries::give(0);
}

void takeProgramCounter() {
  if (cpu.x != 0) setWord(kProgramCounter, wordAt(kRangeStart));
}

// A colon then changes them.
void showRegisters() {
  setWord(kStorePlace, kSavedRegisters);
  Address saved = kSavedRegisters;
  for (const char* name : {" A=", " X=", " Y=", " P=", " S="}) {
    outputText(name);
    outputHex(ram(saved++));
  }
}

void showBreak() {
  printProgramCounter();
  showRegisters();
  continueAt(kMonitorWithBell);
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
  const std::uint8_t offset = cpu.y;
  do {
    poke(wordAt(kDestination) + offset, peek(wordAt(kRangeStart) + offset));
    spend(kCyclesPerMovedByte);
  } while (nextInBothRanges() && !run.interrupted());
}

void verifyRange() {
  const std::uint8_t& offset = cpu.y;  // Printing an address clears it, as in the ROM.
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
  cpu.y = ram(kRangeStart + 1);
  cpu.x = ram(kRangeStart);
  printAddressInYX();
}

void printAddressInYX() {
  const Address address = cpu.x | cpu.y << 8;
  output(kReturn);
  outputHex(address >> 8);
  outputHex(address);
  outputText("-");
  cpu.y = 0;
}

}  // namespace typein::apple2::monitor
