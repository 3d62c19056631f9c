// The parts of BASIC that programs made by the compilers of the time, Austro-Speed and Blitz, jump into.
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"
#include "typein/microsoft.h"

#include <algorithm>

namespace typein::c64::services {

using microsoft::layout;
namespace shared = microsoft::services;

void pushSignAndAccumulator() {
  setWord(layout.index, processor.popWord() + 1);
  processor.push(processor.a);
  pushAccumulator();
}

void pushAccumulator() {
  shared::roundAccumulator();
  for (int byte = microsoft::kSignOffset - 1; byte >= 0; --byte)
    processor.push(tp_memory[layout.accumulator + byte]);
  microsoft::continueAt(wordAt(layout.index));
}

// A is twice the function's token, and so an index from before the start of the table.
void callFunction() {
  constexpr Address kBeforeFunctions = 0x9FEA;
  const Address entry = kBeforeFunctions + processor.a;
  processor.pushWord(microsoft::kC64RequireNumber - 1);
  microsoft::continueAt(microsoft::peek(entry) | microsoft::peek(entry + 1) << 8);
}

void complementMantissa() {
  std::uint8_t& rounding = tp_memory[layout.roundingByte];
  rounding = -rounding;
  bool carries = rounding == 0;
  for (int index = microsoft::kSignOffset - 1; index >= microsoft::kMantissaOffset; --index) {
    std::uint8_t& byte = tp_memory[layout.accumulator + index];
    byte = ~byte + carries;
    carries = carries && byte == 0;
  }
}

void floatWholeMantissa() {
  constexpr std::uint8_t kWholeExponent = 0xA0;
  setCarry(processor.a < 0x80);
  processor.x = kWholeExponent;
  processor.a = tp_memory[layout.accumulator + microsoft::kSignOffset] & 0x80;
  shared::floatLongMantissa();
}

void compareWithPage() {
  processor.a = tp_memory[layout.index + 2];
  shared::compareWithMemory();
}

void finishDigits() {
  setWord(microsoft::kStackPage - 1 + processor.y, processor.a);
  processor.a = 0;
  loadRegister(processor.y, microsoft::kStackPage >> 8);
}

void parseUnlessEmpty() {
  if (processor.flag(cpu::Mos6502::kZero))
    shared::zeroAccumulator();
  else
    shared::parseIndexedText();
}

void finishArray() {
  constexpr Address kFirstElement = 0x58;
  constexpr int kLengthOffset = 2;
  const int end = wordAt(kFirstElement) + (processor.a << 8 | processor.x);
  if (end >= microsoft::kMemorySize) return microsoft::fail(microsoft::Error::OutOfMemory);
  if (!microsoft::makeRoom(end)) return;
  std::fill(tp_memory + wordAt(kFirstElement), tp_memory + end, 0);
  setWord(layout.arraysEnd, end);
  setWord(wordAt(layout.foundEntry) + kLengthOffset, end - wordAt(layout.foundEntry));
}

void waitForBits() {
  tp_wait(wordAt(layout.lineArgument), tp_memory[layout.targetPlace], processor.x);
  loadRegister(processor.a, tp_memory[layout.targetPlace]);
}

void setClockFromString() {
  microsoft::assignString(layout.missingVariable, microsoft::heldString());
}

void askAgain() {
  if (tp_memory[layout.channel] != 0) return microsoft::fail(microsoft::Error::BadInput);
  microsoft::machine->printMessage(layout.redoMessage);
  microsoft::moveText(wordAt(layout.oldText));
}

void stopOrEnd() {
  if (carry())
    microsoft::stopProgram();
  else
    microsoft::endProgram();
}

void noteLineAndStop() {
  setWord(layout.oldLine, wordAt(layout.currentLine));
  stopOrEnd();
}

void takeName() {
  shared::freeCheckedString();
  setName();
}

}  // namespace typein::c64::services
