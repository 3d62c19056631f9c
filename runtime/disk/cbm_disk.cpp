// Reading a Commodore disk.
#include "runtime/disk/cbm_disk.h"

#include "runtime/disk/cbm_map.h"
#include "runtime/disk/cbm_structures.h"

#include <algorithm>
#include <utility>

namespace typein::disk {
namespace {

using namespace cbm;
using Drive = CbmFormat::Drive;

constexpr int kMostD64Tracks = 42;

// An error byte is the code that the drive's controller gives its DOS.
constexpr std::uint8_t kSound = 1;
constexpr std::uint8_t kLastReadCode = 11;
constexpr std::uint8_t kNoDiskCode = 15;
constexpr int kErrorOfCode = 18;
constexpr int kDriveNotReady = 74;

struct Shape {
  const CbmFormat* format = nullptr;
  int tracks = 0;
};

Shape shapeOfSize(std::size_t size) {
  for (const Drive drive : {Drive::C1541, Drive::C1571, Drive::C1581}) {
    const CbmFormat& format = CbmFormat::of(drive);
    for (int tracks = format.tracks; tracks <= std::max(format.tracks, kMostD64Tracks); ++tracks) {
      const std::size_t blocks = format.blocksBefore(tracks + 1);
      if (size == blocks * CbmBlock::kSize || size == blocks * (CbmBlock::kSize + 1)) return {&format, tracks};
    }
  }
  return {};
}

std::size_t sizeOf(const CbmFormat& format) {
  return format.blocksBefore(format.tracks + 1) * CbmBlock::kSize;
}

std::string unpadded(const std::uint8_t* name) {
  return {name, std::find(name, name + CbmDisk::kNameLength, kPadding)};
}

}  // namespace

const CbmFormat* CbmDisk::formatOfSize(std::size_t size) {
  return shapeOfSize(size).format;
}

std::optional<CbmDisk> CbmDisk::open(Bytes image, std::string& whyNot) {
  if (const Shape shape = shapeOfSize(image.size()); shape.format)
    return CbmDisk(std::move(image), *shape.format, shape.tracks);
  const CbmFormat* nearest = &CbmFormat::of(Drive::C1541);
  for (const Drive drive : {Drive::C1571, Drive::C1581})
    if (image.size() > (sizeOf(*nearest) + sizeOf(CbmFormat::of(drive))) / 2) nearest = &CbmFormat::of(drive);
  whyNot = image.size() < sizeOf(*nearest) ? "the disk image is cut short" : "the disk image has an unknown size";
  whyNot += ": it has " + std::to_string(image.size()) + " bytes, and a ." + std::string(nearest->extension) + " has " +
            std::to_string(sizeOf(*nearest));
  return std::nullopt;
}

CbmDisk CbmDisk::blank(std::string_view name, std::string_view id, Drive drive) {
  const CbmFormat& format = CbmFormat::of(drive);
  CbmDisk disk(Bytes(sizeOf(format)), format, format.tracks);
  disk.startDirectory(name, id);
  return disk;
}

std::string_view CbmDisk::describe(Error error) {
  switch (error) {
  case Error::None:
    break;
  case Error::FileExists:
    return "a file of that name is already on the disk";
  case Error::DiskFull:
    return "the disk is full";
  case Error::FileTooLarge:
    return "it is too large for a relative file";
  case Error::IllegalBlock:
    return "its chain of sectors leads off the disk";
  case Error::LoopingChain:
    return "its chain of sectors loops";
  }
  return {};
}

std::string_view CbmDisk::typeName(FileType type) {
  constexpr std::string_view kNames[] = {"DEL", "SEQ", "PRG", "USR", "REL", "CBM", "???", "???"};
  return kNames[static_cast<int>(type)];
}

std::string CbmDisk::asciiName(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string ascii;
  for (const unsigned char code : name) {
    const auto unshifted = static_cast<char>(code & 0x7F);
    if ((unshifted >= 'A' && unshifted <= 'Z') || (code >= ' ' && code <= '_'))
      ascii += unshifted;
    else
      ascii += {'{', '$', kDigits[code >> 4], kDigits[code & 15], '}'};
  }
  return ascii;
}

std::string CbmDisk::name() const {
  return unpadded(&data(shape->header)[shape->nameOffset]);
}

std::string CbmDisk::id() const {
  const std::uint8_t* letters = &data(shape->header)[shape->nameOffset + kTitleId];
  return {letters, letters + 2};
}

int CbmDisk::blocksFree() const {
  return CbmMap(*this).blocksFree();
}

CbmDisk::Directory CbmDisk::directory() const {
  const Chain chain = follow(shape->firstDirectoryBlock);
  Directory result{{}, chain.error};
  for (const Block block : chain.blocks) {
    for (int offset = 0; offset < Block::kSize; offset += kEntrySize) {
      const Slot slot{block, static_cast<std::uint8_t>(offset)};
      if (fields(slot)[kEntryType] != 0) result.entries.push_back(entryAt(slot));
    }
  }
  return result;
}

std::optional<CbmDisk::Slot> CbmDisk::freeSlot() const {
  for (const Block block : follow(shape->firstDirectoryBlock).blocks)
    for (int offset = 0; offset < Block::kSize; offset += kEntrySize)
      if (data(block)[offset + kEntryType] == 0) return Slot{block, static_cast<std::uint8_t>(offset)};
  return std::nullopt;
}

std::optional<CbmDisk::Entry> CbmDisk::find(std::string_view name) const {
  for (const Entry& entry : directory().entries)
    if (entry.name == name.substr(0, kNameLength)) return entry;
  return std::nullopt;
}

CbmDisk::Entry CbmDisk::entryAt(Slot slot) const {
  const std::uint8_t* raw = fields(slot);
  return {.name = unpadded(raw + kEntryName),
          .type = static_cast<FileType>(raw[kEntryType] & kTypeBits),
          .closed = (raw[kEntryType] & kClosedBit) != 0,
          .locked = (raw[kEntryType] & kLockedBit) != 0,
          .recordLength = raw[kEntryRecordLength],
          .blocks = raw[kEntryBlockCount] | raw[kEntryBlockCount + 1] << 8,
          .first = Block::at(raw + kEntryFirstBlock),
          .firstSideSector = Block::at(raw + kEntrySideSector),
          .slot = slot};
}

CbmDisk::Contents CbmDisk::read(const Entry& entry) const {
  const Chain chain = follow(entry.first);
  Contents result{{}, chain.error};
  for (const Block block : chain.blocks) {
    const std::span<const std::uint8_t> content = data(block);
    const int end = content[0] != 0 ? Block::kSize : std::max(content[1] + 1, 2);
    result.bytes.insert(result.bytes.end(), content.begin() + 2, content.begin() + end);
  }
  return result;
}

bool CbmDisk::exists(Block block) const {
  return block.track >= 1 && block.track <= tracks && block.sector < shape->sectorsOn(block.track);
}

CbmDisk::Chain CbmDisk::follow(Block first) const {
  Chain chain{.end = first};
  std::vector<bool> seen(shape->blocksBefore(tracks + 1));
  for (; chain.end.track != 0; chain.end = Block::at(data(chain.end).data())) {
    if (!exists(chain.end)) {
      chain.error = Error::IllegalBlock;
      break;
    }
    const std::size_t index = offsetOf(chain.end) / Block::kSize;
    if (seen[index]) {
      chain.error = Error::LoopingChain;
      break;
    }
    seen[index] = true;
    chain.blocks.push_back(chain.end);
  }
  return chain;
}

int CbmDisk::readError(Block block) const {
  const std::size_t offset = errorOffsetOf(block);
  const std::uint8_t code = offset < bytes.size() ? bytes[offset] : kSound;
  if (code == kNoDiskCode) return kDriveNotReady;
  const int error = code > kSound && code <= kLastReadCode ? code + kErrorOfCode : 0;
  const bool isOfWriting = error == 25 || error == 26 || error == 28;
  return isOfWriting ? 0 : error;
}

int CbmDisk::readErrorIn(const Entry& entry) const {
  if (errorOffsetOf({1, 0}) == bytes.size()) return 0;
  for (const Block block : follow(entry.first).blocks)
    if (const int error = readError(block); error != 0) return error;
  return 0;
}

void CbmDisk::clearReadError(Block block) {
  if (errorOffsetOf(block) < bytes.size()) bytes[errorOffsetOf(block)] = kSound;
}

void CbmDisk::erase() {
  const auto errorBytes = bytes.begin() + static_cast<std::ptrdiff_t>(errorOffsetOf({1, 0}));
  std::fill(bytes.begin(), errorBytes, 0);
  std::fill(errorBytes, bytes.end(), kSound);
}

std::size_t CbmDisk::offsetOf(Block block) const {
  return (shape->blocksBefore(block.track) + block.sector) * Block::kSize;
}

std::size_t CbmDisk::errorOffsetOf(Block block) const {
  return shape->blocksBefore(tracks + 1) * Block::kSize + offsetOf(block) / Block::kSize;
}

}  // namespace typein::disk
