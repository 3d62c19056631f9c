#include "runtime/machine/apple2/dos/catalogue.h"

#include "runtime/disk/dos33_structures.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/drive.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"

#include <algorithm>
#include <array>
#include <bit>

namespace typein::apple2::dos {

using disk::Dos33;
namespace format = disk::dos33;

namespace {

// Magazines' favourite POKEs change these operands of CATALOG's code, or put a NOP or an RTS on an instruction.
constexpr Address kRowsAtFirst = 44452;
constexpr Address kHeadingLength = 44464;  // These three are less one.
constexpr Address kNameLength = 44567;
constexpr Address kDigits = 44611;
constexpr Address kRowsAfterPause = 44605;
constexpr Address kUnlockedMark = 44508;
constexpr Address kLockedMark = 44515;
constexpr Address kAfterType = 44541;
constexpr Address kAfterSize = 44559;
constexpr Address kPrintsVolume = 44480;
constexpr Address kSkipsDeleted = 44505;
constexpr Address kBlankRows[] = {44456, 44459};
constexpr Address kBranchIfUnlocked = 44513;
constexpr std::uint8_t kToNextEntry = 67;
constexpr Address kEndsRow = 44578;
constexpr Address kCountsRow = 44596;
constexpr Address kPauses = 44601;
constexpr Address kTypeLetters = 0xB3A7;
constexpr Address kHeading = 0xB3AF;  // Backwards.

constexpr int kMostSectors = 256;

bool isPatched(Address instruction) {
  constexpr std::uint8_t kNoOperation = 0xEA;
  return ram(instruction) == kNoOperation || ram(instruction) == kReturnOpcode;
}

void readContents() {
  std::ranges::copy(drive.disk().data(drive.disk().contents()), &ram(kContentsBuffer));
  ram(kContentsTrack) = drive.disk().contents().track;
}

void readCatalogueSector(Dos33::Sector sector) {
  std::ranges::copy(drive.disk().data(sector), &ram(kCatalogueBuffer));
  ram(kCatalogueSector) = ram(kSectorRequest + request::kTrack) = sector.track;
  ram(kCatalogueSector + 1) = ram(kSectorRequest + request::kSector) = sector.number;
  setWord(kSectorRequest + request::kBuffer, kCatalogueBuffer);
}

void readSectorOf(std::size_t offset) {
  readCatalogueSector({static_cast<std::uint8_t>(offset / Dos33::kTrackSize),
                       static_cast<std::uint8_t>(offset % Dos33::kTrackSize / Dos33::kSectorSize)});
}

void printHeading() {
  ram(kRowsLeft) = ram(kRowsAtFirst);
  for (const Address call : kBlankRows)
    if (!isPatched(call)) endCatalogueRow();
  for (int i = ram(kHeadingLength); i >= 0; --i)
    monitor::output(ram(kHeading + i));
  if (!isPatched(kPrintsVolume)) printNumber(drive.volume());
  endCatalogueRow();
  endCatalogueRow();
}

void printEntry(Address entry) {
  const std::uint8_t type = ram(entry + format::kEntryType);
  if (!(type & format::kLockedBit) && ram(kBranchIfUnlocked) == kToNextEntry) return;
  monitor::output(ram(type & format::kLockedBit ? kLockedMark : kUnlockedMark));
  monitor::output(ram(kTypeLetters + std::bit_width(type & 0x7FU)));
  monitor::output(ram(kAfterType));
  printNumber(ram(entry + format::kEntrySectors));  // So a file of 256 sectors seems to have none.
  monitor::output(ram(kAfterSize));
  for (int i = 0; i <= ram(kNameLength); ++i)
    monitor::output(ram(entry + format::kEntryName + i));
  if (!isPatched(kEndsRow)) endCatalogueRow();
}

// Gives false at the first entry that was never used.
bool printSector() {
  for (int entry = kCatalogueBuffer + format::kFirstEntry; entry < kCatalogueBuffer + Dos33::kSectorSize;
       entry += format::kEntrySize) {
    if (ram(entry) == 0 || run.interrupted()) return false;
    if (ram(entry) < kHighBit || isPatched(kSkipsDeleted)) printEntry(entry);
  }
  return true;
}

}  // namespace

void initialiseCatalogueStyle() {
  constexpr std::string_view kTitle = "DISK VOLUME ";
  constexpr int kRowsPerPage = 21;
  ram(kRowsAtFirst) = kRowsPerPage + 1;
  ram(kRowsAfterPause) = kRowsPerPage;
  ram(kHeadingLength) = kTitle.size() - 1;
  ram(kNameLength) = Dos33::kNameLength - 1;
  ram(kDigits) = 2;
  ram(kUnlockedMark) = ram(kAfterType) = ram(kAfterSize) = kBlank;
  ram(kLockedMark) = high('*');
  std::transform(kTitle.rbegin(), kTitle.rend(), &ram(kHeading), high);
  for (int bit = 0; bit < 8; ++bit)
    ram(kTypeLetters + bit) = high(Dos33::typeLetter(static_cast<Dos33::FileType>(1 << bit >> 1)));
}

bool isCatalogueStyle(Address address) {
  static constexpr Address kOperands[] = {kRowsAtFirst,  kHeadingLength, kNameLength, kDigits,    kRowsAfterPause,
                                          kUnlockedMark, kLockedMark,    kAfterType,  kAfterSize, kBranchIfUnlocked};
  static constexpr Address kInstructions[] = {kPrintsVolume, kSkipsDeleted, kBlankRows[0], kBlankRows[1],
                                              kEndsRow,      kCountsRow,    kPauses};
  constexpr int kLongestInstruction = 3;
  return std::ranges::count(kOperands, address) != 0 || std::ranges::any_of(kInstructions, [=](Address start) {
           return address >= start && address < start + kLongestInstruction;
         });
}

void printNumber(std::uint8_t number) {
  constexpr std::array<std::uint8_t, 3> kUnits = {1, 10, 100};
  for (int place = std::min<int>(ram(kDigits), 2); place >= 0; --place) {
    monitor::output(high('0') | number / kUnits[place]);
    number %= kUnits[place];
  }
}

void endCatalogueRow() {
  monitor::output(kReturn);
  if (isPatched(kCountsRow) || --ram(kRowsLeft) != 0 || run.interrupted()) return;
  if (!isPatched(kPauses)) monitor::readKey();
  ram(kRowsLeft) = ram(kRowsAfterPause);
}

void printCatalogue() {
  readContents();
  printHeading();
  Address link = kContentsBuffer + format::kLink;
  for (int count = 0; ram(link) != 0; ++count, link = kCatalogueBuffer + format::kLink) {
    const Dos33::Sector sector = {ram(link), ram(link + 1)};
    if (!drive.disk().exists(sector) || count == kMostSectors) return fail(Error::Io);
    readCatalogueSector(sector);
    if (!printSector()) break;
  }
}

void rememberCatalogue(const std::optional<Dos33::Entry>& file) {
  readContents();
  const std::optional<std::size_t> offset = file ? file->offset : drive.disk().catalogue().freeEntry;
  if (!offset) return;
  readSectorOf(*offset);
  ram(kEntryPlace) = *offset % Dos33::kSectorSize - format::kFirstEntry;
}

}  // namespace typein::apple2::dos
