// The clock, interrupts, and the ways of starting again.
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/rom.h"
#include "runtime/machine/c64/kernal/clock.h"
#include "runtime/machine/c64/kernal/jiffy.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/reset.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/kernal/vectors.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"

#include <algorithm>
#include <optional>

namespace typein::c64::services {
namespace {

using basic::run;
using cpu::Mos6502;
using microsoft::layout;

constexpr int kSaveRegistersCycles = 9;  // Beyond the cost of any service.

std::optional<Address> lastBreak;

}  // namespace

void chipBase() {
  giveAddressInXY(kCia1Base);
}

void copyVectors() {
  const Address table = addressInXY();
  setWord(kLoadAddress, table);
  for (int offset = 0; offset < kKernalVectorBytes; ++offset) {
    std::uint8_t& byte = tp_memory[kIrqVector.address + offset];
    if (!carry()) byte = microsoft::peek(table + offset);
    microsoft::poke(table + offset, byte);
  }
}

void setTime() {
  setClock(processor.y << 16 | processor.x << 8 | processor.a);
  processor.setFlag(Mos6502::kInterruptDisable, false);
}

void readTime() {
  const std::uint32_t jiffies = readClock();
  processor.a = jiffies;
  giveAddressInXY(jiffies >> 8);
  processor.setFlag(Mos6502::kInterruptDisable, false);
}

void waitMillisecond() {
  run.cycles += kCyclesPerSecond / 1000;
}

void enterIrq() {
  const Address frame = Mos6502::kStackPage + processor.s + 1;
  const bool isBreak = (tp_memory[frame] & Mos6502::kBreak) != 0;
  if (isBreak) lastBreak = wordAt(frame + 1) - 2;
  run.cycles += kSaveRegistersCycles;
  processor.push(processor.a);
  processor.push(processor.x);
  processor.push(processor.y);
  processor.x = processor.s;
  loadRegister(processor.a, isBreak ? Mos6502::kBreak : 0);
  microsoft::continueAt(isBreak ? kBreakVector.target() : kIrqVector.target());
}

void handleIrq() {
  updateClock();
  run.cycles += kClockCycles;
  handleIrqWithoutClock();
}

void handleIrqWithoutClock() {
  run.cycles += blinkAndScan();
  acknowledgeAndLeave();
}

void scanKeys() {
  run.cycles += scanKeyboard();
}

void handleIrqKeyboard() {
  scanKeys();
  acknowledgeAndLeave();
}

void acknowledgeAndLeave() {
  microsoft::peek(kCia1Base + Cia::kInterrupts);
  leaveInterrupt();
}

void leaveInterrupt() {
  processor.y = processor.pop();
  processor.x = processor.pop();
  processor.a = processor.pop();
  returnFromInterrupt();
}

void returnFromInterrupt() {
  processor.rti();
  microsoft::continueAt(processor.pc);
}

void enterNmi() {
  processor.setFlag(Mos6502::kInterruptDisable, true);
  microsoft::continueAt(kNmiVector.target());
}

void handleNmi() {
  microsoft::poke(kCia2Base + Cia::kInterrupts, 0x7F);
  microsoft::peek(kCia2Base + Cia::kInterrupts);
  returnFromInterrupt();
}

void clearSystemMemory() {
  std::fill(&tp_memory[kProcessorPort + 1], &tp_memory[Mos6502::kStackPage], 0);
  std::fill(&tp_memory[0x200], &tp_memory[0x400], 0);
  kernal::initialisePointers();
}

void setTopAndPages() {
  setWord(kMemoryTop, addressInXY());
  setStandardPages();
}

void setStandardPages() {
  tp_memory[kMemoryBottom + 1] = 8;
  ram::screenPage = 4;
  loadRegister(processor.a, ram::screenPage);
}

void restoreBasicVectors() {
  constexpr const microsoft::Layout& kRom = microsoft::kCommodoreLayout;
  static constexpr microsoft::Vector kVectors[] = {kRom.errorVector, kRom.commandVector,   kRom.tokeniseVector,
                                                   kRom.listVector,  kRom.statementVector, kRom.operandVector};
  for (const microsoft::Vector& vector : kVectors)
    setWord(vector.address, vector.standard);
}

void restartWithChips() {
  kernal::initialiseChips();
  clearSystemMemory();
  restart();
}

void restart() {
  kernal::restoreVectors();
  clearAndStart();
}

void clearAndStart() {
  kernal::initialiseScreen();
  coldStart();
}

void coldStart() {
  restoreBasicVectors();
  startKeepingVectors();
}

void startKeepingVectors() {
  initialiseBasic();
  greetAndEnd();
}

void initialiseBasic() {
  const Address text = microsoft::textPointer();  // It lies inside CHRGET.
  microsoft::initialiseWorkspace();
  microsoft::moveText(text);
  tp_memory[wordAt(kMemoryBottom)] = 0;
  setWord(layout.programStart, wordAt(kMemoryBottom) + 1);
  setWord(layout.memoryTop, wordAt(kMemoryTop));
  setWord(layout.strings, wordAt(kMemoryTop));
}

void printPowerOnMessage() {
  microsoft::printText(kGreeting);
  microsoft::printWhole(static_cast<Address>(wordAt(layout.memoryTop) - wordAt(layout.programStart)));
  microsoft::printText(kBytesFree);
}

void greetAndEnd() {
  printPowerOnMessage();
  microsoft::eraseProgram();
  microsoft::interpreter::halt(basic::Halt::End);
}

// A replay ends at once, even if it is to type at the prompt.
void reset() {
  if (run.host().isReplay()) return run.end(host::Ending::Ok);
  if (!run.reachPrompt(basic::Halt::End)) return;
  restartWithChips();
}

void greet() {
  printPowerOnMessage();
  microsoft::services::erase();
}

void recover() {
  kernal::restoreVectors();
  recoverKeepingVectors();
}

// The machine gives no hint of what happened, and it is nearly always a fault.
void recoverKeepingVectors() {
  kernal::initialiseChips();
  kernal::initialiseEditor();
  if (!lastBreak) return microsoft::interpreter::halt(basic::Halt::Break);
  microsoft::interpreter::halt(basic::Halt::Break,
                               "a BRK at address " + std::to_string(*lastBreak) + " ends the program");
}

}  // namespace typein::c64::services
