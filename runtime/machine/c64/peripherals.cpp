#include "runtime/machine/c64/peripherals.h"

#include "runtime/abi/microsoft_roms.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/devices/drive.h"
#include "runtime/machine/c64/devices/printer.h"
#include "runtime/machine/c64/kernal/files.h"
#include "runtime/machine/c64/kernal/serial.h"
#include "runtime/machine/c64/kernal/variables.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace typein::c64::peripherals {
namespace {

using basic::run;
using disk::CbmDisk;

constexpr int kProgramStart = microsoft::kCommodoreLayout.firstProgramByte;
constexpr std::string_view kTapeFile = "tape.tap";
constexpr std::string_view kPaperFile = "printer.txt";

std::vector<std::optional<CbmDisk>> disks;
int inserted = 0;
std::optional<Drive> drive;
std::optional<Tape> tape;
std::optional<Printer> printer;

std::string diskFile() {
  const std::vector<abi::Disk>& given = run.manifest().disks;
  return given.empty() ? "disk.d64" : given[inserted].name;
}

// A saved image that cannot be read ends the run, so that it is not written over.
void refuseDamaged(std::string_view file, std::string_view why) {
  run.end(host::Ending::Error, std::string(file) + " in the save folder cannot be used: " + std::string(why));
}

CbmDisk* insertedDisk() {
  const std::vector<abi::Disk>& given = run.manifest().disks;
  disks.resize(std::max<std::size_t>(given.size(), 1));
  std::optional<CbmDisk>& disk = disks[inserted];
  if (disk) return &*disk;
  std::string whyNot;
  if (std::optional<CbmDisk::Bytes> saved = run.host().loadSaved(diskFile()))
    disk = CbmDisk::open(std::move(*saved), whyNot);
  else
    disk = given.empty() ? CbmDisk::blank("TYPEIN") : CbmDisk::open(given[inserted].image, whyNot);
  if (!disk) refuseDamaged(diskFile(), whyNot);
  return disk ? &*disk : nullptr;
}

Tape* insertedTape() {
  if (tape) return &*tape;
  const auto saved = run.host().loadSaved(kTapeFile);
  tape = saved ? Tape::fromImage(*saved) : Tape();
  if (!tape) refuseDamaged(kTapeFile, "it is not a tape image, or a block of it is damaged");
  return tape ? &*tape : nullptr;
}

Drive* connectedDrive() {
  if (!drive)
    if (CbmDisk* disk = insertedDisk()) drive.emplace(*disk);
  return drive ? &*drive : nullptr;
}

Printer* connectedPrinter() {
  if (!printer) printer.emplace([](std::string_view text) { run.host().append(kPaperFile, text); });
  return &*printer;
}

// The search begins after the running program, where the tape would be.
std::optional<TapeFile> findOnDisk(const CbmDisk& disk, std::string_view startOfName, bool data) {
  static std::string lastFound;
  std::vector<CbmDisk::Entry> entries = disk.directory().entries;
  const auto last =
      std::ranges::find(entries, lastFound.empty() ? run.program().name : lastFound, &CbmDisk::Entry::name);
  if (last != entries.end()) std::rotate(entries.begin(), last + 1, entries.end());
  for (const CbmDisk::Entry& entry : entries) {
    if (entry.type != (data ? CbmDisk::FileType::Sequential : CbmDisk::FileType::Program)) continue;
    const CbmDisk::Bytes bytes = disk.read(entry).bytes;
    if (!entry.name.starts_with(startOfName) || (!data && bytes.size() < 2)) continue;
    lastFound = entry.name;
    if (data) return TapeFile{TapeFile::Kind::Data, entry.name, 0, bytes};
    const auto address = static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
    // Only BASIC programs begin one byte into a page.
    const TapeFile::Kind kind = bytes[0] == 1 ? TapeFile::Kind::Program : TapeFile::Kind::FixedProgram;
    return TapeFile{kind, entry.name, address, {bytes.begin() + 2, bytes.end()}};
  }
  return std::nullopt;
}

std::optional<CbmDisk::Entry> findRunningProgram(const CbmDisk& disk) {
  for (const CbmDisk::Entry& entry : disk.directory().entries)
    if (entry.type == CbmDisk::FileType::Program && CbmDisk::asciiName(entry.name) == run.program().name) return entry;
  return std::nullopt;
}

}  // namespace

void leaveTracesOfLoad() {
  if (run.manifest().disks.empty() || run.program().name.empty()) return;
  const CbmDisk* disk = insertedDisk();
  const std::optional<CbmDisk::Entry> entry = disk ? findRunningProgram(*disk) : std::nullopt;
  if (!entry) return;
  connectedDrive()->hasLoaded(entry->first);
  ram::status = kernal::kEndOfFile;
  ram::file = 1;
  ram::device = kernal::kDrive;
  ram::secondary = serial::kData | Drive::kLoadChannel;
  setWord(kEndAddress, kProgramStart + run.program().image.size());
}

bool busIsEmpty() {
  return run.manifest().disks.empty() && run.host().isReplay();
}

SerialDevice* serialDevice(int number) {
  if (busIsEmpty()) return nullptr;
  if (number == kernal::kPrinter) return connectedPrinter();
  return number == (drive ? drive->deviceNumber() : kernal::kDrive) ? connectedDrive() : nullptr;
}

void keepDisk() {
  if (!drive) return;
  if (std::exchange(drive->ranOwnCode, false))
    run.refuse("machine code that runs inside the disk drive is not emulated");
  const std::optional<CbmDisk> changed = drive->takeChangedDisk();
  if (changed && !run.host().save(diskFile(), changed->image())) drive->reportFailedSave();
}

std::vector<std::string> otherSaves() {
  std::vector<std::string> names{std::string(kTapeFile), std::string(kPaperFile)};
  if (run.manifest().disks.empty()) names.insert(names.begin(), diskFile());
  return names;
}

int currentDisk() {
  return inserted;
}

void insertDisk(int disk) {
  if (disk == inserted || disk < 0 || disk >= static_cast<int>(run.manifest().disks.size())) return;
  if (drive) drive->finishFiles();
  keepDisk();
  inserted = disk;
  if (!drive) return;
  if (CbmDisk* next = insertedDisk())
    drive->insert(*next);
  else
    drive.reset();
}

std::optional<TapeFile> findOnTape(std::string_view startOfName, bool data) {
  Tape* cassette = insertedTape();
  if (!cassette) return std::nullopt;
  if (const TapeFile* file = cassette->find(startOfName, data)) return *file;
  const CbmDisk* disk = insertedDisk();
  return disk ? findOnDisk(*disk, startOfName, data) : std::nullopt;
}

void recordOnTape(TapeFile file) {
  Tape* cassette = insertedTape();
  if (!cassette) return;
  cassette->record(std::move(file));
  const std::vector<std::uint8_t> image = cassette->image();
  run.host().save(kTapeFile, image);
  if (image.size() > host::kLargestSave) run.end(host::Ending::Error, "the tape has run out");
}

void shutDown() {
  if (drive) drive->finishFiles();
  keepDisk();
  if (printer) printer->flush();
}

}  // namespace typein::c64::peripherals
