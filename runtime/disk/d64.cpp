// Reading a .d64 image.
#include "runtime/disk/d64.h"

#include "runtime/disk/d64_layout.h"

#include <algorithm>

namespace typein::disk {
namespace {

using namespace d64;

std::size_t blocksBefore(int track) {
  std::size_t count = 0;
  for (int earlier = 1; earlier < track; ++earlier)
    count += D64::sectorsOn(earlier);
  return count;
}

std::optional<int> tracksOfSize(std::size_t size) {
  for (const int tracks : {kStandardTracks, 40, 42}) {
    const std::size_t blocks = blocksBefore(tracks + 1);
    if (size == blocks * D64::kBlockSize || size == blocks * (D64::kBlockSize + 1)) return tracks;
  }
  return std::nullopt;
}

std::string unpadded(const std::uint8_t* name) {
  return {name, std::find(name, name + D64::kNameLength, kPadding)};
}

}  // namespace

bool D64::hasImageSize(std::size_t size) {
  return tracksOfSize(size).has_value();
}

std::optional<D64> D64::open(Bytes image, std::string& whyNot) {
  if (const std::optional<int> tracks = tracksOfSize(image.size())) return D64(std::move(image), *tracks);
  const std::size_t standardSize = blocksBefore(kStandardTracks + 1) * kBlockSize;
  whyNot = image.size() < standardSize ? "the disk image is cut short" : "the disk image has an unknown size";
  whyNot += ": it has " + std::to_string(image.size()) + " bytes, and a .d64 has " + std::to_string(standardSize);
  return std::nullopt;
}

D64 D64::blank(std::string_view name, std::string_view id) {
  D64 disk(Bytes(blocksBefore(kStandardTracks + 1) * kBlockSize), kStandardTracks);
  const std::span<std::uint8_t> header = disk.data(kHeaderBlock);
  header[0] = kFirstDirectoryBlock.track;
  header[1] = kFirstDirectoryBlock.sector;
  header[kHeaderFormat] = 'A';
  std::fill(&header[kHeaderName], &header[kHeaderEnd], kPadding);
  disk.writeName(offsetOf(kHeaderBlock) + kHeaderName, name);
  std::ranges::copy(id.substr(0, 2), &header[kHeaderId]);
  std::ranges::copy(std::string_view("2A"), &header[kHeaderDosType]);
  disk.data(kFirstDirectoryBlock)[1] = 0xFF;
  disk.validate();
  return disk;
}

std::string_view D64::describe(Error error) {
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

std::string_view D64::typeName(FileType type) {
  constexpr std::string_view kNames[] = {"DEL", "SEQ", "PRG", "USR", "REL"};
  return kNames[static_cast<int>(type)];
}

bool D64::matches(std::string_view pattern, std::string_view name) {
  pattern = pattern.substr(0, std::min(pattern.find(static_cast<char>(kPadding)), kNameLength));
  for (std::size_t index = 0; index < pattern.size(); ++index) {
    if (pattern[index] == '*') return true;
    if (index == name.size() || (pattern[index] != '?' && pattern[index] != name[index])) return false;
  }
  return pattern.size() == name.size();
}

std::string D64::name() const {
  return unpadded(&data(kHeaderBlock)[kHeaderName]);
}

std::string D64::id() const {
  const std::span<const std::uint8_t> header = data(kHeaderBlock);
  std::string text(&header[kHeaderId], &header[kHeaderDosType + 2]);
  std::ranges::replace(text, static_cast<char>(kPadding), ' ');
  return text;
}

int D64::blocksFree() const {
  int count = 0;
  for (int track = 1; track <= kStandardTracks; ++track)
    if (track != kDirectoryTrack) count += data(kHeaderBlock)[track * kMapBytesPerTrack];
  return count;
}

D64::Directory D64::directory() const {
  const Chain chain = follow(kFirstDirectoryBlock);
  Directory result{{}, chain.error};
  for (const Block block : chain.blocks) {
    const std::size_t start = offsetOf(block);
    for (std::size_t offset = start; offset < start + kBlockSize; offset += kEntrySize)
      if (bytes[offset + kEntryType] != 0) result.entries.push_back(entryAt(offset));
  }
  return result;
}

std::optional<D64::Entry> D64::find(std::string_view pattern) const {
  for (const Entry& entry : directory().entries)
    if (matches(pattern, entry.name)) return entry;
  return std::nullopt;
}

D64::Contents D64::read(const Entry& entry) const {
  const Chain chain = follow(entry.first);
  Contents result{{}, chain.error};
  for (const Block block : chain.blocks) {
    const std::span<const std::uint8_t> content = data(block);
    // In the last block, the link's sector is the position of the last byte.
    const int end = content[0] != 0 ? kBlockSize : std::max(content[1] + 1, 2);
    result.bytes.insert(result.bytes.end(), content.begin() + 2, content.begin() + end);
  }
  return result;
}

int D64::sectorsOn(int track) {
  if (track <= 17) return 21;
  if (track <= 24) return 19;
  return track <= 30 ? 18 : 17;
}

bool D64::exists(Block block) const {
  return block.track >= 1 && block.track <= tracks && block.sector < sectorsOn(block.track);
}

bool D64::isFree(Block block) const {
  if (!exists(block) || block.track > kStandardTracks) return false;
  const std::uint8_t bits = data(kHeaderBlock)[block.track * kMapBytesPerTrack + 1 + block.sector / 8];
  return (bits >> (block.sector % 8) & 1) != 0;
}

std::size_t D64::offsetOf(Block block) {
  return (blocksBefore(block.track) + block.sector) * kBlockSize;
}

D64::Chain D64::follow(Block first) const {
  Chain chain;
  std::vector<bool> seen(blocksBefore(tracks + 1));
  for (Block block = first; block.track != 0; block = {data(block)[0], data(block)[1]}) {
    if (!exists(block)) {
      chain.error = Error::IllegalBlock;
      break;
    }
    const std::size_t index = offsetOf(block) / kBlockSize;
    if (seen[index]) {
      chain.error = Error::LoopingChain;
      break;
    }
    seen[index] = true;
    chain.blocks.push_back(block);
  }
  return chain;
}

D64::Entry D64::entryAt(std::size_t offset) const {
  const std::uint8_t* raw = &bytes[offset];
  const int type = raw[kEntryType] & kTypeBits;
  return {.name = unpadded(raw + kEntryName),
          .type = type <= static_cast<int>(FileType::Relative) ? static_cast<FileType>(type) : FileType::Deleted,
          .closed = (raw[kEntryType] & kClosedBit) != 0,
          .locked = (raw[kEntryType] & kLockedBit) != 0,
          .recordLength = raw[kEntryRecordLength],
          .blocks = raw[kEntryBlockCount] | raw[kEntryBlockCount + 1] << 8,
          .first = {raw[kEntryFirstBlock], raw[kEntryFirstBlock + 1]},
          .firstSideSector = {raw[kEntrySideSector], raw[kEntrySideSector + 1]},
          .offset = offset};
}

}  // namespace typein::disk
