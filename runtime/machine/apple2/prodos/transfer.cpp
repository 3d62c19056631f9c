// The commands that move programs, memory and variables.
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/prodos/commands.h"
#include "runtime/machine/apple2/prodos/hooks.h"
#include "runtime/machine/apple2/prodos/mli/pages.h"
#include "runtime/machine/apple2/prodos/open_files.h"
#include "runtime/machine/apple2/prodos/system_calls.h"
#include "runtime/machine/apple2/prodos/variables.h"

namespace typein::apple2::prodos {

using microsoft::layout;
using microsoft::processor;

namespace {

constexpr Address kVariablesHeader = 0xBBD9;

// The links are not rebuilt, only moved by as much as the program has been.
void moveLinks(Address line, Address distance) {
  for (int steps = 0; distance != 0 && wordAt(line) != 0 && steps < microsoft::kMemorySize; ++steps) {
    const Address next = wordAt(line) + distance;
    setNumber(line, next, 2);
    line = next;
  }
}

bool loadProgram(int limitPage) {
  int file = 0;
  if (!openForCommand(FileType::Applesoft, ProDos::kMayRead, file)) return false;
  const Address start = wordAt(layout.programStart);
  const auto size = static_cast<Address>(position(Call::GetEnd, file));
  if ((start + size) >> 8 >= limitPage) return failWith(Error::ProgramTooLarge);
  if (!transfer(Call::Read, file, start, size) || !useFile(Call::Close, file)) return false;
  moveLinks(start, start - wordAt(kFileAuxType));
  microsoft::setProgramEnd(start + size);
  microsoft::clearVariables();
  return true;
}

bool closeFilesAndLoad() {
  return closeAllFiles() && loadProgram(ram(layout.memoryTop + 1));
}

// A line that is not there means the next.
bool startProgram() {
  ram(microsoft::applesoft::kErrorsTrapped) = 0;
  connect();
  beginProgram();
  microsoft::continueAfter(microsoft::findLine(wasGiven(takes::kLine) ? wordAt(kLine) : 0).address - 1);
  return true;
}

struct Range {
  Address start = 0;
  int length = 0;
};

bool findRange(int file, Range& range) {
  if (!wasGiven(takes::kAddress) && wasGiven(takes::kType)) return failWith(Error::InvalidParameter);
  range.start = wordAt(wasGiven(takes::kAddress) ? kAddress : kFileAuxType);
  if (!wasGiven(takes::kByte) && static_cast<FileType>(ram(kFileType)) == FileType::Binary)
    setWord(kFileAuxType, range.start);
  if (wasGiven(takes::kEnd) && wasGiven(takes::kLength)) return failWith(Error::InvalidParameter);
  if (wasGiven(takes::kEnd)) {
    range.length = wordAt(kEnd) - wordAt(kAddress) + 1;
    return range.length > 0 || failWith(Error::Range);
  }
  range.length = wasGiven(takes::kLength) ? wordAt(kLength) : static_cast<int>(position(Call::GetEnd, file));
  return range.length <= UINT16_MAX || failWith(Error::ProgramTooLarge);
}

bool loadRange(Range& range) {
  int file = 0;
  return openForCommand(FileType::Binary, ProDos::kMayRead, file) && findRange(file, range) &&
         (!wasGiven(takes::kByte) || setPosition(Call::SetMark, file, numberAt(kByte, 3))) &&
         transfer(Call::Read, file, range.start, range.length) && useFile(Call::Close, file);
}

// With B the file grows if it must, and keeps the rest of its bytes and its address.
bool writeRange(int file, Range range) {
  if (!wasGiven(takes::kByte))
    return setPosition(Call::SetEnd, file, range.length) && transfer(Call::Write, file, range.start, range.length) &&
           setAuxType(wordAt(kFileAuxType));
  const std::uint32_t offset = numberAt(kByte, 3);
  return (offset <= position(Call::GetEnd, file) || setPosition(Call::SetEnd, file, offset)) &&
         setPosition(Call::SetMark, file, offset) && transfer(Call::Write, file, range.start, range.length);
}

bool cutAndClose(int file, Address loadAddress) {
  return setPosition(Call::SetEnd, file, position(Call::GetMark, file)) && setAuxType(loadAddress) &&
         useFile(Call::Close, file);
}

bool writeVariables(const PackedVariables& packed) {
  setWord(kVariablesHeader, packed.size);
  setWord(kVariablesHeader + 2, packed.simpleSize);
  ram(kVariablesHeader + 4) = packed.topPage;
  int file = 0;
  return openForCommand(FileType::Variables, ProDos::kMayWrite, file) &&
         transfer(Call::Write, file, kVariablesHeader, PackedVariables::kHeaderSize) &&
         transfer(Call::Write, file, packed.start, wordAt(layout.memoryTop) - packed.start) &&
         cutAndClose(file, packed.start);
}

}  // namespace

bool load() {
  if (!closeFilesAndLoad()) return false;
  returnToPrompt();
  return true;
}

bool loadAndRun() {
  setFlag(kReading, false);
  ram(microsoft::applesoft::kErrorCode) = 0;
  if (wasGiven(takes::kName)) return closeFilesAndLoad() && startProgram();
  beginProgram();
  return failWith(Error::Syntax);
}

// Files stay open.
bool chain() {
  PackedVariables packed;
  if (!packVariables(packed)) return false;
  const bool loaded = loadProgram((packed.start >> 8) - 1);
  unpackVariables(packed);
  return loaded && startProgram();
}

bool save() {
  const Address start = wordAt(layout.programStart);
  int file = 0;
  return (!fileIsNew || createFile(FileType::Applesoft, start)) &&
         openForCommand(FileType::Applesoft, ProDos::kMayWrite, file) &&
         transfer(Call::Write, file, start, wordAt(layout.programEnd) - start) && cutAndClose(file, start);
}

bool loadBinary() {
  Range range;
  return loadRange(range);
}

bool runBinary() {
  Range range;
  if (!loadRange(range)) return false;
  // As closing the file leaves them.
  processor.x = 7;
  processor.a = processor.y = 0;
  processor.setZeroAndNegative(processor.a);
  processor.setFlag(cpu::Mos6502::kCarry, false);
  microsoft::callMachineCode(range.start);
  return true;
}

// It takes BASIC.SYSTEM's place, and ends by the MLI's QUIT.
bool runSystemProgram() {
  constexpr Address kSystemStart = 0x2000;
  closeAllFiles();
  closeExec();
  markPages(kFirstByte >> 8, (kMli - kFirstByte) >> 8, false);
  setWord(kAddress, kSystemStart);
  ram(kType) = static_cast<std::uint8_t>(FileType::System);
  setWord(kGiven, takes::kName | takes::kType | takes::kAddress);
  ram(layout.memoryTop + 1) = microsoft::layout.firstProgramByte >> 8;
  return runBinary();
}

bool saveBinary() {
  const bool hasRange = wasGiven(takes::kAddress) && wasGiven(takes::kEnd | takes::kLength);
  if (fileIsNew && (!hasRange || wasGiven(takes::kType))) return failWith(Error::PathNotFound);
  int file = 0;
  Range range;
  return (!fileIsNew || createFile(FileType::Binary, wordAt(kAddress))) &&
         openForCommand(FileType::Binary, ProDos::kMayWrite, file) && findRange(file, range) &&
         writeRange(file, range) && useFile(Call::Close, file);
}

bool store() {
  PackedVariables packed;
  if ((fileIsNew && !createFile(FileType::Variables, 0)) || !packVariables(packed)) return false;
  const bool written = writeVariables(packed);
  unpackVariables(packed);
  return written;
}

// The file is read to as far below HIMEM as it was stored from.
bool restore() {
  int file = 0;
  if (!openForCommand(FileType::Variables, ProDos::kMayRead, file) ||
      !transfer(Call::Read, file, kVariablesHeader, PackedVariables::kHeaderSize))
    return false;
  PackedVariables packed{.size = wordAt(kVariablesHeader),
                         .simpleSize = wordAt(kVariablesHeader + 2),
                         .topPage = ram(kVariablesHeader + 4)};
  const int topPage = ram(layout.memoryTop + 1);
  const int start = wordAt(kFileAuxType) + (topPage - packed.topPage) * 0x100;
  if (start >> 8 <= ram(layout.programEnd + 1) || start > topPage << 8) return failWith(Error::ProgramTooLarge);
  packed.start = start;
  if (!transfer(Call::Read, file, start, (topPage << 8) - start)) return false;
  unpackVariables(packed);
  return useFile(Call::Close, file);
}

}  // namespace typein::apple2::prodos
