#include "frontend/source/decode_text.h"
#include "frontend/source/volume.h"
#include "runtime/disk/dos33.h"

#include <fmt/core.h>

namespace typein::frontend {
namespace {

using disk::Dos33;

constexpr std::uint8_t kHighBit = 0x80;

std::string asciiName(std::string_view stored) {
  std::string name;
  for (const char c : stored)
    name += c >= ' ' && c <= '~' ? std::string(1, c) : hexEscape(c);
  return name;
}

VolumeFile fileOf(const Dos33& disk, const Dos33::Entry& entry) {
  VolumeFile file{asciiName(entry.name),
                  std::string(1, Dos33::typeLetter(entry.type)),
                  entry.sectors,
                  {.problem = "it is not a BASIC program"}};
  if (entry.type == Dos33::FileType::Integer)
    file.program = {.problem = "it is in Integer BASIC, and typein compiles Applesoft", .damaged = true};
  if (entry.type != Dos33::FileType::Applesoft) return file;
  const Dos33::Contents contents = disk.read(entry);
  file.size = contents.bytes.size();
  if (contents.error != Dos33::Error::None)
    file.program = {.problem = std::string(Dos33::describe(contents.error)), .damaged = true};
  else
    file.program = readApplesoftLines(contents.bytes);
  return file;
}

Bytes appleText(ByteView hostText) {
  Bytes bytes;
  for (const std::string& row : decodeText(hostText).value_or(std::vector<std::string>())) {
    for (const char c : row)
      bytes.push_back(c | kHighBit);
    bytes.push_back('\r' | kHighBit);
  }
  return bytes;
}

Dos33::Error writeFile(Dos33& disk, const LooseFile& file) {
  const std::string name = file.name.substr(0, Dos33::kNameLength);
  if (file.kind == LooseFile::Kind::Program) return disk.write(name, Dos33::FileType::Applesoft, file.bytes);
  if (file.kind == LooseFile::Kind::Binary) return disk.write(name, Dos33::FileType::Binary, file.bytes, file.address);
  return disk.write(name, Dos33::FileType::Text,
                    file.kind == LooseFile::Kind::Text ? appleText(file.bytes) : file.bytes);
}

}  // namespace

Volume readAppleDisk(const std::string& file, Bytes image) {
  std::string whyNot;
  const Dos33::Order likely = upperCase(file).ends_with(".PO") ? Dos33::Order::ProDos : Dos33::Order::Dos;
  const std::optional<Dos33> disk = Dos33::open(std::move(image), whyNot, likely);
  if (!disk) refuse(file, whyNot);
  Volume volume{.dialect = ir::Dialect::Applesoft, .image = disk->image(), .greeting = asciiName(disk->greeting())};
  const Dos33::Catalogue catalogue = disk->catalogue();
  if (catalogue.error != Dos33::Error::None)
    volume.problem = fmt::format("the catalogue is damaged: {}", Dos33::describe(catalogue.error));
  for (const Dos33::Entry& entry : catalogue.entries)
    if (!volume.add(fileOf(*disk, entry))) break;
  return volume;
}

Bytes makeAppleDisk(std::string_view title, std::span<const LooseFile> files, std::vector<std::string>& notes) {
  Dos33 disk = Dos33::blank();
  for (const LooseFile& file : files)
    if (const Dos33::Error error = writeFile(disk, file); error != Dos33::Error::None)
      notes.push_back(diagnostic(title, {}, "warning",
                                 fmt::format("{} is left off the disk: {}", file.name, Dos33::describe(error))));
  return disk.image();
}

}  // namespace typein::frontend
