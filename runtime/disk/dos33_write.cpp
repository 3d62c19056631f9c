// Changing DOS 3.3 disks, sector for sector as DOS does.
#include "runtime/disk/dos33.h"
#include "runtime/disk/dos33_file.h"
#include "runtime/disk/dos33_structures.h"

#include <algorithm>
#include <utility>

namespace typein::disk {

using namespace dos33;

Dos33 Dos33::blank() {
  constexpr int kTracksOfDos = 3;
  Dos33 disk(Bytes(static_cast<std::size_t>(kStandardTracks) * kTrackSize));
  const std::span<std::uint8_t> contents = disk.change(disk.contentsSector);
  setSector(contents, kLink, {kCatalogueTrack, kSectorsPerTrack - 1});
  contents[kRelease] = 3;
  contents[kVolume] = 254;
  contents[kListCapacity] = kPairsPerList;
  contents[kLastClaimed] = kCatalogueTrack;
  contents[kDirection] = 1;
  contents[kTrackCount] = kStandardTracks;
  contents[kSectorCount] = kSectorsPerTrack;
  contents[kSectorLength + 1] = kSectorSize >> 8;
  for (int track = kTracksOfDos; track < kStandardTracks; ++track) {
    if (track != kCatalogueTrack) disk.setFreeOn(track, 0xFFFF);
  }
  for (std::uint8_t sector = 2; sector < kSectorsPerTrack; ++sector) {
    const std::uint8_t next = sector - 1;
    setSector(disk.change({kCatalogueTrack, sector}), kLink, {kCatalogueTrack, next});
  }
  return disk;
}

void Dos33::erase() {
  std::fill_n(changeAt(0), bytes.size(), 0);
}

void Dos33::format() {
  erase();
  contentsSector = {kCatalogueTrack, 0};
  std::ranges::copy(blank().bytes, bytes.begin());
}

std::uint8_t* Dos33::changeAt(std::size_t offset) {
  ++changes;
  return &bytes[offset];
}

void Dos33::setName(std::size_t offset, std::string_view name) {
  std::uint8_t* field = changeAt(offset);
  for (std::size_t i = 0; i < kNameLength; ++i)
    field[i] = (i < name.size() ? name[i] : ' ') ^ 0x80;
}

void Dos33::setGreeting(std::string_view name) {
  setName(offsetOf(kGreetingSector) + kGreetingName, name);
}

void Dos33::store(const Entry& entry) {
  const std::span<std::uint8_t> fields(changeAt(entry.offset), kEntrySize);
  setSector(fields, 0, entry.firstList);
  fields[kEntryType] = static_cast<std::uint8_t>(entry.type) | (entry.locked ? kLockedBit : 0);
  fields[kEntrySectors] = entry.sectors;
  fields[kEntrySectors + 1] = entry.sectors >> 8;
  setName(entry.offset + kEntryName, entry.name);
}

void Dos33::rename(const Entry& entry, std::string_view name) {
  setName(entry.offset + kEntryName, name);
}

void Dos33::setLocked(const Entry& entry, bool locked) {
  Entry changed = entry;
  changed.locked = locked;
  store(changed);
}

void Dos33::remove(const Entry& entry) {
  const auto free = [this](Sector sector) {
    if (sector.track != 0 && exists(sector)) release({sector.track, static_cast<std::uint16_t>(1 << sector.number)});
  };
  // The track is kept in the last byte of the name, for programs that undelete.
  *changeAt(entry.offset + kEntryName + kNameLength - 1) = entry.firstList.track;
  *changeAt(entry.offset) = kDeletedTrack;
  for (const Sector list : follow(entry.firstList).sectors) {
    for (int pair = 0; pair < kPairsPerList; ++pair)
      free(sectorAt(data(list), kFirstPair + 2 * pair));
    free(list);
  }
}

Dos33::Error Dos33::write(std::string_view name, FileType type, std::span<const std::uint8_t> contents,
                          std::uint16_t address) {
  if (find(name)) return Error::FileExists;
  if (hasLength(type) && contents.size() > UINT16_MAX) return Error::DiskFull;

  Bytes whole;
  const auto appendWord = [&whole](std::size_t word) {
    whole.push_back(word);
    whole.push_back(word >> 8);
  };
  if (type == FileType::Binary) appendWord(address);
  if (hasLength(type)) appendWord(contents.size());
  whole.insert(whole.end(), contents.begin(), contents.end());

  Dos33 changed = *this;
  Error error = Error::None;
  std::optional<Dos33File> file = Dos33File::create(changed, name, type, error);
  for (std::size_t i = 0; i < whole.size() && error == Error::None; ++i) {
    // A file of records takes no sectors for those that were never written.
    file->position = i;
    if (type != FileType::Text || whole[i] != 0) error = file->write(changed, whole[i]);
  }
  if (error != Error::None) return error;
  file->close(changed);
  *this = std::move(changed);
  return Error::None;
}

void Dos33::setFreeOn(int track, std::uint16_t sectors) {
  const auto map = change(contentsSector).subspan(kFreeMap + track * kFreeMapStride);
  map[0] = sectors >> 8;
  map[1] = sectors;
}

// The search goes on from the track that was claimed last: outwards from the catalogue, on one side and then the other.
std::optional<Dos33::Claim> Dos33::claimTrack() {
  const int trackCount = std::min<int>(tracks(), data(contentsSector)[kTrackCount]);
  int track = data(contentsSector)[kLastClaimed];
  int direction = data(contentsSector)[kDirection] < 0x80 ? 1 : -1;
  for (int timesAtEdge = 0; timesAtEdge < 2;) {
    track += direction;
    if (track <= 0) {
      ++timesAtEdge;
      direction = 1;
      track = contentsSector.track;
    } else if (track >= trackCount && direction > 0) {
      direction = -1;
      track = contentsSector.track;
    } else if (track < trackCount && freeOn(track) != 0) {
      const Claim claim = {static_cast<std::uint8_t>(track), freeOn(track)};
      setFreeOn(track, 0);
      change(contentsSector)[kLastClaimed] = track;
      change(contentsSector)[kDirection] = direction;
      return claim;
    }
  }
  return std::nullopt;
}

void Dos33::release(Claim claim) {
  if (claim.sectors != 0) setFreeOn(claim.track, freeOn(claim.track) | claim.sectors);
}

}  // namespace typein::disk
