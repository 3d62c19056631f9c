#include "runtime/machine/apple2/dos/buffers.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/disk/dos33_structures.h"
#include "runtime/machine/apple2/dos/command_line.h"
#include "runtime/machine/apple2/dos/state.h"

#include <algorithm>

namespace typein::apple2::dos {

using disk::Dos33;
namespace format = disk::dos33;

namespace {

constexpr int kParts = 3;
constexpr int kWorkAreaSize = 45;
constexpr int kLink = 36;
constexpr int kNameAndPointers = 38;

// The file manager's own copy of the work area.
constexpr Address kFirstList = 0xB5D1;
constexpr Address kSectorCount = 0xB5EE;
constexpr Address kFileType = 0xB5F6;

void copySector(const Dos33& disk, Dos33::Sector sector, Address to) {
  for (const std::uint8_t byte : disk.data(sector))
    microsoft::poke(to++, byte);
}

}  // namespace

// Below each name lie a work area, a list of sectors and a sector of data. After it are pointers to those, and a link.
void buildBuffers() {
  microsoft::exposeVariables();
  Address name = wordAt(kFirstBuffer);
  Address bottom = name + kNameAndPointers;
  for (int left = ram(kBufferCount); left > 0; --left, name = bottom - kNameAndPointers) {
    const Address pointers = name + Dos33::kNameLength;
    ram(name) = 0;
    for (int part = 0; part < kParts; ++part) {
      bottom = name - kWorkAreaSize - part * Dos33::kSectorSize;
      setWord(pointers + 2 * part, bottom);
    }
    setWord(name + kLink, left == 1 ? 0 : bottom - kNameAndPointers);
  }
  setWord(microsoft::layout.memoryTop, bottom);
  setWord(microsoft::layout.strings, bottom);
}

Address lastBuffer() {
  Address name = wordAt(kFirstBuffer);
  for (int count = 1; count < kMostBuffers && wordAt(name + kLink) != 0; ++count)
    name = wordAt(name + kLink);
  return name;
}

void takeBuffer(OpenFile& file) {
  Address name = wordAt(kFirstBuffer);
  for (int count = 0; count < kMostBuffers && name != 0 && name < kDevices; ++count, name = wordAt(name + kLink)) {
    if (ram(name) == 0) file.buffer = name;
  }
  if (file.buffer == 0) return;
  putName(file.buffer, file.file.entry().name);
  for (int part = 0; part < kParts; ++part)
    setWord(kPartsInList + 2 * part, wordAt(file.buffer + Dos33::kNameLength + 2 * part));
  file.listBuffer = wordAt(kPartsInList + 2);
  file.dataBuffer = wordAt(kPartsInList + 4);
}

void releaseBuffer(const OpenFile& file) {
  if (file.buffer != 0) ram(file.buffer) = 0;
}

void fillBuffer(const OpenFile& file) {
  const Dos33& disk = file.disk();
  const Dos33::Entry& entry = file.file.entry();
  format::setSector({&ram(kFirstList), 2}, 0, entry.firstList);
  setWord(kSectorCount, entry.sectors);
  ram(kFileType) = static_cast<std::uint8_t>(entry.type) | (entry.locked ? format::kLockedBit : 0);

  const std::uint32_t number = (std::max(file.file.position, 1U) - 1) / Dos33::kSectorSize;
  Dos33::Sector list = entry.firstList;
  for (std::uint32_t passed = format::kPairsPerList; passed <= number && disk.exists(list);
       passed += format::kPairsPerList)
    list = format::sectorAt(disk.data(list), format::kLink);
  if (file.listBuffer == 0 || list.track == 0 || !disk.exists(list)) return;
  copySector(disk, list, file.listBuffer);
  const Dos33::Sector data =
      format::sectorAt(disk.data(list), static_cast<int>(format::kFirstPair + 2 * (number % format::kPairsPerList)));
  if (file.file.position == 0 || data.track == 0 || !disk.exists(data)) return;
  copySector(disk, data, file.dataBuffer);
  ram(kSectorRequest + request::kTrack) = data.track;
  ram(kSectorRequest + request::kSector) = data.number;
}

}  // namespace typein::apple2::dos
