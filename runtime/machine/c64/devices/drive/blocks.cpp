#include "runtime/machine/c64/devices/drive/blocks.h"

#include "runtime/disk/cbm_structures.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {
namespace {

using disk::CbmDisk;
using namespace disk::cbm;

constexpr int kFewestFreeBlocks = 3;  // Below that, DISK FULL comes as a warning.

// No data, a wrong checksum, or a byte that cannot be decoded. Writing a block replaces its data, and so mends these.
bool isErrorInData(int error) {
  return error == 22 || error == 23 || error == 24;
}

}  // namespace

DosBlocks::DosBlocks(CbmDisk& inserted, DosAnswer& status) : answer(status), disk(&inserted), map(inserted) {
  readMap();
}

void DosBlocks::insert(CbmDisk& inserted) {
  if (inserted.format().drive != disk->format().drive) interleave = inserted.format().fileInterleave;
  disk = &inserted;
  readMap();
}

void DosBlocks::readMap() {
  map = disk::CbmMap(*disk);
  version = map.header()[kHeaderVersion];
  isMapChanged = false;
  isMapOnDiskPartial = false;
  tracksInHand = {};
}

disk::CbmMap DosBlocks::mapToKeep() const {
  return isMapChanged || isMapOnDiskPartial ? map : disk::CbmMap(*disk);
}

// The 1541 works on two tracks of the map at a time, and writes the map with those two as full. So if it is
// initialised before a file is closed, or after a B-A, their free blocks are lost until a V.
void DosBlocks::takeUp(int track) {
  if (track == tracksInHand[0] || track > disk->format().tracks) return;
  const bool isInHand = track == tracksInHand[1];
  tracksInHand = {static_cast<std::uint8_t>(track), tracksInHand[0]};
  if (isInHand || putsOffMap || disk->format().drive != disk::CbmFormat::Drive::C1541 || !isWritable()) return;
  disk::CbmMap partial = map;
  for (const int held : tracksInHand)
    if (held != 0) partial.useAllOf(held);
  partial.writeTo(*disk);
  isMapOnDiskPartial = true;
}

int DosBlocks::freeOn(int track) {
  takeUp(track);
  return track <= disk->format().tracks ? map.freeOn(track) : 0;
}

bool DosBlocks::writeMap() {
  if (!std::exchange(isMapChanged, false)) return true;
  for (int track = 1; track <= disk->format().tracks; ++track)
    if (!map.isSoundOn(track)) return answer.fail(DosStatus::MapError, {static_cast<std::uint8_t>(track), 0});
  if (!change(disk->format().header)) return false;
  map.writeTo(*disk);
  isMapOnDiskPartial = false;
  tracksInHand = {};
  return true;
}

bool DosBlocks::isWritable() const {
  return version == 0 || version == static_cast<std::uint8_t>(disk->format().dosType.back());
}

bool DosBlocks::isLegal(Block block) {
  return disk->exists(block) || answer.fail(DosStatus::IllegalBlock, block);
}

const std::uint8_t* DosBlocks::read(Block block) {
  if (!isLegal(block)) return nullptr;
  const int error = disk->readError(block);
  if (error == 0) return disk->data(block).data();
  answer.fail(static_cast<DosStatus>(error), block);
  return nullptr;
}

std::uint8_t* DosBlocks::change(Block block) {
  if (!isLegal(block)) return nullptr;
  if (!isWritable()) {
    answer.fail(DosStatus::Version, block);
    return nullptr;
  }
  if (isErrorInData(disk->readError(block))) disk->clearReadError(block);
  if (!read(block)) return nullptr;
  isChanged = true;
  return disk->data(block).data();
}

std::uint8_t* DosBlocks::change(CbmDisk::Slot slot) {
  std::uint8_t* content = change(slot.block);
  return content ? content + slot.offset : nullptr;
}

std::optional<std::vector<DosBlocks::Block>> DosBlocks::follow(Block first) {
  if (!isLegal(first)) return std::nullopt;
  CbmDisk::Chain chain = disk->follow(first);
  return isWhole(chain) ? std::optional(std::move(chain.blocks)) : std::nullopt;
}

// The real drive would go round a loop for ever.
bool DosBlocks::isWhole(const CbmDisk::Chain& chain) {
  if (!std::ranges::all_of(chain.blocks, [&](Block block) { return read(block) != nullptr; })) return false;
  return chain.error == CbmDisk::Error::None || answer.fail(DosStatus::IllegalBlock, chain.end);
}

