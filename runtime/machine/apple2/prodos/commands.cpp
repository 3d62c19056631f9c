#include "runtime/machine/apple2/prodos/commands.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/prodos/catalogue.h"
#include "runtime/machine/apple2/prodos/command_line.h"
#include "runtime/machine/apple2/prodos/hooks.h"
#include "runtime/machine/apple2/prodos/mli/volumes.h"
#include "runtime/machine/apple2/prodos/open_files.h"
#include "runtime/machine/apple2/prodos/system_calls.h"
#include "runtime/machine/apple2/prodos/variables.h"
#include "runtime/machine/apple2/system.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace typein::apple2::prodos {

using microsoft::processor;

namespace {

constexpr std::uint8_t kAddedCommand = 0;
constexpr std::uint8_t kNoCommand = 0xFF;
constexpr int kCyclesPerCommand = 3000;

// Code in RAM must begin with CLD, to show that it is meant for this.
bool hasDevice(Address address) {
  constexpr std::uint8_t kClearDecimal = 0xD8;
  return address >= kDevices || ram(address) == kClearDecimal || failWith(Error::NoDevice);
}

// With both a slot and an address, the slot is given the address and nothing is selected.
template <Address slots, Address hook>
bool selectDevice() {
  const Address entry = slots + 2 * ram(kHookSlot);
  const Address address = wordAt(wasGiven(takes::kAddress) ? kAddress : entry);
  if (!hasDevice(address)) return false;
  setWord(wasGiven(takes::kAddress) && wasGiven(takes::kSlotNumber) ? entry : hook, address);
  return true;
}

bool collect() {
  collectGarbage();
  return true;
}

bool quit() {
  closeAllFiles();
  closeExec();
  run.end(host::Ending::Ok);
  return true;
}

bool lock() {
  ram(kFileAccess) = (ram(kFileAccess) & ~ProDos::kUnlocked) | ProDos::kMayRead;
  return setInformation();
}

bool unlock() {
  ram(kFileAccess) |= ProDos::kUnlocked;
  return setInformation();
}

bool create() {
  return createFile(wasGiven(takes::kType) ? static_cast<FileType>(ram(kType)) : FileType::Directory, 0);
}

bool remove() {
  return callSystem(Call::Destroy);
}

bool rename() {
  return wasGiven(takes::kSecondName) ? callSystem(Call::Rename) : failWith(Error::Syntax);
}

// In a program, a bare PREFIX answers the next INPUT.
bool prefix() {
  if (wasGiven(takes::kName | takes::kDrive)) return callSystem(Call::SetPrefix);
  setFlag(kGivingPrefix, ram(kPrompt) == 0);
  if (ram(kPrompt) != 0) monitor::outputText('\r' + mli::textAt(kPath) + "\r\r");
  return true;
}

// That the file is there has been seen already.
bool verify() {
  if (!wasGiven(takes::kName)) monitor::outputText("\r\aCOPYRIGHT APPLE COMPUTER\r\r");
  return true;
}

bool runByType() {
  switch (static_cast<FileType>(ram(kFileType))) {
  case FileType::Applesoft:
    return loadAndRun();
  case FileType::Binary:
    return runBinary();
  case FileType::Text:
    return exec();
  case FileType::System:
    return runSystemProgram();
  default:
    return failWith(Error::FileTypeMismatch);
  }
}

struct Command {
  std::string_view word;
  int allowed = 0;
  bool (*perform)() = nullptr;
};

constexpr int kFile = takes::kName | takes::kDrive;
constexpr int kFileOrPrefix = kFile | takes::kNoName | takes::kPrefixForName;
constexpr int kBinaryRange = takes::kAddress | takes::kByte | takes::kEnd | takes::kLength;
constexpr int kTextFile = takes::kName | takes::kProgramOnly | takes::kRecord | takes::kFields;
constexpr int kFileToOpen = kFile | takes::kProgramOnly | takes::kNewFile | takes::kType | takes::kLength;

// In the order of their numbers, from 1. The last that fits is taken, so that CAT does not hide CATALOG.
constexpr Command kCommands[] = {
    {"IN#", takes::kSlotNumber | takes::kAddress, selectDevice<kInputSlots, kInputHook>},
    {"PR#", takes::kSlotNumber | takes::kAddress, selectDevice<kOutputSlots, kOutputHook>},
    {"CAT", kFileOrPrefix | takes::kType, [] { return printCatalogue(false); }},
    {"FRE", 0, collect},
    {"BYE", 0, quit},
    {"RUN", kFile | takes::kNoName | takes::kLine, loadAndRun},
    {"BRUN", kFile | kBinaryRange, runBinary},
    {"EXEC", kFile | takes::kRecord | takes::kFields, exec},
    {"LOAD", kFile, load},
    {"LOCK", kFile, lock},
    {"OPEN", kFileToOpen, open},
    {"READ", kTextFile | takes::kByte | takes::kLength, read},
    {"SAVE", kFile | takes::kNewFile, save},
    {"BLOAD", kFile | kBinaryRange | takes::kType, loadBinary},
    {"BSAVE", kFile | kBinaryRange | takes::kType | takes::kNewFile, saveBinary},
    {"CHAIN", kFile | takes::kLine, chain},
    {"CLOSE", takes::kName, close},
    {"FLUSH", takes::kName, flush},
    {"NOMON", 0, [] { return true; }},
    {"STORE", kFile | takes::kNewFile, store},
    {"WRITE", kTextFile | takes::kByte, write},
    {"APPEND", kFileToOpen, append},
    {"CREATE", kFile | takes::kNewFile | takes::kType, create},
    {"DELETE", kFile, remove},
    {"PREFIX", kFileOrPrefix, prefix},
    {"RENAME", kFile | takes::kSecondName, rename},
    {"UNLOCK", kFile, unlock},
    {"VERIFY", kFile | takes::kNoName, verify},
    {"CATALOG", kFileOrPrefix | takes::kType, [] { return printCatalogue(true); }},
    {"RESTORE", kFile, restore},
    {"POSITION", kTextFile, skipFields},
    {"-", kFile, runByType},
};

// An added command's code is entered with the carry set, and clears it to claim the word or to tell of success.
bool callAddedCode(Address address, bool carry) {
  processor.setFlag(cpu::Mos6502::kCarry, carry);
  microsoft::callMachineCode(address);
  return !processor.flag(cpu::Mos6502::kCarry);
}

bool recognise(const std::string& word) {
  passLineToApplesoft();
  ram(kPath + 1) = word.empty() ? '\r' : word.front();
  if (word.empty() || (word.front() < 'A' && word.front() != '-')) return false;
  for (auto number = std::ssize(kCommands); number > 0; --number) {
    const Command& command = kCommands[number - 1];
    if (!word.starts_with(command.word)) continue;
    ram(kCommandNumber) = number;
    ram(kWordLength) = command.word.size() - 1;
    setWord(kAllowed, command.allowed);
    return true;
  }
  const auto registers = std::pair(processor.x, processor.y);
  const bool isClaimed = callAddedCode(kAddedCommands, true) && !run.interrupted();
  std::tie(processor.x, processor.y) = registers;
  return isClaimed;
}

bool lookForFile(const Command& command) {
  fileIsNew = false;
  if (command.perform == prefix || (command.allowed & takes::kDrive) == 0 || !wasGiven(takes::kName)) return true;
  if (getInformation()) return true;
  if (failure != Error::FileNotFound) return false;
  fileIsNew = true;
  return (command.allowed & takes::kNewFile) != 0 || failWith(Error::PathNotFound);
}

void lookForPatches() {
  const std::uint8_t* patch = std::find_if(&ram(kFirstByte), &ram(kAfterCode), [](int byte) { return byte != 0; });
  if (patch != &ram(kAfterCode)) system::warnOfPatch(patch - &ram(0));
}

}  // namespace

bool performCommandLine() {
  CommandLine line;
  if (!recognise(line.word())) return failWith(Error::Syntax);
  lookForPatches();
  run.cycles += kCyclesPerCommand;
  if (ram(kRunning) == 0 && !isSet(kExecActive)) {
    window::clearToEndOfLine();
    monitor::output(kReturn);
  }
  if (!line.parse()) {
    // With no name in its place, the word's first letter decides whether a blank row comes before the prompt.
    if (ram(kPath + 1) == 0 && !wasGiven(takes::kName)) ram(kPath + 1) = line.word().front();
    return false;
  }
  if (ram(kCommandNumber) == kAddedCommand || ram(kCommandNumber) > std::ssize(kCommands))
    return callAddedCode(wordAt(kAddedRoutine), false) || failWith(static_cast<Error>(processor.a));
  const Command& command = kCommands[ram(kCommandNumber) - 1];
  return lookForFile(command) && command.perform();
}

bool lineWasCommand() {
  return ram(kCommandNumber) < kHighBit;
}

void passLineToApplesoft() {
  ram(kCommandNumber) = kNoCommand;
}

}  // namespace typein::apple2::prodos
