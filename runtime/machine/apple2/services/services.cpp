// Between the processor's registers and the routines. Results that programs rely on are left as the ROM leaves them.
#include "runtime/machine/apple2/services/services.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/machine/apple2/apple2.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/commands.h"
#include "runtime/machine/apple2/dos/entry_points.h"
#include "runtime/machine/apple2/firmware/firmware.h"
#include "runtime/machine/apple2/graphics/hires.h"
#include "runtime/machine/apple2/graphics/lores.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/hardware/printer.h"
#include "runtime/machine/apple2/hardware/switches.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/power_on.h"
#include "runtime/machine/apple2/prodos/entry_points.h"
#include "runtime/machine/apple2/services/disassembler.h"
#include "runtime/machine/apple2/services/graphics_entries.h"
#include "runtime/machine/apple2/services/monitor_commands.h"
#include "runtime/machine/apple2/system.h"
#include "typein/applesoft.h"

#include <algorithm>
#include <array>
#include <vector>

namespace typein::apple2 {

using namespace entries;
using entries::cpu;

namespace {

// The cursor and the window

template <void (*routine)()>
void moving() {
  routine();
  give(ram(kTextRow));
  setCarry(false);
}

template <void (*routine)()>
void clearing() {
  moving<routine>();
  cpu.y = ram(kWindowWidth);
}

template <void (*routine)()>
void clearingRows() {
  moving<routine>();
  cpu.y = 0;
}

// At the window's right edge it goes on to the next row.
void advance() {
  const std::uint8_t column = ram(kCursorColumn) + 1;
  if (column >= ram(kWindowWidth)) return moving<window::advance>();
  window::advance();
  cpu.a = column;
  cpu.setZeroAndNegative(column - ram(kWindowWidth));
  setCarry(false);
}

void up() {
  if (ram(kCursorRow) > ram(kWindowTop)) return moving<window::up>();
  cpu.a = ram(kWindowTop);
  cpu.setZeroAndNegative(cpu.a - ram(kCursorRow));
  setCarry(true);
}

void back() {
  cpu.setZeroAndNegative(--ram(kCursorColumn));
  if (!cpu.flag(Processor::kNegative)) return;
  ram(kCursorColumn) = ram(kWindowWidth) - 1;
  up();
}

void finishClearing() {
  if (cpu.flag(Processor::kCarry))
    window::pointAtCursorRow();
  else
    window::home();
}

void clearRow() {
  window::fillLineFrom(0, kBlank);
  window::pointAtCursorRow();
}

void goToRow() {
  window::goToRow(cpu.a);
}

void pointAtRow() {
  window::pointAtRow(cpu.a);
}

void stepUp() {
  window::goToRow(ram(kCursorRow) - 1);
}

void findTextRow() {
  setWord(kTextRow, kTextPage + textRowOffset(cpu.a));
}

void clearFromPlace() {
  window::clearFrom(cpu.y, cpu.a);
}

void finishFilling(std::uint8_t code) {
  cpu.a = code;
  cpu.y = ram(kWindowWidth);
  finishCounting();
}

void fillLine(std::uint8_t column, std::uint8_t code) {
  window::fillLineFrom(column, code);
  finishFilling(code);
}

void clearLine(std::uint8_t column) {
  window::clearLineFrom(column);
  finishFilling(kBlank);
}

void clearRestOfLine() {
  window::clearToEndOfLine();
  finishFilling(kBlank);
}

void initialiseScreen() {
  display.hires = false;
  moving<tp_apple_text>();
}

void showTitle() {
  constexpr Address kTitlePlace = kTextPage + 15;
  window::home();
  std::ranges::transform(std::string_view(isIIe ? "Apple //e" : "APPLE ]["), &ram(kTitlePlace), high);
}

void resetScreenAndHooks() {
  ram(kVideoMask) = kNormalVideo;
  initialiseScreen();
  monitor::selectOutput(0);
  monitor::selectInput(0);
}

void powerUp() {
  showTitle();
  system::boot();
}

void reset() {
  resetScreenAndHooks();
  keyboard.clearStrobe();
  monitor::output(kBell);
  if (!resetVectorIsApproved()) return powerUp();
  microsoft::continueAt(wordAt(kResetVector));
}

// Output

void print(std::uint8_t character) {
  cpu.a = character;
  microsoft::continueAt(wordAt(kOutputHook));
}

template <void (*routine)()>
void settingVideo() {
  routine();
  cpu.a = ram(kVideoMask);
  cpu.x = ram(kFlashMask);
  cpu.setZeroAndNegative(cpu.x);
}

void showCode() {
  monitor::pauseAndShow(cpu.a);
  cpu.setZeroAndNegative(cpu.y);
}

// The IIe's leaves A as it was.
void showInVideoMode() {
  monitor::screenOutput(cpu.a);
  if (!isIIe && cpu.a >= kBlank) cpu.a &= ram(kVideoMask);
  cpu.setZeroAndNegative(cpu.y);
}

void printHexPair(std::uint8_t first, std::uint8_t second) {
  monitor::outputHex(first);
  monitor::outputHex(second);
}

void printBlanks(std::uint8_t count) {
  monitor::outputBlanks(count);
  cpu.x = 0;
  finishCounting();
}

void clearAndEndLine() {
  window::clearToEndOfLine();
  print(kReturn);
}

void finishBell() {
  cpu.a = cpu.y = 0;
  finishCounting();
}

void beep(std::uint8_t clicks) {
  monitor::beep(clicks);
  finishBell();
}

void ringBell() {
  monitor::ringBell();
  finishBell();
}

void ringIfBell() {
  if (cpu.a == kBell) ringBell();
}

// Tunes are made with it, so the time is exact: the call and the service have been counted already.
void delay() {
  constexpr int kCyclesCounted = 26;
  spend(delayCycles(cpu.a) - kCyclesCounted);
  cpu.a = 0;
  finishCounting();
}

// Input

void readPaddle() {
  cpu.y = timePaddle(cpu.x);
  give(0);
}

void readPaddleAsFunction() {
  microsoft::services::accumulatorToByte();
  microsoft::giveNumber(tp_apple_pdl(cpu.x));
}

void takePendingKey() {
  cpu.a = microsoft::peek(kKeyboardData);
  keyboard.clearStrobe();
  cpu.setZeroAndNegative(cpu.a);
}

void uncoverAndTakeKey() {
  window::store(wordAt(kTextRow) + cpu.y, cpu.a);
  takePendingKey();
}

void readOnNewLine() {
  monitor::output(kReturn);
  monitor::readLine();
}

void cancelLine() {
  monitor::output(high('\\'));
  readOnNewLine();
}

void readAfterCharacter() {
  if (cpu.flag(Processor::kCarry)) monitor::output(kBell);
  ++cpu.x;
  monitor::readRestOfLine();
}

template <void (*routine)()>
void readingLine() {
  routine();
  cpu.y = ram(kWindowWidth);
  cpu.a = kReturn;
}

// The monitor's commands

template <void (*routine)()>
void settingCarry() {
  routine();
  setCarry(true);
}

void measureOpcode() {
  monitor::measureOpcode(cpu.a);
  cpu.y = 0;
}

void measureInstruction() {
  cpu.a = microsoft::peek(wordAt(kProgramCounter));
  measureOpcode();
}

void addToProgramCounter(int distance) {
  const Address next = wordAt(kProgramCounter) + distance;
  cpu.a = next & 0xFF;
  cpu.y = next >> 8;
}

void findNextInstruction() {
  addToProgramCounter(ram(kOperandLength) + 1);
}

void findBranchTarget() {
  addToProgramCounter(static_cast<std::int8_t>(cpu.a) + cpu.flag(Processor::kCarry));
}

void showRegistersOnNewLine() {
  monitor::output(kReturn);
  monitor::showRegisters();
}

void listOn() {
  cpu.x = 0;
  monitor::list();
}

void saveStackPointer() {
  ram(kSavedRegisters + 4) = cpu.x = cpu.s;
  cpu.setFlag(Processor::kDecimal, false);
}

void saveAllButA() {
  const std::uint8_t kept = ram(kSavedRegisters);
  saveRegisters();
  ram(kSavedRegisters) = kept;
}

template <Address address>
void jump() {
  microsoft::continueAt(address);
}

void resetToMonitor() {
  resetScreenAndHooks();
  monitor::enterWithBell();
}

void restoreAndJump() {
  restoreRegisters();
  microsoft::continueAt(wordAt(kProgramCounter));
}

void go() {
  monitor::takeProgramCounter();
  restoreAndJump();
}

// The IIe's own routines

template <void (*routine)()>
void onIIe() {
  if (isIIe) return routine();
  run.refuse("this routine in slot 3 is the IIe's; build with --model iie");
}

void readThroughFirmware() {
  cpu.a = firmware::input(cpu.a);
}

void printThroughFirmware() {
  firmware::output(cpu.a);
}

constexpr microsoft::Service kServices[] = {
#define SERVICE(address, name, description, ...) {address, __VA_ARGS__},
#include "runtime/machine/apple2/services.def"
#undef SERVICE
};

}  // namespace

std::span<const microsoft::Service> ownServices() {
  static std::vector<microsoft::Service> all;
  all.assign(std::begin(kServices), std::end(kServices));
  for (const std::span<const microsoft::Service> more : {dos::services(), dos::commandRoutines(), prodos::services()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

void saveRegisters() {
  const std::uint8_t flags = cpu.p | Processor::kBreak;
  std::ranges::copy(std::array{cpu.a, cpu.x, cpu.y, flags, cpu.s}, &ram(kSavedRegisters));
  cpu.setFlag(Processor::kDecimal, false);
}

void restoreRegisters() {
  cpu.a = ram(kSavedRegisters);
  cpu.x = ram(kSavedRegisters + 1);
  cpu.y = ram(kSavedRegisters + 2);
  cpu.p = (ram(kSavedRegisters + 3) & ~Processor::kBreak) | Processor::kAlwaysSet;
}

}  // namespace typein::apple2
