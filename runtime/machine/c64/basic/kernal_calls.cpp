#include "runtime/machine/c64/basic/kernal_calls.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/kernal/vectors.h"

namespace typein::c64::calls {
namespace {

using basic::run;
using cpu::Mos6502;
using microsoft::layout;
using microsoft::processor;

constexpr int kVerifyError = 28;
constexpr int kLoadError = 29;

// Gives false, and does nothing, if the vector is as the KERNAL left it. The argument goes in `place`.
bool ranHook(const Vector& vector, std::uint8_t& place, std::uint8_t argument) {
  if (!vector.isHooked()) return false;
  place = argument;
  microsoft::callMachineCode(vector.target());
  raise({processor.a, processor.flag(Mos6502::kCarry)});
  return true;
}

bool ranHook(const Vector& vector) {
  return ranHook(vector, processor.a, processor.a);
}

}  // namespace

void raise(kernal::Result result) {
  if (!result.failed || run.interrupted()) return;
  if (result.value == static_cast<std::uint8_t>(kernal::Error::MemoryTopMoved)) {
    setWord(layout.memoryTop, wordAt(kMemoryTop));
    return microsoft::clearVariables();
  }
  if (result.value == 0) return microsoft::fail(microsoft::Error::Break);
  run.fail(result.value);
}

void open() {
  if (!ranHook(kOpenVector)) raise(kernal::open());
}

void close(std::uint8_t file) {
  if (!ranHook(kCloseVector, processor.a, file)) raise(kernal::close(file));
}

void selectInput(std::uint8_t file) {
  if (!ranHook(kSelectInputVector, processor.x, file)) raise(kernal::selectInput(file));
}

void selectOutput(std::uint8_t file) {
  if (!ranHook(kSelectOutputVector, processor.x, file)) raise(kernal::selectOutput(file));
}

void restoreChannels() {
  if (kRestoreChannelsVector.isHooked())
    microsoft::callMachineCode(kRestoreChannelsVector.target());
  else
    kernal::restoreChannels();
  tp_memory[kCurrentFile] = 0;
}

void forgetFiles() {
  if (kForgetFilesVector.isHooked())
    microsoft::callMachineCode(kForgetFilesVector.target());
  else
    kernal::forgetFiles();
}

std::uint8_t read() {
  return ranHook(kReadVector) ? processor.a : kernal::read();
}

std::uint8_t get() {
  return ranHook(kGetVector) ? processor.a : kernal::get();
}

void write(std::uint8_t character) {
  if (!ranHook(kWriteVector, processor.a, character)) kernal::write(character);
}

// Programs turn the key off by pointing its vector at any harmless byte of the ROM.
void checkStopKey() {
  if (!kStopVector.isHooked()) {
    if (kernal::checkStopKey()) microsoft::breakProgram();
  } else if (kStopVector.target() < kKernalRom) {
    processor.setZeroAndNegative(1);
    microsoft::callMachineCode(kStopVector.target());
    if (processor.flag(Mos6502::kZero)) microsoft::breakProgram();
  }
}

// A program that LOADs starts again from its first line, which may now be another program's, and keeps its variables.
// A typed LOAD clears them, and goes back to the prompt.
void loadProgram(bool verify) {
  setWord(kLoadAddress, wordAt(layout.programStart));
  if (!ranHook(kLoadVector, processor.a, verify)) raise(kernal::load(verify));
  if (run.interrupted()) return;
  if (verify && (ram::status & kernal::kMismatch) != 0) return run.fail(kVerifyError);
  if (verify) return microsoft::machine->printMessage("\rOK\r");
  if ((ram::status & ~kernal::kEndOfFile) != 0) return run.fail(kLoadError);
  microsoft::linkProgram();
  if (!microsoft::isInInputBuffer(microsoft::textPointer())) return microsoft::chainProgram();
  microsoft::setProgramEnd(wordAt(kEndAddress));
  microsoft::clearAll();
  microsoft::interpreter::halt(basic::Halt::End);
}

void saveProgram() {
  setWord(kSaveAddress, wordAt(layout.programStart));
  setWord(kEndAddress, wordAt(layout.variables));
  if (!ranHook(kSaveVector)) raise(kernal::save());
}

}  // namespace typein::c64::calls
