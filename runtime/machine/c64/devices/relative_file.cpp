#include "runtime/machine/c64/devices/relative_file.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {
namespace {

constexpr std::uint8_t kEmptyRecord = 0xFF;
constexpr std::size_t kBlockSize = disk::D64::kBlockDataSize;

std::size_t divideRoundingUp(std::size_t number, std::size_t divisor) {
  return (number + divisor - 1) / divisor;
}

}  // namespace

RelativeFile::RelativeFile(std::vector<std::uint8_t> records, int recordLength, int room)
    : bytes(std::move(records)), length(recordLength), blockLimit(room) {
  bytes.resize(bytes.size() - bytes.size() % length);
  if (bytes.empty()) grow();
}

DosStatus RelativeFile::seek(int record, int position) {
  start = std::max(record - 1, 0) * length;
  used = std::max(position - 1, 0);
  if (used >= length) {
    used = 0;
    return DosStatus::OverflowInRecord;
  }
  return hasRecord() ? DosStatus::Ok : DosStatus::RecordNotPresent;
}

// A record ends at its last byte that is not 0.
std::optional<SerialByte> RelativeFile::read() {
  if (!hasRecord()) return std::nullopt;
  const auto record = bytes.begin() + start;
  const std::uint8_t value = record[used++];
  const bool isLast = std::all_of(record + used, record + length, [](std::uint8_t byte) { return byte == 0; });
  if (isLast) nextRecord();
  return SerialByte{value, isLast};
}

DosStatus RelativeFile::write(std::uint8_t value) {
  if (!hasRecord())
    if (const DosStatus status = grow(); status != DosStatus::Ok) return status;
  writing = true;
  changed = true;
  if (used == length) return DosStatus::OverflowInRecord;
  bytes[start + used++] = value;
  return DosStatus::Ok;
}

void RelativeFile::endRecord() {
  if (!std::exchange(writing, false)) return;
  std::fill_n(bytes.begin() + start + used, length - used, 0);
  nextRecord();
}

// The drive makes empty records up to the current one, and then to the end of its block.
DosStatus RelativeFile::grow() {
  const std::size_t blocks = divideRoundingUp(start + length, kBlockSize);
  if (blocks + divideRoundingUp(blocks, disk::D64::kBlocksPerSideSector) > blockLimit) return DosStatus::FileTooLarge;
  while (bytes.size() + length <= blocks * kBlockSize) {
    bytes.push_back(kEmptyRecord);
    bytes.resize(bytes.size() + length - 1);
  }
  changed = true;
  return DosStatus::Ok;
}

void RelativeFile::nextRecord() {
  start += length;
  used = 0;
}

}  // namespace typein::c64
