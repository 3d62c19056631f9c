#include "runtime/machine/apple2/dos/commands.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/buffers.h"
#include "runtime/machine/apple2/dos/catalogue.h"
#include "runtime/machine/apple2/dos/drive.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/memory.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/system.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace typein::apple2::dos {

using disk::Dos33;
using FileType = Dos33::FileType;

namespace {

constexpr int kStackInParser = 4;

OpenFile* openText(const std::string& name, std::optional<FileType> create = std::nullopt) {
  OpenFile* file = openNamed(name, create);
  if (!file || !requireType(file, FileType::Text)) return nullptr;
  file->recordLength = std::max<int>(wordAt(kLength), 1);
  return file;
}

OpenFile* findOrOpenText(const std::string& name) {
  OpenFile* file = files.find(name);
  return file ? file : openText(name);
}

// B without R is in the record that was last named, by any command.
bool selectForReadOrWrite(const Arguments& arguments) {
  files.current = findOrOpenText(arguments.name);
  if (files.current && (arguments.has('R') || arguments.has('B'))) files.current->seek(wordAt(kRecord), wordAt(kByte));
  return files.current != nullptr;
}

void skipLines(OpenFile& file, const Arguments& arguments) {
  while (arguments.has('R') && wordAt(kRecord) != 0) {
    setWord(kRecord, wordAt(kRecord) - 1);
    for (std::uint8_t byte = 0; byte != kReturn;) {
      const Error error = file.read(byte);
      if (byte == 0) return fail(error == Error::Io ? error : Error::EndOfData);
    }
  }
}

void open(const Arguments& arguments) {
  openText(arguments.name, FileType::Text);
}

void close(const Arguments& arguments) {
  if (arguments.name.empty())
    files.closeAll();
  else
    files.close(files.find(arguments.name));
}

void read(const Arguments& arguments) {
  if (selectForReadOrWrite(arguments)) beginRead();
}

void write(const Arguments& arguments) {
  if (selectForReadOrWrite(arguments)) beginWrite();
}

// DOS steps back over the zero within the sector that it has reached. So when the zero is a sector's last byte, it
// lands a whole sector too far on.
void append(const Arguments& arguments) {
  OpenFile* file = openText(arguments.name);
  if (!file) return;
  std::uint8_t byte = 0;
  Error error = Error::None;
  do {
    error = file->read(byte);
  } while (byte != 0);
  std::uint32_t& position = file->file.position;
  if (error == Error::None) position = (position & ~0xFFU) | ((position - 1) & 0xFF);
  if (error == Error::Io) abandon(file, error);
}

void position(const Arguments& arguments) {
  if (OpenFile* file = findOrOpenText(arguments.name)) skipLines(*file, arguments);
}

void exec(const Arguments& arguments) {
  OpenFile* file = openText(arguments.name);
  if (!file) return;
  files.exec = file;
  ram(kExecActive) = arguments.name.front() ^ kHighBit;
  skipLines(*file, arguments);
}

std::optional<Dos33::Entry> findEntry(const std::string& name) {
  OpenFile* file = openNamed(name);
  if (!file) return std::nullopt;
  Dos33::Entry entry = file->file.entry();
  files.close(file);
  return entry;
}

std::optional<Dos33::Entry> findUnlockedEntry(const std::string& name) {
  std::optional<Dos33::Entry> entry = findEntry(name);
  if (!entry || !entry->locked) return entry;
  fail(Error::FileLocked);
  return std::nullopt;
}

void remove(const Arguments& arguments) {
  if (const auto entry = findUnlockedEntry(arguments.name)) {
    drive.disk().remove(*entry);
    rememberCatalogue(entry);
  }
}

void rename(const Arguments& arguments) {
  if (const auto entry = findUnlockedEntry(arguments.name)) drive.disk().rename(*entry, arguments.secondName);
}

void lock(const Arguments& arguments) {
  if (const auto entry = findEntry(arguments.name)) drive.disk().setLocked(*entry, true);
}

void unlock(const Arguments& arguments) {
  if (const auto entry = findEntry(arguments.name)) drive.disk().setLocked(*entry, false);
}

void verify(const Arguments& arguments) {
  const auto entry = findEntry(arguments.name);
  if (entry && errorFor(drive.disk().read(*entry).error) == Error::Io) fail(Error::Io);
}

void catalogue(const Arguments& /*arguments*/) {
  setWord(kVolume, 0);
  if (!files.hasFreeBuffer()) return fail(Error::NoBuffers);
  if (!requireDrive()) return;
  printCatalogue();
  ram(kVolume) = drive.volume();
}

void initialise(const Arguments& arguments) {
  const int volume = ram(kVolume);
  setWord(kVolume, 0);
  if (!requireDrive()) return;
  files.closeAll();
  drive.format(volume);
  drive.disk().setGreeting(arguments.name);
  save(arguments);
}

void startMonitoring(const Arguments& arguments) {
  ram(kMonitored) |= arguments.monitored;
}

void stopMonitoring(const Arguments& arguments) {
  if (arguments.monitored & shown::kCommands) monitor::output(kReturn);
  ram(kMonitored) &= ~arguments.monitored;
}

void selectOutput(const Arguments& arguments) {
  monitor::selectOutput(arguments.number);
}

void selectInput(const Arguments& arguments) {
  monitor::selectInput(arguments.number);
}

void setBufferCount(const Arguments& arguments) {
  ram(kExecActive) = 0;
  files.closeAll();
  ram(kBufferCount) = arguments.number;
  buildBuffers();
}

void restartApplesoft(const Arguments& /*arguments*/) {
  restart();
}

void startIntegerBasic(const Arguments& /*arguments*/) {
  fail(Error::LanguageNotAvailable);
}

struct Command {
  std::string_view word;
  Address routine = 0;
  int syntax = 0;
  int stackInUse = 0;
  void (*perform)(const Arguments&) = nullptr;
};

using namespace syntax;

constexpr Command kCommandTable[] = {
#define COMMAND(...) {__VA_ARGS__},
#include "runtime/machine/apple2/dos/commands.def"
#undef COMMAND
};

// A program may have put code of its own in the routine's place. Where a file is loaded or saved, that is only to do it
// faster, with the help of DOS's inner routines. A lone opcode is the routine's own, put back after an RTS.
bool isReplaced(const Command& command) {
  const bool movesFile =
      command.word.ends_with("LOAD") || command.word.ends_with("RUN") || command.word.ends_with("SAVE");
  if (ram(command.routine) == kReturnOpcode) return true;
  return !movesFile && ram(command.routine) != 0 && wordAt(command.routine + 1) != 0;
}

const Command* commandAt(Address routine) {
  const Command* command = std::ranges::find(kCommandTable, routine, &Command::routine);
  return command == std::end(kCommandTable) || isReplaced(*command) ? nullptr : command;
}

void perform(const Command& command) {
  stackInUse = command.stackInUse;
  command.perform(Arguments::inMemory());
}

void enterRoutine() {
  const Command* command = commandAt(microsoft::processor.pc);
  if (command && system::require(system::Kind::Dos)) perform(*command);
}

constexpr microsoft::Service kRoutineServices[] = {
#define COMMAND(word, routine, ...) {routine, enterRoutine},
#include "runtime/machine/apple2/dos/commands.def"
#undef COMMAND
};

}  // namespace

