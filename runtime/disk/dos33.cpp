// Recognising and reading DOS 3.3 disks.
#include "runtime/disk/dos33.h"

#include "runtime/disk/dos33_file.h"
#include "runtime/disk/dos33_structures.h"
#include "runtime/disk/prodos.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace typein::disk {

using namespace dos33;

namespace {

constexpr int kMostTracks = 40;

std::string wrongSize(std::size_t size) {
  const std::size_t expected = static_cast<std::size_t>(Dos33::kStandardTracks) * Dos33::kTrackSize;
  const std::string sizes = std::to_string(size) + " bytes, and a DOS 3.3 disk has " + std::to_string(expected);
  return (size < expected ? "it is cut short: it has " : "it has ") + sizes;
}

}  // namespace

Dos33::Dos33(Bytes image) : bytes(std::move(image)), contentsSector{kCatalogueTrack, 0} {
  if (looksLikeContents(contentsSector)) return;
  for (Sector other{1, 0}; exists(other); ++other.track) {
    const auto fields = data(other);
    if (looksLikeContents(other) && fields[kSectorCount] == kSectorsPerTrack &&
        fields[kListCapacity] == kPairsPerList) {
      contentsSector = other;
      return;
    }
  }
}

// DOS reads a disk whatever sizes this states, so one right size is enough.
bool Dos33::looksLikeContents(Sector sector) const {
  const auto fields = data(sector);
  const Sector first = sectorAt(fields, kLink);
  return first.track != 0 && exists(first) &&
         (fields[kSectorCount] == kSectorsPerTrack || fields[kListCapacity] == kPairsPerList);
}

bool Dos33::hasImageSize(std::size_t size) {
  return size % kTrackSize == 0 && size / kTrackSize >= kStandardTracks && size / kTrackSize <= kMostTracks;
}

std::optional<Dos33> Dos33::open(Bytes image, std::string& whyNot, Order likely) {
  if (!hasImageSize(image.size())) {
    whyNot = wrongSize(image.size());
    return std::nullopt;
  }
  Dos33 reordered(ProDos::inOtherOrder(image));
  Dos33 asGiven(std::move(image));
  if (!asGiven.looksLikeContents(asGiven.contentsSector)) {
    whyNot = "it has no DOS 3.3 catalogue";
    return std::nullopt;
  }
  // In the wrong order, most lists are some other sector, and the catalogue's second sector is its last.
  const auto soundness = [](const Dos33& disk) {
    const auto hasList = [&](const Entry& entry) {
      if (!disk.exists(entry.firstList)) return false;
      const auto list = disk.data(entry.firstList);
      const Sector first = sectorAt(list, kFirstPair);
      return list[kListStart] == 0 && list[kListStart + 1] == 0 && first.track != 0 && disk.exists(first);
    };
    return std::pair(std::ranges::count_if(disk.catalogue().entries, hasList), disk.catalogueChain().sectors.size());
  };
  const auto comparison = soundness(reordered) <=> soundness(asGiven);
  if (comparison > 0 || (comparison == 0 && likely == Order::ProDos)) return reordered;
  return asGiven;
}

std::optional<Dos33> Dos33::fromDosOrder(Bytes image) {
  if (!hasImageSize(image.size())) return std::nullopt;
  return Dos33(std::move(image));
}

std::string_view Dos33::describe(Error error) {
  switch (error) {
  case Error::None:
    return "it is sound";
  case Error::EndOfData:
    return "it is shorter than its header says";
  case Error::FileExists:
    return "the disk already has a file of that name";
  case Error::FileLocked:
    return "it is locked";
  case Error::DiskFull:
    return "the disk is full";
  case Error::IllegalSector:
    return "its chain of sectors leaves the disk";
  case Error::LoopingChain:
    return "its chain of sectors loops";
  }
  return {};
}

char Dos33::typeLetter(FileType type) {
  return "TIABSRAB"[std::bit_width(static_cast<unsigned>(type) & ~kLockedBit & 0xFF)];
}

bool Dos33::exists(Sector sector) const {
  return sector.track < tracks() && sector.number < kSectorsPerTrack;
}

std::uint16_t Dos33::freeOn(int track) const {
  const auto map = data(contentsSector).subspan(kFreeMap + track * kFreeMapStride);
  return map[0] << 8 | map[1];
}

int Dos33::sectorsFree() const {
  int count = 0;
  for (int track = 0; track < tracks(); ++track)
    count += std::popcount(freeOn(track));
  return count;
}

std::string Dos33::nameAt(std::size_t offset) const {
  std::string name;
  for (std::size_t i = 0; i < kNameLength; ++i)
    name += static_cast<char>(bytes[offset + i] ^ 0x80);
  return name.erase(name.find_last_not_of(' ') + 1);
}

