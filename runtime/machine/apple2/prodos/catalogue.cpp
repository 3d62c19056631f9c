#include "runtime/machine/apple2/prodos/catalogue.h"

#include "runtime/disk/prodos_structures.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/prodos/mli/files.h"
#include "runtime/machine/apple2/prodos/system_calls.h"

namespace typein::apple2::prodos {

namespace format = disk::prodos;

namespace {

constexpr std::size_t kNarrowWidth = 39;
constexpr std::size_t kWideWidth = 79;
constexpr Address kEntry = 0x259;  // Each is read into the input buffer, where programs look at the last.

constexpr std::string_view kHeadings =
    " NAME           TYPE  BLOCKS  MODIFIED         CREATED          ENDFILE SUBTYPE";

enum class Part : std::uint8_t { Headings, Gap, Entries, Totals, End };
Part part = Part::Gap;

void putEndingAt(std::string& row, std::size_t last, std::string_view text) {
  row.replace(last + 1 - text.size(), text.size(), text);
}

std::string twoDigits(std::uint32_t number) {
  return std::to_string(100 + number).substr(1);
}

std::string hexByte(int byte) {
  return {kHexDigits[byte >> 4], kHexDigits[byte & 0xF]};
}

// A date has seven bits of year, four of month and five of day. The minute and the hour have a byte each.
void putDate(std::string& row, std::size_t last, Address stamp) {
  constexpr std::string_view kMonths = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC";
  constexpr std::size_t kTimeWidth = 6;
  const int year = wordAt(stamp) >> 9;
  const std::size_t month = wordAt(stamp) >> 5 & 0xF;
  const int day = wordAt(stamp) & 0x1F;
  if (month < 1 || month > 12 || day == 0 || year >= 100) return putEndingAt(row, last - kTimeWidth, "<NO DATE>");
  const int minute = ram(stamp + 2) < 60 ? ram(stamp + 2) : 0;
  const int hour = ram(stamp + 3) < 24 ? ram(stamp + 3) : 0;
  const std::string monthName(kMonths.substr(3 * (month - 1), 3));
  putEndingAt(row, last - kTimeWidth, std::to_string(day) + '-' + monthName + '-' + twoDigits(year));
  putEndingAt(row, last, std::to_string(hour) + ':' + twoDigits(minute));
}

std::string entryName() {
  return {&ram(kEntry + format::kName), &ram(kEntry + format::kName) + (ram(kEntry) & 0xF)};
}

std::string entryRow() {
  constexpr std::uint8_t kMayChange = ProDos::kUnlocked & ~ProDos::kMayRead;
  const auto type = static_cast<FileType>(ram(kEntry + format::kType));
  const int auxType = wordAt(kEntry + format::kAuxType);
  std::string row = ((ram(kEntry + format::kAccess) & kMayChange) == kMayChange ? ' ' : '*') + entryName();
  row.resize(kWideWidth, ' ');
  putEndingAt(row, 19, ProDos::typeName(type));
  putEndingAt(row, 27, std::to_string(wordAt(kEntry + format::kBlocksUsed)));
  putDate(row, 44, kEntry + format::kModified);
  putDate(row, 61, kEntry + format::kCreated);
  putEndingAt(row, 70, std::to_string(numberAt(kEntry + format::kSize, 3)));
  if (type == FileType::Binary) putEndingAt(row, 78, "A=$" + hexByte(auxType >> 8) + hexByte(auxType & 0xFF));
  if (type == FileType::Text) {
    putEndingAt(row, 73, "R=");
    putEndingAt(row, 78, std::to_string(auxType));
  }
  return row;
}

// Asking after the volume leaves its name at kPath, and its size where a file's would be.
std::string totalsRow(const ProDos& volume) {
  mli::putText(kPath, '/' + volume.name());
  getInformation();
  const int total = wordAt(kFileAuxType);
  const int used = wordAt(kFileBlocks);
  std::string row = "BLOCKS FREE:          BLOCKS USED:          TOTAL BLOCKS:";
  row.resize(kWideWidth, ' ');
  putEndingAt(row, 16, std::to_string(total - used));
  putEndingAt(row, 38, std::to_string(used));
  putEndingAt(row, 61, std::to_string(total));
  return row;
}

bool readTitle(int file, std::string& title) {
  if (!setPosition(Call::SetMark, file, format::kFirstEntry) || !transfer(Call::Read, file, kEntry, format::kEntrySize))
    return false;
  title = (ram(kEntry) >> 4 == static_cast<int>(ProDos::Storage::Volume) ? "/" : "") + entryName();
  return true;
}

// The mark is always just after an entry.
bool readEntry(int file) {
  do {
    std::uint32_t mark = position(Call::GetMark, file);
    if (mark % ProDos::kBlockSize + format::kEntrySize > ProDos::kBlockSize)
      mark += ProDos::kBlockSize - mark % ProDos::kBlockSize + format::kFirstEntry;
    if (!setPosition(Call::SetMark, file, mark) || !transfer(Call::Read, file, kEntry, format::kEntrySize))
      return false;
  } while (ram(kEntry) >> 4 == 0);
  return true;
}

}  // namespace

bool printCatalogue(bool isWide) {
  const auto printRow = [isWide](std::string row) {
    row.resize(isWide ? kWideWidth : kNarrowWidth, ' ');
    monitor::outputText(row + '\r');
  };
  const std::uint8_t wantedType = wasGiven(takes::kType) ? ram(kType) : 0;
  if (!wasGiven(takes::kName) && !getInformation()) return false;
  setWord(kGiven, wordAt(kGiven) & ~takes::kType);
  int file = 0;
  std::string title;
  if (!openForCommand(FileType::Directory, ProDos::kMayRead, file) || !readTitle(file, title)) return false;
  const ProDos& volume = *mli::openFile(file)->volume;

  monitor::output(kReturn);
  printRow(title);
  monitor::output(kReturn);
  printRow(std::string(kHeadings));
  monitor::output(kReturn);
  while (!run.interrupted() && keyboard.latch() != control('C') && readEntry(file)) {
    if (wantedType == 0 || ram(kEntry + format::kType) == wantedType) printRow(entryRow());
  }
  if (ram(kRunning) == 0 && keyboard.latch() == control('C')) keyboard.clearStrobe();
  useFile(Call::Close, file);
  monitor::output(kReturn);
  printRow(totalsRow(volume));
  monitor::output(kReturn);
  return true;
}

// A READ in the middle of the entries gives an empty row first.
void beginDirectoryRows() {
  part = Part::Gap;
}

bool nextDirectoryRow(int file, std::string& row) {
  if (!mli::openFile(file)) return failWith(Error::FileNotOpen);
  if (position(Call::GetMark, file) == 0) {
    part = Part::Headings;
    return readTitle(file, row);
  }
  if (part == Part::Entries && readEntry(file)) {
    row = entryRow();
    return true;
  }
  if (part == Part::End) return failWith(Error::EndOfData);
  if (part == Part::Headings) row = kHeadings;
  if (part == Part::Totals) row = totalsRow(*mli::openFile(file)->volume);
  part = static_cast<Part>(static_cast<int>(part) + 1);
  return true;
}

}  // namespace typein::apple2::prodos
