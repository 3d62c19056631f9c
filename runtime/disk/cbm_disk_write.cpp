// Changing a Commodore disk a whole file at a time, as a tool that makes images does.
#include "runtime/disk/cbm_disk.h"
#include "runtime/disk/cbm_map.h"
#include "runtime/disk/cbm_structures.h"

#include <algorithm>
#include <utility>

namespace typein::disk {
namespace {

using namespace cbm;
using Drive = CbmFormat::Drive;

constexpr std::uint8_t kTwoSided = 0x80;

// The start of each block of the 1581's map: a link, the version and its complement, the id, and how to verify.
constexpr int kHalfId = 4;
constexpr int kHalfChecks = 6;
constexpr std::uint8_t kCheckEverything = 0xC0;

// The save of a tape archive is found by the bytes of the disk that is made from it, so this order must not change.
class Allocator {
public:
  explicit Allocator(const CbmDisk& disk) : map(disk), format(disk.format()) {}

  std::optional<CbmBlock> onTrack(int track, int firstChoice) {
    for (int step = 0; step < format.sectorsOn(track); ++step) {
      const CbmBlock block{static_cast<std::uint8_t>(track),
                           static_cast<std::uint8_t>((firstChoice + step) % format.sectorsOn(track))};
      if (map.setFree(block, false)) return block;
    }
    return std::nullopt;
  }

  // Fewer, if the disk is full.
  std::vector<CbmBlock> chain(std::size_t count) {
    std::vector<CbmBlock> blocks;
    while (blocks.size() < count) {
      std::optional<CbmBlock> block;
      if (!blocks.empty()) block = onTrack(blocks.back().track, blocks.back().sector + format.fileInterleave);
      if (!block) block = nearDirectory();
      if (!block) break;
      blocks.push_back(*block);
    }
    return blocks;
  }

  CbmMap map;

private:
  std::optional<CbmBlock> nearDirectory() {
    for (int distance = 1; distance < format.tracks; ++distance) {
      for (const int track : {format.header.track - distance, format.header.track + distance}) {
        if (track < 1 || !format.holdsFiles(track)) continue;
        if (const auto block = onTrack(track, 0)) return block;
      }
    }
    return std::nullopt;
  }

  const CbmFormat& format;
};

void writeChain(CbmDisk& disk, std::span<const CbmBlock> blocks, std::span<const std::uint8_t> contents) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const std::size_t count = std::min<std::size_t>(contents.size(), CbmBlock::kDataSize);
    const std::span<std::uint8_t> content = disk.data(blocks[index]);
    std::ranges::fill(content, 0);
    content[1] = count + 1;
    if (index + 1 < blocks.size()) blocks[index + 1].putAt(content.data());
    std::ranges::copy(contents.first(count), &content[2]);
    contents = contents.subspan(count);
    disk.clearReadError(blocks[index]);
  }
}

void startMapHalves(CbmDisk& disk, std::string_view id) {
  for (CbmBlock half{disk.format().header.track, 1}; half.sector <= 2; ++half.sector) {
    const std::span<std::uint8_t> content = disk.data(half);
    (half.sector == 1 ? CbmBlock{half.track, 2} : CbmBlock{0, kLastByte}).putAt(content.data());
    content[kHeaderVersion] = disk.format().dosType.back();
    content[kHeaderVersion + 1] = ~content[kHeaderVersion];
    std::ranges::copy(id, &content[kHalfId]);
    content[kHalfChecks] = kCheckEverything;
  }
}

}  // namespace

CbmDisk::Error CbmDisk::write(std::string_view name, FileType type, std::span<const std::uint8_t> contents,
                              int recordLength) {
  if (const Error error = follow(shape->firstDirectoryBlock).error; error != Error::None) return error;
  if (find(name)) return Error::FileExists;

  CbmDisk changed = *this;
  const std::optional<Slot> slot = changed.claimSlot();
  if (!slot) return Error::DiskFull;
  changed.writeName(*slot, name);
  const Error error = changed.store(*slot, type, contents, recordLength);
  if (error == Error::None) *this = std::move(changed);
  return error;
}

CbmDisk::Error CbmDisk::replace(const Entry& entry, FileType type, std::span<const std::uint8_t> contents,
                                int recordLength) {
  CbmDisk changed = *this;
  changed.scratch(entry);
  const Error error = changed.store(entry.slot, type, contents, recordLength);
  if (entry.locked) changed.fields(entry.slot)[kEntryType] |= kLockedBit;
  if (error == Error::None) *this = std::move(changed);
  return error;
}

// Decorative entries often point at the directory itself, or into another file, whose blocks must stay in use.
void CbmDisk::scratch(const Entry& entry) {
  fields(entry.slot)[kEntryType] = 0;
  if (!entry.closed || entry.type == FileType::Deleted || entry.type > FileType::Relative) return;
  const std::vector<Entry> others = directory().entries;
  if (std::ranges::find(others, entry.first, &Entry::first) != others.end()) return;
  CbmMap map(*this);
  for (const Block first : {entry.first, entry.type == FileType::Relative ? entry.firstSideSector : Block{}})
    for (const Block block : follow(first).blocks)
      if (shape->holdsFiles(block.track)) map.setFree(block, true);
  map.writeTo(*this);
}

