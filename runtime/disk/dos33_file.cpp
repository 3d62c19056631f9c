#include "runtime/disk/dos33_file.h"

#include "runtime/disk/dos33_structures.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace typein::disk {

using namespace dos33;

namespace {

constexpr std::uint32_t kBytesPerList = kPairsPerList * Dos33::kSectorSize;

int pairOffset(std::uint32_t position) {
  return kFirstPair + 2 * static_cast<int>(position % kBytesPerList / Dos33::kSectorSize);
}

}  // namespace

Dos33File::Dos33File(const Dos33& disk, Dos33::Entry existing)
    : file(std::move(existing)), lists(disk.follow(file.firstList)) {}

std::optional<Dos33File> Dos33File::create(Dos33& disk, std::string_view name, Dos33::FileType type, Error& error) {
  const Dos33::Catalogue catalogue = disk.catalogue();
  if (!catalogue.freeEntry) {
    error = catalogue.error == Error::None ? Error::DiskFull : catalogue.error;
    return std::nullopt;
  }
  Dos33File created;
  error = created.addList(disk);
  if (error != Error::None) return std::nullopt;
  created.file.name = name.substr(0, Dos33::kNameLength);
  created.file.type = type;
  created.file.firstList = created.lists.sectors.front();
  created.file.offset = *catalogue.freeEntry;
  disk.store(created.file);
  return created;
}

Dos33File::Error Dos33File::read(const Dos33& disk, std::uint8_t& byte) {
  const std::size_t list = position / kBytesPerList;
  if (list >= lists.sectors.size()) return lists.error == Error::None ? Error::EndOfData : lists.error;
  const Dos33::Sector sector = sectorAt(disk.data(lists.sectors[list]), pairOffset(position));
  if (sector.track == 0) return Error::EndOfData;
  if (!disk.exists(sector)) return Error::IllegalSector;
  byte = disk.data(sector)[position++ % Dos33::kSectorSize];
  return Error::None;
}

Dos33File::Error Dos33File::write(Dos33& disk, std::uint8_t byte) {
  if (file.locked) return Error::FileLocked;
  while (position / kBytesPerList >= lists.sectors.size()) {
    if (const Error error = addList(disk); error != Error::None) return error;
  }
  const Dos33::Sector list = lists.sectors[position / kBytesPerList];
  Dos33::Sector sector = sectorAt(disk.data(list), pairOffset(position));
  if (sector.track == 0) {
    const std::optional<Dos33::Sector> fresh = allocate(disk);
    if (!fresh) return Error::DiskFull;
    sector = *fresh;
    setSector(disk.change(list), pairOffset(position), sector);
  }
  if (!disk.exists(sector)) return Error::IllegalSector;
  disk.change(sector)[position++ % Dos33::kSectorSize] = byte;
  return Error::None;
}

void Dos33File::close(Dos33& disk) const {
  if (!hasGrown) return;
  disk.release(claim);
  Dos33::Entry stored = disk.entryAt(file.offset);
  stored.sectors = file.sectors;
  disk.store(stored);
}

// The highest sector of the claimed track, cleared.
std::optional<Dos33::Sector> Dos33File::allocate(Dos33& disk) {
  if (claim.sectors == 0) {
    const std::optional<Dos33::Claim> next = disk.claimTrack();
    if (!next) return std::nullopt;
    claim = *next;
  }
  const Dos33::Sector sector = {claim.track, static_cast<std::uint8_t>(std::bit_width(claim.sectors) - 1)};
  claim.sectors &= ~(1 << sector.number);
  std::ranges::fill(disk.change(sector), 0);
  ++file.sectors;
  hasGrown = true;
  return sector;
}

Dos33File::Error Dos33File::addList(Dos33& disk) {
  if (lists.error != Error::None) return lists.error;
  const std::optional<Dos33::Sector> list = allocate(disk);
  if (!list) return Error::DiskFull;
  const std::size_t start = lists.sectors.size() * kPairsPerList;
  disk.change(*list)[kListStart] = start;
  disk.change(*list)[kListStart + 1] = start >> 8;
  if (!lists.sectors.empty()) setSector(disk.change(lists.sectors.back()), kLink, *list);
  lists.sectors.push_back(*list);
  return Error::None;
}

}  // namespace typein::disk