void initialiseCommands() {
  Address letter = kWords;
  int place = 0;
  for (const Command& command : kCommandTable) {
    std::ranges::copy(command.word, &ram(letter));
    letter += command.word.size();
    ram(letter - 1) |= kHighBit;
    setWord(kRoutines + place, command.routine - 1);
    setWord(kSyntax + place, command.syntax);
    place += 2;
  }
}

std::span<const microsoft::Service> commandRoutines() {
  return kRoutineServices;
}

bool isReplacedRoutine(Address address) {
  return std::ranges::count(kCommandTable, address, &Command::routine) != 0 && !commandAt(address);
}

void performNumberedCommand() {
  lookForPatches();
  endReadAndWrite();
  const Address routine = wordAt(kRoutines + ram(kCommandNumber)) + 1;
  if (const Command* command = commandAt(routine)) return perform(*command);
  const auto registers = std::pair(microsoft::processor.x, microsoft::processor.y);
  microsoft::callMachineCode(routine);
  std::tie(microsoft::processor.x, microsoft::processor.y) = registers;
}

bool performCommandLine() {
  const bool wasPrinted = ram(kLineBuffer) == ram(kCommandCharacter);
  std::string text;
  for (int i = wasPrinted ? 1 : 0; i < 0x100 && ram(kLineBuffer + i) != kReturn; ++i)
    text += static_cast<char>(ram(kLineBuffer + i) ^ kHighBit);

  stackInUse = kStackInParser;
  const CommandLine line = parseCommandLine(text);
  if (line.error != Error::None) {
    fail(line.error);
    return true;
  }
  if (!line.command && !(wasPrinted && text.empty())) return false;
  if (line.command)
    performNumberedCommand();
  else
    endReadAndWrite();
  return true;
}

void noteRequest(int slot, int number) {
  ram(kSectorRequest + request::kSlot) = ram(kSectorRequest + request::kLastSlot) = ram(kWorkSlot) = slot << 4;
  ram(kSectorRequest + request::kDrive) = ram(kSectorRequest + request::kLastDrive) = ram(kWorkDrive) = number;
  ram(kSectorRequest + request::kVolumeFound) = drive.volume();
}

bool requireDrive() {
  const Error error = drive.select(ram(kSlot), ram(kDrive), ram(kVolume));
  noteRequest(ram(kSlot), ram(kDrive));
  if (error != Error::None) fail(error);
  return error == Error::None;
}

OpenFile* openNamed(const std::string& name, std::optional<FileType> create) {
  files.close(files.find(name));
  if (!files.hasFreeBuffer()) {
    fail(Error::NoBuffers);
    return nullptr;
  }
  if (!requireDrive()) return nullptr;
  Error error = Error::None;
  OpenFile* file = files.open(name, create, error);
  if (!file) {
    abandon(nullptr, error);
    return nullptr;
  }
  takeBuffer(*file);
  fillBuffer(*file);
  return file;
}

bool requireType(OpenFile* file, FileType type) {
  if (file->file.entry().type == type) return true;
  abandon(file, Error::FileTypeMismatch);
  return false;
}

void abandon(OpenFile* file, Error error) {
  files.close(file);
  if (error == Error::DiskFull) files.closeAll();
  fail(error);
}

}  // namespace typein::apple2::dos
