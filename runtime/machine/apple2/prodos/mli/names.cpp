// The MLI's calls that name a file or a volume, and leave it closed.
#include "runtime/machine/apple2/prodos/mli/calls.h"
#include "runtime/machine/apple2/prodos/mli/files.h"
#include "runtime/machine/apple2/prodos/mli/pages.h"

namespace typein::apple2::prodos::mli {

using microsoft::peek;
using microsoft::poke;
using Storage = ProDos::Storage;

namespace {

constexpr int kVolumeRecordSize = 16;

Address pathOf(Address list) {
  return numberAt(list + field::kSubject, 2);
}

std::string_view directoryOf(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

void takeInformation(Address list, ProDos::Entry& entry) {
  entry.access = peek(list + field::kAccess);
  entry.type = static_cast<ProDos::FileType>(peek(list + field::kType));
  entry.auxType = numberAt(list + field::kAuxType, 2);
}

std::uint32_t dateOrNow(Address date) {
  return numberAt(numberAt(date, 4) != 0 ? date : kDateAndTime, 4);
}

Error mayChange(const Place& place, std::uint8_t access) {
  if (openFileAt(place)) return Error::FileOpen;
  return place.entry.access & access ? Error::None : Error::AccessDenied;
}

// A file stays in its directory. A volume's new name needs no slash.
Error findNewName(const Place& place, Address path, std::string& name) {
  if (place.path.empty()) {
    name = textAt(path);
    if (name.starts_with('/')) name.erase(0, 1);
    if (name.ends_with('/')) name.pop_back();
    return hasOpenFiles(*place.volume) ? Error::FileOpen : Error::None;
  }
  Place renamed;
  const Error error = resolve(path, renamed);
  if (error != Error::None || renamed.volume != place.volume || renamed.path.empty() ||
      directoryOf(renamed.path) != directoryOf(place.path))
    return Error::BadPath;
  name = renamed.path == place.path ? place.entry.name : renamed.path.substr(directoryOf(renamed.path).size());
  return name != place.entry.name && find(path, renamed) == Error::None ? Error::FileExists : Error::None;
}

// The unit and the name's length share a byte. With no name, the next byte is the error.
Error describeVolume(std::uint8_t unit, Address record) {
  ProDos* volume = nullptr;
  const Error error = findVolume(unit, volume);
  const std::string name = error == Error::None ? volume->name() : std::string();
  putText(record, name);
  poke(record, (unit & 0xF0) | name.size());
  if (name.empty()) poke(record + 1, static_cast<std::uint8_t>(error));
  return error;
}

}  // namespace

Error create(Address list) {
  Place place;
  if (const Error error = resolve(pathOf(list), place); error != Error::None) return error;
  if (place.path.empty()) return Error::BadPath;
  ProDos::Entry entry{.storage = static_cast<Storage>(peek(list + field::kStorage)),
                      .created = dateOrNow(list + field::kDateToCreate)};
  if (entry.storage > Storage::Tree && entry.storage != Storage::Directory) return Error::UnknownStorage;
  takeInformation(list, entry);
  return place.volume->create(place.path, entry);
}

Error destroy(Address list) {
  Place place;
  if (const Error error = find(pathOf(list), place); error != Error::None) return error;
  const Error error = place.path.empty() ? Error::BadPath : mayChange(place, ProDos::kMayDestroy);
  return error == Error::None ? place.volume->remove(place.entry) : error;
}

Error rename(Address list) {
  Place place;
  std::string name;
  Error error = find(pathOf(list), place);
  if (error == Error::None) error = findNewName(place, numberAt(list + field::kNewPath, 2), name);
  if (error != Error::None || name == place.entry.name) return error;
  error = mayChange(place, ProDos::kMayRename);
  return error == Error::None ? place.volume->rename(place.entry, name) : error;
}

Error setInformation(Address list) {
  constexpr std::uint8_t kReservedAccess = 0x18;
  Place place;
  if (const Error error = find(pathOf(list), place); error != Error::None) return error;
  if (place.path.empty()) return Error::BadPath;
  if (peek(list + field::kAccess) & kReservedAccess) return Error::AccessDenied;
  const auto change = [list](ProDos::Entry& entry) {
    takeInformation(list, entry);
    entry.access |= ProDos::kNeedsBackup;
    if (const std::uint32_t date = dateOrNow(list + field::kModified); date != 0) entry.modified = date;
  };
  change(place.entry);
  place.volume->store(place.entry);
  if (OpenFile* file = openFileAt(place)) change(file->entry);
  return Error::None;
}

// For a volume, the auxiliary type is its size, and the blocks are all that are in use.
Error getInformation(Address list) {
  Place place;
  if (const Error error = find(pathOf(list), place); error != Error::None) return error;
  ProDos::Entry& entry = place.entry;
  if (place.path.empty()) {
    entry.auxType = place.volume->blocksInAll();
    entry.blocks = entry.auxType - place.volume->blocksFree();
  }
  poke(list + field::kAccess, entry.access);
  poke(list + field::kType, static_cast<std::uint8_t>(entry.type));
  setNumber(list + field::kAuxType, entry.auxType, 2);
  poke(list + field::kStorage, static_cast<std::uint8_t>(entry.storage));
  setNumber(list + field::kBlocks, entry.blocks, 2);
  setNumber(list + field::kModified, entry.modified, 4);
  setNumber(list + field::kCreated, entry.created, 4);
  return Error::None;
}

// Unit 0 is all of them.
Error listVolumes(Address list) {
  const std::uint8_t wanted = peek(list + field::kSubject) & 0xF0;
  Address record = numberAt(list + field::kData, 2);
  const int size = wanted == 0 ? 0x100 : kVolumeRecordSize;
  if (!memoryIsFree(record, size)) return Error::BadBuffer;
  for (int i = 0; i < size; ++i)
    poke(record + i, 0);
  if (wanted != 0) return describeVolume(wanted, record);
  for (const std::uint8_t unit : kUnits) {
    describeVolume(unit, record);
    record += kVolumeRecordSize;
  }
  return Error::None;
}

Error setPrefix(Address list) {
  std::string chosen;
  if (const std::string given = textAt(pathOf(list)); !given.empty() && given != "/") {
    Place place;
    if (const Error error = find(pathOf(list), place); error != Error::None) return error;
    if (!place.entry.isDirectory()) return Error::UnknownStorage;
    chosen = '/' + place.volume->name() + '/' + place.path + (place.path.empty() ? "" : "/");
  }
  if (chosen.size() > kLongestPath) return Error::BadPath;
  prefix = chosen;
  ram(kHasPrefix) = -prefix.size();
  return Error::None;
}

Error getPrefix(Address list) {
  if (!memoryIsFree(pathOf(list), kLongestPath)) return Error::BadBuffer;
  putText(pathOf(list), prefix);
  return Error::None;
}

}  // namespace typein::apple2::prodos::mli