void CbmDisk::startDirectory(std::string_view name, std::string_view id) {
  id = id.substr(0, 2);
  const std::span<std::uint8_t> header = data(shape->header);
  shape->firstDirectoryBlock.putAt(header.data());
  header[kHeaderVersion] = shape->dosType.back();
  if (shape->drive == Drive::C1571) header[kHeaderSides] = kTwoSided;
  if (shape->drive == Drive::C1581) startMapHalves(*this, id);

  std::uint8_t* title = &header[shape->nameOffset];
  std::fill_n(title, shape->drive == Drive::C1581 ? kTitleSize - 2 : kTitleSize, kPadding);
  std::ranges::copy(name.substr(0, kNameLength), title);
  std::ranges::copy(id, title + kTitleId);
  std::ranges::copy(shape->dosType, title + kTitleDosType);

  std::ranges::fill(data(shape->firstDirectoryBlock), 0);
  data(shape->firstDirectoryBlock)[1] = kLastByte;
  CbmMap map(*this);
  map.freeAll();
  map.setFree(shape->firstDirectoryBlock, false);
  map.writeTo(*this);
}

void CbmDisk::writeName(Slot slot, std::string_view name) {
  std::fill_n(fields(slot) + kEntryName, kNameLength, kPadding);
  std::ranges::copy(name.substr(0, kNameLength), fields(slot) + kEntryName);
}

void CbmDisk::writeBlockCount(Slot slot, std::size_t count) {
  fields(slot)[kEntryBlockCount] = count;
  fields(slot)[kEntryBlockCount + 1] = count >> 8;
}

std::size_t CbmDisk::indexSizeFor(std::size_t dataBlocks) const {
  return (dataBlocks + kBlocksPerSideSector - 1) / kBlocksPerSideSector + (shape->drive == Drive::C1581 ? 1 : 0);
}

void CbmDisk::writeIndex(std::span<const Block> index, std::span<const Block> dataBlocks, int recordLength) {
  for (const Block block : index)
    std::ranges::fill(data(block), 0);
  const std::span<const Block> sides = index.subspan(indexSizeFor(0));
  for (std::size_t number = 0; number < sides.size(); ++number) {
    std::uint8_t* side = data(sides[number]).data();
    side[kSideNumber] = number % kMostSideSectors;
    side[kSideRecordLength] = recordLength;
    const std::size_t group = number - side[kSideNumber];
    for (std::size_t other = 0; other < kMostSideSectors && group + other < sides.size(); ++other)
      sides[group + other].putAt(side + kSideList + 2 * other);
    const std::size_t count = std::min<std::size_t>(dataBlocks.size(), kBlocksPerSideSector);
    for (std::size_t place = 0; place < count; ++place)
      dataBlocks[place].putAt(side + kSideDataList + 2 * place);
    dataBlocks = dataBlocks.subspan(count);
    side[1] = kSideDataList + 2 * count - 1;
    if (number + 1 < sides.size()) sides[number + 1].putAt(side);
  }
  if (sides.size() == index.size() || sides.empty()) return;
  std::uint8_t* super = data(index.front()).data();
  sides.front().putAt(super);
  super[kSideNumber] = kSuperSideNumber;
  for (std::size_t number = 0; number < sides.size(); number += kMostSideSectors)
    sides[number].putAt(super + kSuperSideList + 2 * (number / kMostSideSectors));
}

std::optional<CbmDisk::Slot> CbmDisk::claimSlot() {
  if (const std::optional<Slot> slot = freeSlot()) return slot;
  const std::vector<Block> blocks = follow(shape->firstDirectoryBlock).blocks;
  Allocator allocator(*this);
  allocator.map.setFree(shape->header, false);
  for (const Block block : blocks)
    allocator.map.setFree(block, false);
  const std::optional<Block> added =
      allocator.onTrack(shape->header.track, blocks.back().sector + shape->directoryInterleave);
  if (!added) return std::nullopt;
  allocator.map.writeTo(*this);
  added->putAt(data(blocks.back()).data());
  std::ranges::fill(data(*added), 0);
  data(*added)[1] = kLastByte;
  return Slot{*added, 0};
}

CbmDisk::Error CbmDisk::store(Slot slot, FileType type, std::span<const std::uint8_t> contents, int recordLength) {
  const std::size_t dataCount = std::max<std::size_t>((contents.size() + Block::kDataSize - 1) / Block::kDataSize, 1);
  const std::size_t indexCount = type == FileType::Relative ? indexSizeFor(dataCount) : 0;
  if (indexCount > kMostSideSectors && shape->drive != Drive::C1581) return Error::FileTooLarge;

  // Many images have a map that calls their files' blocks free.
  Allocator allocator(*this);
  for (const Entry& other : directory().entries)
    for (const Block block : follow(other.closed && other.slot != slot ? other.first : Block{}).blocks)
      allocator.map.setFree(block, false);
  const std::vector<Block> blocks = allocator.chain(dataCount);
  const std::vector<Block> index = allocator.chain(indexCount);
  if (blocks.size() + index.size() < dataCount + indexCount) return Error::DiskFull;
  allocator.map.writeTo(*this);
  writeChain(*this, blocks, contents);

  std::uint8_t* entry = fields(slot);
  std::fill(entry + kEntrySideSector, entry + kEntrySize, 0);
  entry[kEntryType] = kClosedBit | static_cast<std::uint8_t>(type);
  blocks.front().putAt(entry + kEntryFirstBlock);
  writeBlockCount(slot, dataCount + indexCount);
  if (index.empty()) return Error::None;
  writeIndex(index, blocks, recordLength);
  index.front().putAt(entry + kEntrySideSector);
  entry[kEntryRecordLength] = recordLength;
  return Error::None;
}

}  // namespace typein::disk
