// Changing a .d64 image: files, the directory and the map of free blocks.
#include "runtime/disk/d64.h"
#include "runtime/disk/d64_layout.h"

#include <algorithm>

namespace typein::disk {
namespace {

using namespace d64;

constexpr int kFileInterleave = 10;
constexpr int kDirectoryInterleave = 3;

// A side sector: link, own number, record length, the places of all side sectors, then the places of data blocks.
constexpr std::size_t kMaxSideSectors = 6;
constexpr int kSideSectorList = 4;

void putBlock(std::uint8_t* place, D64::Block block) {
  place[0] = block.track;
  place[1] = block.sector;
}

}  // namespace

D64::Error D64::write(std::string_view name, FileType type, std::span<const std::uint8_t> contents, int recordLength) {
  const Directory listing = directory();
  if (listing.error != Error::None) return listing.error;
  name = name.substr(0, kNameLength);
  if (std::ranges::find(listing.entries, name, &Entry::name) != listing.entries.end()) return Error::FileExists;

  D64 changed = *this;
  const std::optional<std::size_t> offset = changed.claimEntry();
  if (!offset) return Error::DiskFull;
  changed.writeName(*offset + kEntryName, name);
  const Error error = changed.store(*offset, type, contents, recordLength);
  if (error == Error::None) *this = std::move(changed);
  return error;
}

D64::Error D64::replace(const Entry& entry, FileType type, std::span<const std::uint8_t> contents, int recordLength) {
  D64 changed = *this;
  changed.scratch(entry);
  const Error error = changed.store(entry.offset, type, contents, recordLength);
  if (error == Error::None) *this = std::move(changed);
  return error;
}

void D64::scratch(const Entry& entry) {
  // Decorative entries often point at the directory itself, whose blocks must stay in use.
  for (const Block block : blocksOf(entry).blocks)
    if (block.track != kDirectoryTrack) setFree(block, true);
  bytes[entry.offset + kEntryType] = 0;
}

void D64::rename(const Entry& entry, std::string_view name) {
  writeName(entry.offset + kEntryName, name);
}

D64::Error D64::validate() {
  const Chain directoryChain = follow(kFirstDirectoryBlock);
  if (directoryChain.error != Error::None) return directoryChain.error;
  D64 changed = *this;
  changed.freeAllBlocks();
  changed.setFree(kHeaderBlock, false);
  for (const Block block : directoryChain.blocks)
    changed.setFree(block, false);
  for (const Entry& entry : directory().entries) {
    if (!entry.closed) {
      changed.bytes[entry.offset + kEntryType] = 0;
      continue;
    }
    const Chain chain = blocksOf(entry);
    if (chain.error != Error::None) return chain.error;
    for (const Block block : chain.blocks)
      changed.setFree(block, false);
  }
  *this = std::move(changed);
  return Error::None;
}

void D64::setFree(Block block, bool free) {
  if (!exists(block) || block.track > kStandardTracks || isFree(block) == free) return;
  std::uint8_t* map = &data(kHeaderBlock)[block.track * kMapBytesPerTrack];
  map[0] += free ? 1 : -1;
  map[1 + block.sector / 8] ^= 1 << (block.sector % 8);
}

D64::Chain D64::blocksOf(const Entry& entry) const {
  Chain chain = follow(entry.first);
  if (entry.type != FileType::Relative) return chain;
  const Chain sideSectors = follow(entry.firstSideSector);
  chain.blocks.insert(chain.blocks.end(), sideSectors.blocks.begin(), sideSectors.blocks.end());
  if (chain.error == Error::None) chain.error = sideSectors.error;
  return chain;
}

void D64::freeAllBlocks() {
  std::fill_n(&data(kHeaderBlock)[kMapBytesPerTrack], kStandardTracks * kMapBytesPerTrack, 0);
  for (Block block{1, 0}; block.track <= kStandardTracks; ++block.track)
    for (block.sector = 0; exists(block); ++block.sector)
      setFree(block, true);
}

std::optional<D64::Block> D64::allocateOnTrack(int track, int firstChoice) {
  for (int step = 0; step < sectorsOn(track); ++step) {
    const Block block{static_cast<std::uint8_t>(track),
                      static_cast<std::uint8_t>((firstChoice + step) % sectorsOn(track))};
    if (!isFree(block)) continue;
    setFree(block, false);
    return block;
  }
  return std::nullopt;
}

// As the drive does: on the same track if possible, or else as near to the directory as possible.
std::optional<D64::Block> D64::allocateAfter(Block previous) {
  if (previous.track != 0)
    if (const auto block = allocateOnTrack(previous.track, previous.sector + kFileInterleave)) return block;
  for (int distance = 1; distance < kDirectoryTrack; ++distance)
    for (const int track : {kDirectoryTrack - distance, kDirectoryTrack + distance})
      if (const auto block = allocateOnTrack(track, 0)) return block;
  return std::nullopt;
}

std::optional<std::size_t> D64::claimEntry() {
  const std::vector<Block> blocks = follow(kFirstDirectoryBlock).blocks;
  setFree(kHeaderBlock, false);
  for (const Block block : blocks) {
    setFree(block, false);
    const std::size_t start = offsetOf(block);
    for (std::size_t offset = start; offset < start + kBlockSize; offset += kEntrySize)
      if (bytes[offset + kEntryType] == 0) return offset;
  }
  const std::optional<Block> added = allocateOnTrack(kDirectoryTrack, blocks.back().sector + kDirectoryInterleave);
  if (!added) return std::nullopt;
  putBlock(data(blocks.back()).data(), *added);
  std::ranges::fill(data(*added), 0);
  data(*added)[1] = 0xFF;
  return offsetOf(*added);
}

std::optional<std::vector<D64::Block>> D64::writeChain(std::span<const std::uint8_t> contents) {
  std::vector<Block> blocks;
  do {
    const std::optional<Block> block = allocateAfter(blocks.empty() ? Block{} : blocks.back());
    if (!block) return std::nullopt;
    if (!blocks.empty()) putBlock(data(blocks.back()).data(), *block);
    const std::size_t count = std::min<std::size_t>(contents.size(), kBlockDataSize);
    const std::span<std::uint8_t> content = data(*block);
    std::ranges::fill(content, 0);
    content[1] = count + 1;
    std::ranges::copy(contents.first(count), &content[2]);
    contents = contents.subspan(count);
    blocks.push_back(*block);
  } while (!contents.empty());
  return blocks;
}

std::optional<std::vector<D64::Block>> D64::writeSideSectors(const std::vector<Block>& blocks, int recordLength) {
  Bytes contents;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if (index % kBlocksPerSideSector == 0) {
      contents.push_back(index / kBlocksPerSideSector);
      contents.push_back(recordLength);
      contents.resize(contents.size() + 2 * kMaxSideSectors);
    }
    contents.push_back(blocks[index].track);
    contents.push_back(blocks[index].sector);
  }
  std::optional<std::vector<Block>> sideSectors = writeChain(contents);
  if (!sideSectors) return std::nullopt;
  for (const Block holder : *sideSectors)
    for (std::size_t index = 0; index < sideSectors->size(); ++index)
      putBlock(&data(holder)[kSideSectorList + 2 * index], (*sideSectors)[index]);
  return sideSectors;
}

