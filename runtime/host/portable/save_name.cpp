#include "runtime/host/portable/save_name.h"

#include "runtime/disk/extension.h"
#include "runtime/host/portable/hash.h"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <utility>

namespace typein::host {
namespace {

std::string fingerprint(std::span<const std::uint8_t> bytes) {
  char text[9];
  std::snprintf(text, sizeof text, "%08x", hashOf(bytes));
  return text;
}

}  // namespace

std::string plainName(std::string_view name) {
  constexpr std::size_t kLongest = 100;
  std::string plain(name.substr(name.size() - std::min(name.size(), kLongest)));
  std::ranges::replace_if(plain, [](unsigned char letter) { return letter == '/' || letter < ' '; }, '_');
  if (plain.starts_with('.')) plain.front() = '_';
  return plain;
}

std::string beforeExtension(std::string path, const std::string& addition) {
  const std::size_t dot = path.find_last_of("./");
  return path.insert(dot != std::string::npos && path[dot] == '.' ? dot : path.size(), addition);
}

// A .do is a .dsk, and a .hdv is a .po.
std::string withExtensionOf(const abi::Disk& disk, std::string name) {
  const std::string_view wanted = disk::extensionFor(disk.image);
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  std::string given = name.substr(std::min(dot + 1, name.size()));
  std::ranges::transform(given, given.begin(), [](unsigned char letter) { return std::tolower(letter); });
  const bool isOtherName = (wanted == "dsk" && given == "do") || (wanted == "po" && given == "hdv");
  if (wanted.empty() || given == wanted || isOtherName) return name;
  return name.substr(0, dot) + '.' + std::string(wanted);
}

std::string saveName(const Identity& identity, std::string_view name) {
  const auto disk = std::ranges::find(identity.disks, name, &abi::Disk::name);
  std::string former = formerSaveName(identity, name);
  return disk == identity.disks.end() ? former : withExtensionOf(*disk, std::move(former));
}

// A disk's save is named by the disk alone, so an Eamon character is there whichever adventure is given beside it. The
// fingerprint also keeps the name from being that of the input, even in the input's own folder.
std::string formerSaveName(const Identity& identity, std::string_view name) {
  const auto disk = std::ranges::find(identity.disks, name, &abi::Disk::name);
  if (disk == identity.disks.end()) return plainName(identity.title) + "-" + plainName(name);
  return beforeExtension(plainName(name), "-" + fingerprint(disk->image));
}

}  // namespace typein::host