void DosBlocks::setFree(Block block, bool free) {
  takeUp(block.track);
  if (!map.setFree(block, free)) return;
  isMapChanged = true;
  if (!free && map.blocksFree() < kFewestFreeBlocks) answer.tell(DosStatus::DiskFull, block);
}

bool DosBlocks::freeChain(Block first) {
  if (!isLegal(first)) return false;
  const CbmDisk::Chain chain = disk->follow(first);
  for (const Block block : chain.blocks)
    setFree(block, true);
  return isWhole(chain) && writeMap();
}

bool DosBlocks::findFree(Block& block) {
  takeUp(block.track);
  if (block.track <= disk->format().tracks && !map.isSoundOn(block.track))
    return answer.fail(DosStatus::MapError, block);
  while (disk->exists(block) && !map.isFree(block))
    ++block.sector;
  return true;
}

// On the free track that is nearest to the directory. A full disk is searched until the tracks run out.
std::optional<DosBlocks::Block> DosBlocks::allocateFirst() {
  const disk::CbmFormat& format = disk->format();
  for (int distance = 1; format.header.track + distance <= format.tracks; ++distance)
    for (const int track : {format.header.track - distance, format.header.track + distance})
      if (track >= 1 && format.holdsFiles(track) && freeOn(track) != 0)
        return allocateFrom({static_cast<std::uint8_t>(track), 0});
  const Block searched = disk->freeSlot().value_or(CbmDisk::Slot{format.firstDirectoryBlock}).block;
  answer.fail(DosStatus::IllegalSystemBlock, {static_cast<std::uint8_t>(format.tracks + 1), searched.sector});
  return std::nullopt;
}

// Away from the directory, and from the edge of the disk over to its other side.
std::optional<DosBlocks::Block> DosBlocks::allocateAfter(Block previous) {
  const disk::CbmFormat& format = disk->format();
  const int middle = format.header.track;
  for (int edges = 0; edges < 3;) {
    if (freeOn(previous.track) != 0) return allocateOnTrack(previous, interleave);
    if (previous.track == middle) break;
    previous.track += previous.track < middle ? -1 : 1;
    if (previous.track >= 1 && previous.track <= format.tracks) continue;
    previous = {static_cast<std::uint8_t>(previous.track == 0 ? middle + 1 : middle - 1), 0};
    ++edges;
  }
  answer.fail(DosStatus::DiskFull);
  return std::nullopt;
}

std::optional<CbmDisk::Slot> DosBlocks::findSlot() {
  const disk::CbmFormat& format = disk->format();
  if (const std::optional<CbmDisk::Slot> slot = disk->freeSlot()) return slot;
  const std::optional<std::vector<Block>> directory = follow(format.firstDirectoryBlock);
  if (!directory) return std::nullopt;
  if (freeOn(format.header.track) == 0) {
    answer.fail(DosStatus::DiskFull);
    return std::nullopt;
  }
  const std::optional<Block> added =
      allocateOnTrack({format.header.track, directory->back().sector}, format.directoryInterleave);
  std::uint8_t* last = added ? change(directory->back()) : nullptr;
  std::uint8_t* content = last ? change(*added) : nullptr;
  if (!content) return std::nullopt;
  added->putAt(last);
  std::fill_n(content, Block::kSize, 0);
  content[1] = kLastByte;
  return CbmDisk::Slot{*added, 0};
}

// Going past the end of the track lands one sector short, unless that would be before the first.
std::optional<DosBlocks::Block> DosBlocks::allocateOnTrack(Block previous, int step) {
  const int count = disk->format().sectorsOn(previous.track);
  int sector = previous.sector + step;
  if (sector >= count) sector = std::max(sector - count - 1, 0);
  return allocateFrom({previous.track, static_cast<std::uint8_t>(sector)});
}

std::optional<DosBlocks::Block> DosBlocks::allocateFrom(Block block) {
  if (!findFree(block)) return std::nullopt;
  if (!disk->exists(block)) {
    block.sector = 0;
    findFree(block);
  }
  if (!disk->exists(block)) {
    answer.fail(DosStatus::MapError, block);
    return std::nullopt;
  }
  setFree(block, false);
  return block;
}

}  // namespace typein::c64
