#include "runtime/machine/apple2/dos/commands.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/drive.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/power_on.h"

#include <algorithm>

namespace typein::apple2::dos {

using disk::Dos33;
using FileType = Dos33::FileType;

namespace {

constexpr int kStackInParser = 4;
constexpr int kBufferSize = 595;
constexpr int kBufferNameAndLinks = 38;
constexpr int kCatalogueRowsPerPage = 21;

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
  if (const auto entry = findUnlockedEntry(arguments.name)) drive.disk().remove(*entry);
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
  if (requireDrive()) printCatalogue();
}

void initialise(const Arguments& arguments) {
  setWord(kVolume, 0);
  if (!requireDrive()) return;
  files.closeAll();
  drive.disk().format();
  drive.disk().setGreeting(arguments.name);
  save(arguments);
}

void startMonitoring(const Arguments& arguments) {
  ram(kMonitored) |= arguments.monitored;
}

void stopMonitoring(const Arguments& arguments) {
  if (arguments.has('C')) monitor::output(kReturn);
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
  coldStart();
}

void startIntegerBasic(const Arguments& /*arguments*/) {
  fail(Error::LanguageNotAvailable);
}

constexpr bool kInPrograms = true;

constexpr Command kCommandTable[] = {
    {"INIT", Operand::Name, "VDS", initialise, 8},
    {"LOAD", Operand::Name, "VDS", load, 8},
    {"SAVE", Operand::Name, "VDS", save, 11},
    {"RUN", Operand::Name, "VDS", loadAndRun, 10},
    {"CHAIN", Operand::Name, "VDS", load, 8},  // It is Integer BASIC's; Applesoft is left at its prompt.
    {"DELETE", Operand::Name, "VDS", remove, 8},
    {"LOCK", Operand::Name, "VDS", lock, 8},
    {"UNLOCK", Operand::Name, "VDS", unlock, 8},
    {"CLOSE", Operand::OptionalName, "", close, 8},
    {"READ", Operand::Name, "RB", read, 13, kInPrograms},
    {"EXEC", Operand::Name, "VDSR", exec, 11},
    {"WRITE", Operand::Name, "RB", write, 13, kInPrograms},
    {"POSITION", Operand::Name, "R", position, 11, kInPrograms},
    {"OPEN", Operand::Name, "VDSL", open, 9, kInPrograms},
    {"APPEND", Operand::Name, "VDS", append, 11, kInPrograms},
    {"RENAME", Operand::TwoNames, "VDS", rename, 8},
    {"CATALOG", Operand::None, "VDS", catalogue, 8},
    {"MON", Operand::None, "CIO", startMonitoring, 8},
    {"NOMON", Operand::None, "CIO", stopMonitoring, 8},
    {"PR#", Operand::Slot, "", selectOutput, 8},
    {"IN#", Operand::Slot, "", selectInput, 8},
    {"MAXFILES", Operand::BufferCount, "", setBufferCount, 8},
    {"FP", Operand::None, "VDS", restartApplesoft, 8},
    {"INT", Operand::None, "", startIntegerBasic, 8},
    {"BSAVE", Operand::Name, "VDSAL", saveBinary, 11},
    {"BLOAD", Operand::Name, "VDSA", loadBinary, 8},
    {"BRUN", Operand::Name, "VDSA", runBinary, 10},
    {"VERIFY", Operand::Name, "VDS", verify, 8},
};

// Only the low byte is shown, so a file of 256 sectors seems to have none.
std::string threeDigits(std::uint8_t number) {
  return std::to_string(1000 + number).substr(1);
}

}  // namespace

bool performCommandLine() {
  const bool wasPrinted = ram(kLineBuffer) == ram(kCommandCharacter);
  std::string text;
  for (int i = wasPrinted ? 1 : 0; i < 0x100 && ram(kLineBuffer + i) != kReturn; ++i)
    text += static_cast<char>(ram(kLineBuffer + i) ^ kHighBit);

  stackInUse = kStackInParser;
  const CommandLine line = parseCommandLine(text, kCommandTable);
  if (line.error != Error::None) {
    fail(line.error);
    return true;
  }
  if (!line.command && !(wasPrinted && text.empty())) return false;
  endReadAndWrite();
  if (!line.command) return true;
  stackInUse = line.command->stackInUse;
  line.command->perform(line.arguments);
  return true;
}

bool requireDrive() {
  const Error error = checkDrive(ram(kSlot), ram(kDrive), ram(kVolume));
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
  if (!file) abandon(nullptr, error);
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

void printCatalogue() {
  int rowsLeft = kCatalogueRowsPerPage + 1;
  const auto printRow = [&rowsLeft](std::string_view text) {
    for (const char character : text)
      monitor::output(character ^ kHighBit);
    monitor::output(kReturn);
    if (--rowsLeft != 0 || run.interrupted()) return;
    monitor::readKey();
    rowsLeft = kCatalogueRowsPerPage;
  };
  printRow("");
  printRow("");
  printRow("DISK VOLUME " + threeDigits(kDiskVolume));
  printRow("");
  const Dos33::Catalogue catalogue = drive.disk().catalogue();
  for (const Dos33::Entry& entry : catalogue.entries) {
    std::string row = {entry.locked ? '*' : ' ', Dos33::typeLetter(entry.type), ' '};
    row += threeDigits(entry.sectors) + ' ' + entry.name;
    printRow(row.append(Dos33::kNameLength - entry.name.size(), ' '));
  }
  if (catalogue.error != Dos33::Error::None) fail(Error::Io);
}

void buildBuffers() {
  microsoft::exposeVariables();
  const int bottom = wordAt(kFirstBuffer) + kBufferNameAndLinks - kBufferSize * ram(kBufferCount);
  setWord(microsoft::layout.memoryTop, bottom);
  setWord(microsoft::layout.strings, bottom);
}

}  // namespace typein::apple2::dos
