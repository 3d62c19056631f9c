#include "runtime/machine/apple2/prodos/mli/volumes.h"

#include "runtime/machine/apple2/hardware/drives.h"

#include <algorithm>
#include <cctype>

namespace typein::apple2::prodos::mli {

namespace {

std::optional<ProDos> ramVolume;

bool hasOnlyLegalNames(std::string_view path) {
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    if (!ProDos::isName(path.substr(0, slash))) return false;
    path.remove_prefix(slash + 1);
  }
  return ProDos::isName(path);
}

}  // namespace

// Its first eight blocks would be the auxiliary zero page and text page, and its own driver.
void makeRamVolume() {
  constexpr int kBlocks = 127;
  constexpr int kMapBlock = 3;
  ramVolume = ProDos::blank("RAM", kBlocks, 1);
  ramVolume->change(kMapBlock)[0] = 0;
}

Error findDevice(std::uint8_t unit, ProDos*& device) {
  unit &= 0xF0;
  if (std::ranges::count(kUnits, unit) == 0) return Error::NoDevice;
  ram(kLastUnit) = unit;
  Disk* disk = drives.inDrive(unit == kFirstDrive ? 1 : 2);
  if (unit != kRamDrive && !disk) return Error::Io;
  std::optional<ProDos>& blocks = unit == kRamDrive ? ramVolume : disk->blocks;
  device = blocks ? &*blocks : nullptr;
  return device ? Error::None : Error::Io;
}

Error findVolume(std::uint8_t unit, ProDos*& volume) {
  const Error error = findDevice(unit, volume);
  return error != Error::None || ProDos::isVolume(volume->image()) ? error : Error::NotProDos;
}

std::string textAt(Address path) {
  std::string text(microsoft::peek(path), ' ');
  for (char& character : text)
    character = static_cast<char>(std::toupper(microsoft::peek(++path) & ~kHighBit));
  return text;
}

void putText(Address path, std::string_view text) {
  microsoft::poke(path, text.size());
  for (const char character : text)
    microsoft::poke(++path, character);
}

Error resolve(Address path, Place& place) {
  std::string whole = textAt(path);
  if (whole.empty() || whole.size() > kLongestPath) return Error::BadPath;
  if (whole.front() != '/') whole.insert(0, prefix);
  if (whole.back() == '/') whole.pop_back();
  if (!whole.starts_with('/') || !hasOnlyLegalNames(std::string_view(whole).substr(1))) return Error::BadPath;
  const std::size_t slash = std::min(whole.find('/', 1), whole.size());
  place.path = whole.substr(std::min(slash + 1, whole.size()));
  for (const std::uint8_t unit : kUnits) {
    if (findVolume(unit, place.volume) == Error::None && place.volume->name() == whole.substr(1, slash - 1))
      return Error::None;
  }
  return Error::VolumeNotFound;
}

Error find(Address path, Place& place) {
  const Error error = resolve(path, place);
  return error == Error::None ? place.volume->find(place.path, place.entry) : error;
}

}  // namespace typein::apple2::prodos::mli
