// LOAD, RUN, SAVE, BLOAD, BRUN and BSAVE.
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/callers.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/buffers.h"
#include "runtime/machine/apple2/dos/commands.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/monitor/output.h"

#include <initializer_list>
#include <tuple>

namespace typein::apple2::dos {

using microsoft::layout;
using microsoft::processor;
using FileType = disk::Dos33::FileType;

namespace {

// A file that is shorter than its header says is loaded as far as it goes, with no error.
bool readInto(OpenFile* file, Address address, int length) {
  for (int i = 0; i < length; ++i) {
    std::uint8_t byte = 0;
    const Error error = file->read(byte);
    if (error == Error::EndOfData) break;
    if (error != Error::None) {
      abandon(file, error);
      return false;
    }
    microsoft::poke(address + i, byte);
  }
  return true;
}

bool readHeaderWord(OpenFile* file) {
  return readInto(file, kLoadedLength, 2);
}

// DOS writes one byte more than it was asked to, which can cost a sector.
void writeFile(const std::string& name, FileType type, std::initializer_list<Address> header, Address start,
               Address length) {
  OpenFile* file = openNamed(name, type);
  if (!file || !requireType(file, type)) return;
  microsoft::exposeVariables();
  Error error = Error::None;
  const auto write = [&](std::uint8_t byte) {
    if (error == Error::None) error = file->write(byte);
  };
  for (const Address word : header) {
    write(word);
    write(word >> 8);
  }
  for (int i = 0; i <= length; ++i)
    write(microsoft::peek(start + i));
  if (error != Error::None) return abandon(file, error);
  files.close(file);
}

bool loadProgram(const std::string& name) {
  constexpr int kProgramTypes = 0x23;  // Applesoft, Integer BASIC, and one that was never used.
  files.closeAll();
  OpenFile* file = openNamed(name);
  if (!file) return false;
  const int type = static_cast<int>(file->file.entry().type) & kProgramTypes;
  if (static_cast<FileType>(type) != FileType::Applesoft) {
    fail(type == 0 ? Error::FileTypeMismatch : Error::LanguageNotAvailable);
    return false;
  }
  if (!readHeaderWord(file)) return false;
  const Address start = wordAt(layout.programStart);
  const int end = start + wordAt(kLoadedLength);
  if (end >> 8 >= ram(layout.memoryTop + 1)) {
    abandon(file, Error::ProgramTooLarge);
    return false;
  }
  microsoft::exposeVariables();
  if (!readInto(file, start, wordAt(kLoadedLength))) return false;
  files.close(file);
  microsoft::setProgramEnd(end);
  microsoft::linkProgram();
  connect();
  return true;
}

bool loadMemory(const Arguments& arguments) {
  OpenFile* file = openNamed(arguments.name);
  if (!file) return false;
  // Unlike other commands, this one leaves a file of the wrong type open.
  if (file->file.entry().type != FileType::Binary) {
    fail(Error::FileTypeMismatch);
    return false;
  }
  if (!readHeaderWord(file)) return false;
  if (!arguments.has('A')) setWord(kAddress, wordAt(kLoadedLength));
  microsoft::exposeVariables();
  if (!readHeaderWord(file) || !readInto(file, wordAt(kAddress), wordAt(kLoadedLength))) return false;
  files.close(file);
  return true;
}

// As they are left by closing the file, which looks along the buffers to the last one's link, and by taking the hooks.
// Code that forgets to clear Y before the monitor's MOVE depends on it.
void setRegistersForBinary() {
  constexpr std::uint8_t kHighByteOfLink = 37;
  processor.y = kHighByteOfLink;
  processor.x = lastBuffer() >> 8;
  processor.a = ram(kOutputHook + 1);
  processor.setZeroAndNegative(processor.a);
  processor.setFlag(cpu::Mos6502::kCarry, true);
}

}  // namespace

void load(const Arguments& arguments) {
  if (!loadProgram(arguments.name)) return;
  microsoft::clearVariables();
  // The new line before the prompt is where a hook can take over. Apple's CHAIN routine starts the next program so.
  if (wordAt(kTrueOutputHook) != kScreenOutput) monitor::output(kReturn);
  microsoft::interpreter::halt(basic::Halt::End);
}

void loadAndRun(const Arguments& arguments) {
  if (!loadProgram(arguments.name)) return;
  monitor::output(kReturn);
  ram(kPrompt) = 0;
  ram(microsoft::applesoft::kErrorsTrapped) = 0;
  microsoft::runProgram();
}

void save(const Arguments& arguments) {
  if (ram(kRunOnlyFlag) >= kHighBit) return fail(Error::ProgramTooLarge);
  const Address start = wordAt(layout.programStart);
  const Address length = wordAt(layout.programEnd) - start;
  writeFile(arguments.name, FileType::Applesoft, {length}, start, length);
}

void loadBinary(const Arguments& arguments) {
  loadMemory(arguments);
}

void runBinary(const Arguments& arguments) {
  if (!loadMemory(arguments)) return;
  connect();
  const auto registers = std::tuple(processor.a, processor.x, processor.y);
  const std::uint8_t stack = processor.s;
  callers::pushCalls();
  setRegistersForBinary();
  microsoft::callMachineCode(wordAt(kAddress));
  if (!run.interrupted()) processor.s = stack;
  std::tie(processor.a, processor.x, processor.y) = registers;
}

void saveBinary(const Arguments& arguments) {
  if (!arguments.has('A') || !arguments.has('L')) return fail(Error::Syntax);
  writeFile(arguments.name, FileType::Binary, {wordAt(kAddress), wordAt(kLength)}, wordAt(kAddress), wordAt(kLength));
}

}  // namespace typein::apple2::dos