D64::Error D64::store(std::size_t entryOffset, FileType type, std::span<const std::uint8_t> contents,
                      int recordLength) {
  const bool relative = type == FileType::Relative;
  if (relative && contents.size() > kMaxSideSectors * kBlocksPerSideSector * kBlockDataSize) return Error::FileTooLarge;
  const std::optional<std::vector<Block>> blocks = writeChain(contents);
  if (!blocks) return Error::DiskFull;

  std::uint8_t* entry = &bytes[entryOffset];
  std::fill(entry + kEntrySideSector, entry + kEntrySize, 0);
  std::size_t count = blocks->size();
  if (relative) {
    const std::optional<std::vector<Block>> sideSectors = writeSideSectors(*blocks, recordLength);
    if (!sideSectors) return Error::DiskFull;
    putBlock(entry + kEntrySideSector, sideSectors->front());
    entry[kEntryRecordLength] = recordLength;
    count += sideSectors->size();
  }
  entry[kEntryType] = kClosedBit | static_cast<std::uint8_t>(type);
  putBlock(entry + kEntryFirstBlock, blocks->front());
  entry[kEntryBlockCount] = count;
  entry[kEntryBlockCount + 1] = count >> 8;
  return Error::None;
}

void D64::writeName(std::size_t offset, std::string_view name) {
  std::fill_n(&bytes[offset], kNameLength, kPadding);
  std::ranges::copy(name.substr(0, kNameLength), &bytes[offset]);
}

}  // namespace typein::disk
