// Small parts of BASIC and the KERNAL that C64 programs borrow.
#include "runtime/basic/microsoft/listing.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/machine/c64/basic/kernal_calls.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"

#include <iterator>

namespace typein::c64::services {

void promptAndReadLine() {
  if (tp_memory[calls::kCurrentFile] == 0) {
    microsoft::machine->printMessage("?");
    microsoft::machine->printAfterNumber();
  }
  microsoft::services::readLine();
}

void finishTypedLine() {
  tp_memory[microsoft::kInputBuffer + processor.x] = 0;
  if (tp_memory[calls::kCurrentFile] == 0) microsoft::machine->printNewline();
  giveAddressInXY(microsoft::kInputBuffer - 1);
}

void listLastLetter() {
  microsoft::listCharacter(processor.a & ~microsoft::kLastLetter);
  processor.y = tp_memory[microsoft::layout.targetPlace];
}

void emptyStackAndEnd() {
  microsoft::resetStack();
  microsoft::endProgram();
}

void rewindTransfer() {
  setWord(kTransferPlace, wordAt(kSaveAddress));
}

void compareTransferEnd() {
  const int distance = wordAt(kTransferPlace) - wordAt(kEndAddress);
  loadRegister(processor.a, distance >> 8);
  setCarry(distance >= 0);
}

void stepTransfer() {
  const Address next = wordAt(kTransferPlace) + 1;
  setWord(kTransferPlace, next);
  processor.setZeroAndNegative((next & 0xFF) != 0 ? next : next >> 8);
}

void findCartridge() {
  constexpr std::uint8_t kSignature[] = {'C' | 0x80, 'B' | 0x80, 'M' | 0x80, '8', '0'};
  constexpr Address kBeforeSignature = 0x8003;
  processor.x = std::size(kSignature);
  while (processor.x != 0 && microsoft::peek(kBeforeSignature + processor.x) == kSignature[processor.x - 1])
    --processor.x;
  processor.setZeroAndNegative(processor.x);
}

void startJiffyTimer() {
  constexpr std::uint8_t kClockRate = 0x80;
  microsoft::poke(kCia1Base + Cia::kInterrupts, Cia::kSetBits | Cia::kTimerAInterrupt);
  microsoft::poke(kCia1Base + Cia::kControlA,
                  (microsoft::peek(kCia1Base + Cia::kControlA) & kClockRate) | Cia::kForceLoad | Cia::kStart);
}

}  // namespace typein::c64::services
