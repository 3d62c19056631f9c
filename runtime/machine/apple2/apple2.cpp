#include "runtime/machine/apple2/apple2.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/interpreter/reader.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/machine/apple2/callers.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/drives.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/hardware/printer.h"
#include "runtime/machine/apple2/hardware/rom.h"
#include "runtime/machine/apple2/hardware/speaker.h"
#include "runtime/machine/apple2/hardware/switches.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/tabs.h"
#include "runtime/machine/apple2/power_on.h"
#include "runtime/machine/apple2/prodos/state.h"
#include "runtime/machine/apple2/services/services.h"
#include "runtime/machine/apple2/system.h"

namespace typein::apple2 {

using microsoft::processor;

namespace {

constexpr int kCyclesPerPrint = 48;

// A hook can look down the stack to tell text from SPC and TAB.
void printFrom(Address caller, std::uint8_t character) {
  if (run.interrupted()) return;
  const bool programHasHook = wordAt(kOutputHook) < dos::kFirstByte;
  if (programHasHook)
    processor.pushWord(caller);
  else
    callers::unpushed = caller;
  character |= kHighBit;
  monitor::output(character >= kBlank ? character | ram(kFlashMask) : character);
  callers::unpushed = callers::kNone;
  if (programHasHook && !run.interrupted()) processor.popWord();
  spend(kCyclesPerPrint + delayCycles(ram(kPrintDelay)));
}

bool breakIsPending() {
  return keyboard.latch() == control('C');
}

void requireFaithfulCopy() {
  if (const std::optional<Address> patch = firstPatchInCard())
    run.refuse("BASIC is to run from the language card, which is not a copy of the ROM at address " +
               std::to_string(*patch));
}

}  // namespace

void checkForBreak() {
  if (!breakIsPending()) return;
  monitor::readKey();
  microsoft::breakProgram();
}

void Apple2::powerOn(std::optional<std::uint32_t> seed) {
  microsoft::setPages(kDevices >> 8, kDevices >> 8, microsoft::page::kDevice);
  microsoft::setPages(slotRom(1) >> 8, 0xFF, microsoft::page::kRom);
  initialiseMemory();
  processor.setFlag(cpu::Mos6502::kInterruptDisable, true);  // RESET sets it, and nothing clears it.
  watchesKeywords = runsProDos;
  setWord(kKeyCounter, static_cast<int>(seed.value_or(run.host().entropy()) & 0xFFFF));
}

bool Apple2::mayBreak() {
  return breakIsPending() || banks.readsCard();
}

void Apple2::checkBreak() {
  checkForBreak();
  if (banks.readsCard()) requireFaithfulCopy();
}

std::uint64_t Apple2::advance() {
  if (!run.host().wantsSound()) speaker.sampler.pause();
  keyboard.lookForBreak();
  drives.timePasses();
  return UINT64_MAX;
}

void Apple2::shutDown() {
  printer.flush();
  drives.runEnds();
}

// The disk system has printed its own message. It gives the error to Applesoft, which takes it for a break, only while
// a program runs.
void Apple2::handleError(int code) {
  // TASC's compiled programs catch errors with a wedge, which they put in CHRGET in the course of their one CALL.
  microsoft::interpreter::extensions = microsoft::interpreter::findExtensions();
  const std::string_view text = system::takeErrorText(code);
  if (text.empty()) return Machine::handleError(code);
  if (!system::programIsRunning()) return microsoft::interpreter::halt(basic::Halt::Error, text);
  if (microsoft::errorsAreTrapped()) return Machine::handleError(code);
  const std::string message = std::string(text) + " IN " + std::to_string(wordAt(microsoft::layout.currentLine));
  microsoft::rememberPlace();
  microsoft::printText(microsoft::layout.breakMessage);
  microsoft::printInLine();
  microsoft::interpreter::halt(basic::Halt::Error, message);
}

std::uint8_t Apple2::readDevice(Address address) {
  return readAddress(address);
}

void Apple2::writeDevice(Address address, std::uint8_t value) {
  writeAddress(address, value);
}

std::span<const microsoft::Service> Apple2::services() const {
  return ownServices();
}

// Making the address a whole number leaves X pointing at the accumulator.
void Apple2::sys(Address address) {
  processor.x = microsoft::layout.accumulator;
  processor.setFlag(cpu::Mos6502::kCarry | cpu::Mos6502::kOverflow, false);
  Machine::sys(address);
}

void Apple2::breakInstruction(Address address) {
  if (address >= (runsProDos ? prodos::kFirstByte : dos::kFirstByte) && address < kDevices &&
      address >= wordAt(microsoft::layout.memoryTop))
    return run.refuse((runsProDos ? "the ProDOS routine at " : "the DOS routine at ") + std::to_string(address) +
                      " is not one that typein provides");
  if (wordAt(kBreakVector) == kMonitorBreak) return Machine::breakInstruction(address);
  saveRegisters();
  setWord(kProgramCounter, address + 2);
  microsoft::continueAt(wordAt(kBreakVector));
}

void Apple2::print(std::uint8_t character) {
  printFrom(callers::kStringPrinter, character);
}

void Apple2::printNewline() {
  printFrom(callers::kNewlinePrinter, kReturn);
}

void Apple2::printComma() {
  printSpaces(tabs::comma());
}

void Apple2::printTab(int column) {
  printSpaces(static_cast<std::uint8_t>(column - 1) - tabs::column());
}

void Apple2::printSpaces(int count) {
  for (int i = 0; i < count && !run.interrupted(); ++i)
    printFrom(callers::kSpacePrinter, kBlank);
}

int Apple2::cursorColumn() {
  return ram(kCursorColumn);
}

void Apple2::readLine() {
  monitor::readBasicLine(kHighBit);
}

std::uint8_t Apple2::readKey() {
  processor.x = 1;
  return monitor::readKey() & ~kHighBit;
}

}  // namespace typein::apple2