std::string Dos33::greeting() const {
  const std::size_t offset = offsetOf(kGreetingSector) + kGreetingName;
  return bytes[offset] < 0xC0 ? std::string() : nameAt(offset);
}

bool Dos33::hasPlaceForGreeting() const {
  const auto isOnItsTrack = [](Sector sector) { return sector.track == kGreetingSector.track; };
  return freeOn(kGreetingSector.track) == 0 && std::ranges::none_of(catalogue().entries, [&](const Entry& entry) {
           return isOnItsTrack(entry.firstList) || std::ranges::any_of(sectorsOf(entry), isOnItsTrack);
         });
}

Dos33::Chain Dos33::follow(Sector first) const {
  Chain chain;
  std::vector<bool> seen(bytes.size() / kSectorSize);
  for (Sector sector = first; sector.track != 0; sector = sectorAt(data(sector), kLink)) {
    if (!exists(sector)) return {chain.sectors, Error::IllegalSector};
    if (seen[offsetOf(sector) / kSectorSize]) return {chain.sectors, Error::LoopingChain};
    seen[offsetOf(sector) / kSectorSize] = true;
    chain.sectors.push_back(sector);
  }
  return chain;
}

Dos33::Chain Dos33::catalogueChain() const {
  return follow(sectorAt(data(contentsSector), kLink));
}

Dos33::Entry Dos33::entryAt(std::size_t offset) const {
  const std::span<const std::uint8_t> entry(&bytes[offset], kEntrySize);
  return {.name = nameAt(offset + kEntryName),
          .type = static_cast<FileType>(entry[kEntryType] & ~kLockedBit),
          .locked = (entry[kEntryType] & kLockedBit) != 0,
          .sectors = entry[kEntrySectors] | entry[kEntrySectors + 1] << 8,
          .firstList = sectorAt(entry, 0),
          .offset = offset};
}

Dos33::Catalogue Dos33::catalogue() const {
  Catalogue result;
  const Chain chain = catalogueChain();
  for (const Sector sector : chain.sectors) {
    for (int place = kFirstEntry; place + kEntrySize <= kSectorSize; place += kEntrySize) {
      const std::size_t offset = offsetOf(sector) + place;
      const bool unused = bytes[offset] == 0;
      const bool deleted = bytes[offset] >= 0x80;
      if ((unused || deleted) && !result.freeEntry) result.freeEntry = offset;
      if (unused) return result;
      if (!deleted) result.entries.push_back(entryAt(offset));
    }
  }
  result.error = chain.error;
  return result;
}

std::optional<Dos33::Entry> Dos33::find(std::string_view name) const {
  for (Entry& entry : catalogue().entries) {
    if (entry.name == name.substr(0, kNameLength)) return std::move(entry);
  }
  return std::nullopt;
}

std::vector<Dos33::Sector> Dos33::sectorsOf(const Entry& entry) const {
  std::vector<Sector> sectors;
  for (const Sector list : follow(entry.firstList).sectors)
    for (int pair = 0; pair < kPairsPerList; ++pair)
      sectors.push_back(sectorAt(data(list), kFirstPair + 2 * pair));
  while (!sectors.empty() && sectors.back().track == 0)
    sectors.pop_back();
  return sectors;
}

Dos33::Contents Dos33::readWhole(const Entry& entry) const {
  if (entry.type != FileType::Text) return read(entry);
  Contents contents;
  for (const Sector sector : sectorsOf(entry)) {
    contents.bytes.resize(contents.bytes.size() + kSectorSize);
    if (!exists(sector))
      contents.error = Error::IllegalSector;
    else if (sector.track != 0)
      std::ranges::copy(data(sector), contents.bytes.end() - kSectorSize);
  }
  while (!contents.bytes.empty() && contents.bytes.back() == 0)
    contents.bytes.pop_back();
  return contents;
}

Dos33::Contents Dos33::read(const Entry& entry) const {
  Contents contents;
  Dos33File file(*this, entry);
  const auto next = [&] {
    std::uint8_t byte = 0;
    if (contents.error == Error::None) contents.error = file.read(*this, byte);
    return byte;
  };
  const auto nextWord = [&] {
    const int low = next();
    return low | next() << 8;
  };

  if (entry.type == FileType::Binary) contents.address = nextWord();
  const std::size_t length = hasLength(entry.type) ? nextWord() : bytes.size();
  while (contents.bytes.size() < length) {
    const std::uint8_t byte = next();
    if (contents.error != Error::None || (byte == 0 && entry.type == FileType::Text)) break;
    contents.bytes.push_back(byte);
  }
  if (!hasLength(entry.type) && contents.error == Error::EndOfData) contents.error = Error::None;
  return contents;
}

}  // namespace typein::disk
