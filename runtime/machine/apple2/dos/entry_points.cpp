#include "runtime/machine/apple2/dos/entry_points.h"

#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/disk/dos33_structures.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/buffers.h"
#include "runtime/machine/apple2/dos/catalogue.h"
#include "runtime/machine/apple2/dos/commands.h"
#include "runtime/machine/apple2/dos/drive.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/memory.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/hardware/switches.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/power_on.h"
#include "runtime/machine/apple2/system.h"

namespace typein::apple2::dos {

using disk::Dos33;
using microsoft::peek;
using microsoft::poke;
using microsoft::processor;

namespace {

enum class SectorCommand : std::uint8_t { Seek = 0, Read = 1, Write = 2, Format = 4 };
enum class SectorResult : std::uint8_t { Done = 0, WrongVolume = 0x20, DriveError = 0x40 };

SectorResult performSectorRequest(Address fields) {
  const Dos33::Sector sector = {ram(fields + request::kTrack), ram(fields + request::kSector)};
  const auto command = static_cast<SectorCommand>(ram(fields + request::kCommand));
  const Error error =
      drive.select(ram(fields + request::kSlot) >> 4, ram(fields + request::kDrive), ram(fields + request::kVolume));
  if (error == Error::Io || !drive.disk().exists(sector)) return SectorResult::DriveError;
  Dos33& disk = drive.disk();
  if (command == SectorCommand::Format) {
    drive.format(ram(fields + request::kVolume));
    disk.erase();
    return SectorResult::Done;
  }
  if (error != Error::None) return SectorResult::WrongVolume;

  const Address buffer = wordAt(fields + request::kBuffer);
  for (int i = 0; i < Dos33::kSectorSize; ++i) {
    if (command == SectorCommand::Read) poke(buffer + i, disk.data(sector)[i]);
    if (command == SectorCommand::Write) disk.change(sector)[i] = peek(buffer + i);
  }
  return SectorResult::Done;
}

// The file manager's list. What most fields mean depends on the call.
constexpr Address kCall = kFileManagerList;
constexpr Address kKind = kFileManagerList + 1;
constexpr Address kRecordOrLength = kFileManagerList + 2;  // Or RENAME's new name.
constexpr Address kByteOrVolume = kFileManagerList + 4;
constexpr Address kListDrive = kFileManagerList + 5;
constexpr Address kCountOrSlot = kFileManagerList + 6;
constexpr Address kListType = kFileManagerList + 7;
constexpr Address kDataOrName = kFileManagerList + 8;
constexpr Address kListResult = kFileManagerList + 10;

enum class Call : std::uint8_t {
  Nothing,
  Open,
  Close,
  Read,
  Write,
  Delete,
  Catalogue,
  Lock,
  Unlock,
  Rename,
  Position,
  Initialise,
  Verify
};
enum class Kind : std::uint8_t { Nothing, Byte, Range, PositionAndByte, PositionAndRange };

// A range is written with one byte more than its count.
Error transfer(OpenFile& file, bool isWrite) {
  const auto kind = static_cast<Kind>(ram(kKind));
  if (kind > Kind::PositionAndRange) return Error::BadSubcall;
  if (kind >= Kind::PositionAndByte) file.seek(wordAt(kRecordOrLength), wordAt(kByteOrVolume));
  if (kind == Kind::Byte || kind == Kind::PositionAndByte)
    return isWrite ? file.write(ram(kDataOrName)) : file.read(ram(kDataOrName));

  for (int left = kind == Kind::Nothing ? 0 : wordAt(kCountOrSlot) + isWrite; left > 0; --left) {
    const Address address = wordAt(kDataOrName);
    std::uint8_t byte = isWrite ? peek(address) : 0;
    setWord(kCountOrSlot, left - 1);
    if (const Error error = isWrite ? file.write(byte) : file.read(byte); error != Error::None) return error;
    if (!isWrite) poke(address, byte);
    setWord(kDataOrName, address + 1);
  }
  return Error::None;
}

Error useOpenFile(Call call) {
  OpenFile* file = files.findByWorkArea(wordAt(kPartsInList));
  if (!file) return call == Call::Close ? Error::None : Error::Io;
  if (call == Call::Read || call == Call::Write) {
    const Error error = transfer(*file, call == Call::Write);
    fillBuffer(*file);
    return error;
  }
  if (call == Call::Close)
    files.close(file);
  else
    file->seek(wordAt(kRecordOrLength), wordAt(kByteOrVolume));
  return Error::None;
}

// A missing file that is made is still reported, but with the carry clear.
Error openFile(bool mayCreate) {
  files.close(files.findByWorkArea(wordAt(kPartsInList)));
  const auto type = static_cast<Dos33::FileType>(ram(kListType));
  Error error = Error::None;
  OpenFile* file = files.open(nameAt(wordAt(kDataOrName)), mayCreate ? std::optional(type) : std::nullopt, error);
  if (!file) return error;
  if (file->wasWritten) ram(kListResult) = static_cast<std::uint8_t>(Error::FileNotFound);
  file->workArea = wordAt(kPartsInList);
  file->listBuffer = wordAt(kPartsInList + 2);
  file->dataBuffer = wordAt(kPartsInList + 4);
  fillBuffer(*file);
  file->recordLength = wordAt(kRecordOrLength) == 0 ? 1 : wordAt(kRecordOrLength);
  ram(kListType) = static_cast<int>(file->file.entry().type) | (file->file.entry().locked ? kHighBit : 0);
  return Error::None;
}

Error changeEntry(Call call) {
  Dos33& disk = drive.disk();
  const std::optional<Dos33::Entry> entry = disk.find(nameAt(wordAt(kDataOrName)));
  if (!entry) return Error::FileNotFound;
  if (entry->locked && (call == Call::Delete || call == Call::Rename)) return Error::FileLocked;
  if (call == Call::Delete) disk.remove(*entry);
  if (call == Call::Rename) disk.rename(*entry, nameAt(wordAt(kRecordOrLength)));
  if (call == Call::Lock || call == Call::Unlock) disk.setLocked(*entry, call == Call::Lock);
  return Error::None;
}

Error performCall(Call call, bool mayCreate) {
  if (call > Call::Verify) return Error::Range;
  if (call == Call::Nothing) return Error::None;
  if (call == Call::Close || call == Call::Read || call == Call::Write || call == Call::Position)
    return useOpenFile(call);

  const bool anyVolume = call == Call::Catalogue || call == Call::Initialise;
  const Error error = drive.select(ram(kCountOrSlot), ram(kListDrive), anyVolume ? 0 : ram(kByteOrVolume));
  noteRequest(ram(kCountOrSlot), ram(kListDrive));
  if (error != Error::None) return error;
  if (call == Call::Open) return openFile(mayCreate);
  if (!anyVolume) return changeEntry(call);
  if (call == Call::Catalogue)
    printCatalogue();
  else
    drive.format(ram(kByteOrVolume));
  return Error::None;
}

void transferSector() {
  microsoft::exposeVariables();
  const Address fields = processor.a << 8 | processor.y;
  const SectorResult result = performSectorRequest(fields);
  poke(fields + request::kResult, static_cast<std::uint8_t>(result));
  poke(fields + request::kVolumeFound, drive.volume());
  poke(fields + request::kLastSlot, ram(fields + request::kSlot));
  poke(fields + request::kLastDrive, ram(fields + request::kDrive));
  processor.setFlag(cpu::Mos6502::kCarry, result != SectorResult::Done);
}

// The file manager's inner routines, with which programs read the catalogue. An error leaves the file manager.
void transferInside(std::uint8_t command, std::uint8_t track, std::uint8_t sector) {
  microsoft::exposeVariables();
  ram(kSectorRequest + request::kSlot) = ram(kWorkSlot);
  ram(kSectorRequest + request::kDrive) = ram(kWorkDrive);
  ram(kSectorRequest + request::kVolume) = 0;
  ram(kSectorRequest + request::kTrack) = track;
  ram(kSectorRequest + request::kSector) = sector;
  ram(kSectorRequest + request::kCommand) = command;
  const bool failed = performSectorRequest(kSectorRequest) != SectorResult::Done;
  ram(kByteOrVolume) = ram(kSectorRequest + request::kVolumeFound) = drive.volume();
  processor.setFlag(cpu::Mos6502::kCarry, failed);
  if (!failed) return;
  ram(kListResult) = static_cast<std::uint8_t>(Error::Io);
  processor.s = ram(kStackAtEntry);
}

void transferContents(SectorCommand command) {
  setWord(kSectorRequest + request::kBuffer, kContentsBuffer);
  transferInside(static_cast<std::uint8_t>(command), ram(kContentsTrack), 0);
}

void transferCatalogueSector(SectorCommand command) {
  setWord(kSectorRequest + request::kBuffer, kCatalogueBuffer);
  transferInside(static_cast<std::uint8_t>(command), ram(kCatalogueSector), ram(kCatalogueSector + 1));
}

// The carry asks for the next sector, and stays set if there is none.
void readCatalogue() {
  const bool wantsNext = processor.flag(cpu::Mos6502::kCarry);
  const Address link = (wantsNext ? kCatalogueBuffer : kContentsBuffer) + disk::dos33::kLink;
  if (wantsNext && ram(link) == 0) return;
  setWord(kCatalogueSector, wordAt(link));
  transferCatalogueSector(SectorCommand::Read);
}

void findNextEntry() {
  constexpr int kAfterLastEntry = Dos33::kSectorSize - disk::dos33::kFirstEntry;
  processor.a = processor.x = ram(kEntryPlace) + disk::dos33::kEntrySize;
  processor.setZeroAndNegative(processor.x - kAfterLastEntry);
  processor.setFlag(cpu::Mos6502::kCarry, processor.x >= kAfterLastEntry);
}

void callFileManager(bool mayCreate) {
  microsoft::exposeVariables();
  ram(kListResult) = 0;
  const Error error = performCall(static_cast<Call>(ram(kCall)), mayCreate);
  if (error != Error::None) ram(kListResult) = static_cast<std::uint8_t>(error);
  processor.setFlag(cpu::Mos6502::kCarry, error != Error::None);
}

// The end of the data is no error here, but a zero.
void callFileManagerOrFail() {
  callFileManager(false);
  if (!processor.flag(cpu::Mos6502::kCarry)) return;
  if (static_cast<Error>(ram(kListResult)) == Error::EndOfData)
    ram(kDataOrName) = 0;
  else
    fail(static_cast<Error>(ram(kListResult)));
}

void printThroughDos() {
  interceptOutput(processor.a);
  processor.setZeroAndNegative(processor.x);
  processor.setFlag(cpu::Mos6502::kCarry, true);
}

// Z is set if that BASIC is there.
bool hasBasic() {
  processor.setZeroAndNegative(processor.a ^ peek(kBasicEntry));
  return processor.flag(cpu::Mos6502::kZero);
}

void tryCardThenRom() {
  constexpr Address kReadCard = kLanguageCard;
  constexpr Address kReadRom = kLanguageCard + 1;
  poke(kReadCard, 0);
  if (hasBasic()) return;
  poke(kReadRom, 0);
  hasBasic();
}

void selectBasic() {
  if (!hasBasic()) tryCardThenRom();
}

void warmStart() {
  connect();
  ram(kMonitored) = 0;
  endReadAndWrite();
  microsoft::continueAt(wordAt(kPromptVector));
}

template <auto routine>
void underDos() {
  if (system::require(system::Kind::Dos)) routine();
}

constexpr microsoft::Service kServices[] = {
#define SERVICE(address, name, description, ...) {address, underDos<__VA_ARGS__>},
#include "runtime/machine/apple2/dos/services.def"
#undef SERVICE
};

}  // namespace

std::span<const microsoft::Service> services() {
  return kServices;
}

void boot() {
  monitor::selectInput(0);
  monitor::selectOutput(0);
  ram(kExecActive) = 0;
  startAfresh();
  resetProgramStart();
  drive.select(kDriveSlot, 1, 0);
  const std::string greeting = drive.disk().greeting();
  if (!drive.disk().find(greeting)) return microsoft::interpreter::halt(basic::Halt::End);
  setWord(kVolume, 0);
  ram(kSlot) = kDriveSlot;
  ram(kDrive) = 1;
  loadAndRun({.name = greeting});
}

}  // namespace typein::apple2::dos
