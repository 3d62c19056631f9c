#include "frontend/source/decode_text.h"
#include "frontend/source/volume.h"
#include "runtime/disk/d64.h"

#include <fmt/core.h>

#include <algorithm>

namespace typein::frontend {
namespace {

using disk::D64;

constexpr std::size_t kPc64HeaderSize = 26;
constexpr std::size_t kPc64Name = 8;
constexpr std::size_t kPc64RecordLength = 25;

constexpr std::size_t kTapeEntryCount = 0x22;
constexpr std::size_t kTapeDirectory = 0x40;
constexpr std::size_t kTapeEntrySize = 32;
constexpr std::size_t kEntryStartAddress = 2;
constexpr std::size_t kEntryEndAddress = 4;
constexpr std::size_t kEntryOffset = 8;
constexpr std::size_t kEntryName = 16;
constexpr std::size_t kMostTapeFiles = 144;  // What a disk can hold.

std::string_view asText(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string unpadded(ByteView name) {
  const std::string_view text = asText(name);
  return std::string(text.substr(0, text.find_last_not_of(std::string_view(" \xa0\0", 3)) + 1));
}

std::string asciiName(std::string_view petscii) {
  std::string name;
  for (const char c : petscii) {
    const auto unshifted = static_cast<char>(c & 0x7f);
    if (isUpper(unshifted) || (c >= ' ' && c <= '_'))
      name += unshifted;
    else
      name += hexEscape(c);
  }
  return name;
}

VolumeFile fileOf(const D64& disk, const D64::Entry& entry) {
  VolumeFile file{
      asciiName(entry.name), std::string(D64::typeName(entry.type)), entry.blocks, {.problem = "it is not a program"}};
  if (entry.type != D64::FileType::Program) return file;
  const D64::Contents contents = disk.read(entry);
  file.size = contents.bytes.size();
  if (contents.error != D64::Error::None)
    file.program = {.problem = std::string(D64::describe(contents.error)), .damaged = true};
  else
    file.program = readCommodoreProgram(contents.bytes);
  return file;
}

Bytes petsciiText(ByteView hostText) {
  Bytes bytes;
  for (const std::string& row : decodeText(hostText).value_or(std::vector<std::string>())) {
    const std::string capitals = upperCase(row);
    bytes.insert(bytes.end(), capitals.begin(), capitals.end());
    bytes.push_back('\r');
  }
  return bytes;
}

D64::Error writeFile(D64& disk, const LooseFile& file) {
  const std::string name = file.name.substr(0, D64::kNameLength);
  if (file.kind == LooseFile::Kind::Text) return disk.write(name, D64::FileType::Sequential, petsciiText(file.bytes));
  if (file.kind != LooseFile::Kind::Records) return disk.write(name, D64::FileType::Program, file.bytes);
  return disk.write(name, file.recordLength > 0 ? D64::FileType::Relative : D64::FileType::Sequential, file.bytes,
                    file.recordLength);
}

LooseFile readPc64(const std::string& file, ByteView bytes) {
  if (bytes.size() < kPc64HeaderSize) refuse(file, "the file is cut short: it ends inside its header");
  const std::string extension = upperCase(file.substr(file.size() - std::min<std::size_t>(file.size(), 4)));
  const bool isData = extension.starts_with(".S0") || extension.starts_with(".U0") || extension.starts_with(".R0");
  return {.name = unpadded(bytes.subspan(kPc64Name, D64::kNameLength)),
          .kind = isData ? LooseFile::Kind::Records : LooseFile::Kind::Binary,
          .bytes = Bytes(bytes.begin() + kPc64HeaderSize, bytes.end()),
          .recordLength = std::min<int>(bytes[kPc64RecordLength], D64::kBlockDataSize)};
}

std::size_t offsetIn(ByteView entry) {
  return wordAt(entry, kEntryOffset) | std::size_t{wordAt(entry, kEntryOffset + 2)} << 16;
}

std::vector<LooseFile> readTape(const std::string& file, ByteView bytes) {
  if (bytes.size() < kTapeDirectory + kTapeEntrySize)
    refuse(file, "the tape image is cut short: it ends inside its directory");
  const std::size_t slots =
      std::clamp<std::size_t>(wordAt(bytes, kTapeEntryCount), 1, (bytes.size() - kTapeDirectory) / kTapeEntrySize);
  std::vector<ByteView> entries;
  for (std::size_t slot = 0; slot < slots && entries.size() < kMostTapeFiles; ++slot) {
    const ByteView entry = bytes.subspan(kTapeDirectory + slot * kTapeEntrySize, kTapeEntrySize);
    if (entry[0] == 1 && offsetIn(entry) < bytes.size()) entries.push_back(entry);
  }
  std::vector<LooseFile> files;
  for (const ByteView entry : entries) {
    // A much-used converter wrote a wrong end address, so the next file bounds this one too.
    const std::size_t begin = offsetIn(entry);
    const std::uint16_t stated = wordAt(entry, kEntryEndAddress) - wordAt(entry, kEntryStartAddress);
    std::size_t end = std::min(bytes.size(), begin + (stated == 0 ? 0xffff : stated));
    for (const ByteView other : entries)
      if (offsetIn(other) > begin) end = std::min(end, offsetIn(other));
    LooseFile& loose = files.emplace_back(LooseFile{unpadded(entry.subspan(kEntryName)), LooseFile::Kind::Binary});
    loose.bytes = {entry[kEntryStartAddress], entry[kEntryStartAddress + 1]};
    std::ranges::copy(bytes.subspan(begin, end - begin), std::back_inserter(loose.bytes));
  }
  if (files.empty()) refuse(file, "the tape image holds no files");
  return files;
}

}  // namespace

Volume readCommodoreDisk(const std::string& file, Bytes image) {
  std::string whyNot;
  const std::optional<D64> disk = D64::open(std::move(image), whyNot);
  if (!disk) refuse(file, whyNot);
  Volume volume{.dialect = ir::Dialect::C64, .image = disk->image(), .title = asciiName(disk->name())};
  const D64::Directory directory = disk->directory();
  if (directory.error != D64::Error::None)
    volume.problem = fmt::format("the directory is damaged: {}", D64::describe(directory.error));
  for (const D64::Entry& entry : directory.entries)
    if (!volume.add(fileOf(*disk, entry))) break;
  return volume;
}

Bytes makeCommodoreDisk(std::string_view title, std::span<const LooseFile> files, std::vector<std::string>& notes) {
  D64 disk = D64::blank(upperCase(title).substr(0, D64::kNameLength));
  for (const LooseFile& file : files)
    if (const D64::Error error = writeFile(disk, file); error != D64::Error::None)
      notes.push_back(
          diagnostic(title, {}, "warning",
                     fmt::format("{} is left off the disk: {}", asciiName(file.name), D64::describe(error))));
  return disk.image();
}

std::optional<std::vector<LooseFile>> readCommodoreArchive(const std::string& file, ByteView bytes) {
  const std::string_view start = asText(bytes).substr(0, kTapeEntrySize);
  if (start.starts_with(std::string_view("C64File\0", 8))) return std::vector{readPc64(file, bytes)};
  if (start.starts_with("C64") && contains(upperCase(start), " TAPE ") &&
      contains(asText(bytes), std::string_view("\0", 1)))
    return readTape(file, bytes);
  return std::nullopt;
}

}  // namespace typein::frontend
