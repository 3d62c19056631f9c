#include "runtime/disk/cbm_tape.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace typein::disk {
namespace {

using Bytes = std::vector<std::uint8_t>;

// The image: a signature, a version, three spare bytes and a length, then a byte for each pulse in units of 8 cycles.
constexpr std::string_view kSignature = "C64-TAPE-RAW";
constexpr std::size_t kVersionOffset = 12;
constexpr std::size_t kLengthOffset = 16;
constexpr std::size_t kImageHeaderSize = 20;

constexpr std::uint8_t kShort = 0x30;
constexpr std::uint8_t kMedium = 0x42;
constexpr std::uint8_t kLong = 0x56;
constexpr std::size_t kPulsesPerByte = 20;
constexpr int kHeaderLeader = 0x6A00;
constexpr int kDataLeader = 0x1A00;
constexpr int kGap = 79;

// Each block is recorded twice, after a countdown from 9 that has bit 7 set the first time.
constexpr int kCountdown = 9;
constexpr std::uint8_t kFirstCopy = 0x80;
constexpr std::uint8_t kDataBlock = 2;

std::uint8_t checksum(std::span<const std::uint8_t> bytes) {
  std::uint8_t sum = 0;
  for (const std::uint8_t byte : bytes)
    sum ^= byte;
  return sum;
}

void writeBit(Bytes& pulses, bool bit) {
  pulses.push_back(bit ? kMedium : kShort);
  pulses.push_back(bit ? kShort : kMedium);
}

void writeByte(Bytes& pulses, std::uint8_t byte) {
  pulses.insert(pulses.end(), {kLong, kMedium});
  bool parity = true;
  for (int index = 0; index < 8; ++index) {
    const bool bit = (byte >> index & 1) != 0;
    writeBit(pulses, bit);
    parity ^= bit;
  }
  writeBit(pulses, parity);
}

void writeBlock(Bytes& pulses, std::span<const std::uint8_t> block, int leader) {
  pulses.insert(pulses.end(), leader, kShort);
  for (const int copy : {int{kFirstCopy}, 0}) {
    for (int count = kCountdown; count > 0; --count)
      writeByte(pulses, copy | count);
    for (const std::uint8_t byte : block)
      writeByte(pulses, byte);
    writeByte(pulses, checksum(block));
    pulses.push_back(kLong);
    pulses.insert(pulses.end(), kGap + 1, kShort);
  }
}

// Data goes in blocks that begin with their type, and ends with a 0.
void writeData(Bytes& pulses, std::span<const std::uint8_t> data) {
  constexpr std::size_t kPayload = TapeFile::kBlockSize - 1;
  for (std::size_t start = 0; start <= data.size(); start += kPayload) {
    Bytes block(TapeFile::kBlockSize);
    block[0] = kDataBlock;
    std::ranges::copy(data.subspan(start, std::min(kPayload, data.size() - start)), block.begin() + 1);
    writeBlock(pulses, block, kDataLeader);
  }
}

// A pause is a 0, which later versions follow with its length. Version 2 has a byte for each half of a pulse.
Bytes pulsesIn(std::span<const std::uint8_t> image) {
  const int version = image[kVersionOffset];
  Bytes pulses;
  for (std::size_t at = kImageHeaderSize; at < image.size(); ++at) {
    if (image[at] == 0) {
      pulses.push_back(0);
      if (version > 0) at += 3;
    } else if (version == 2 && at + 1 < image.size() && image[at + 1] != 0) {
      pulses.push_back(std::min(image[at] + image[at + 1], UINT8_MAX));
      ++at;
    } else {
      pulses.push_back(image[at]);
    }
  }
  return pulses;
}

// Recorders run at different speeds, so each byte is its own measure: a bit is a short and a medium pulse, in either
// order, and the mark before the bits is a long and a medium one.
std::optional<std::uint8_t> readByte(std::span<const std::uint8_t> pulses) {
  constexpr int kBits = 9;
  if (pulses.size() < kPulsesPerByte || pulses[0] <= pulses[1]) return std::nullopt;
  int length = 0;
  for (const std::uint8_t pulse : pulses.subspan(2, 2 * kBits))
    length += pulse;
  const int mark = (pulses[0] + pulses[1]) * kBits;
  // The mark is from 1.15 to 1.6 times as long as the mean bit, and each bit is within a sixth of that mean.
  if (mark * 20 < length * 23 || mark * 5 > length * 8) return std::nullopt;
  int bits = 0;
  for (int index = 0; index < kBits; ++index) {
    const int first = pulses[2 + 2 * index];
    const int second = pulses[3 + 2 * index];
    if (first == second || std::abs((first + second) * kBits - length) * 6 > length) return std::nullopt;
    if (first > second) bits |= 1 << index;
  }
  if (std::popcount(static_cast<unsigned>(bits)) % 2 == 0) return std::nullopt;
  return bits;
}

// One recording of a block, with its checksum.
struct Copy {
  static constexpr int kUnread = -1;

  bool isFirst = true;
  std::vector<int> bytes;

  // The KERNAL too mends the first copy from the second, a byte at a time.
  void mendFrom(const Copy& other) {
    if (other.isSound()) bytes = other.bytes;
    bytes.resize(std::max(bytes.size(), other.bytes.size()), kUnread);
    for (std::size_t index = 0; index < other.bytes.size(); ++index)
      if (bytes[index] == kUnread) bytes[index] = other.bytes[index];
  }

  bool isSound() const {
    int sum = 0;
    for (const int byte : bytes)
      sum ^= byte;
    return sum == 0 && std::ranges::count(bytes, kUnread) == 0;
  }
};

// Bytes from the start of the pulses, across dropouts that are shorter than the gap between two copies.
std::vector<int> readRun(std::span<const std::uint8_t>& pulses) {
  constexpr std::size_t kLongestDropout = 3 * kPulsesPerByte;
  std::vector<int> bytes;
  for (std::size_t skipped = 0; skipped <= kLongestDropout && skipped < pulses.size();) {
    const std::optional<std::uint8_t> byte = readByte(pulses.subspan(skipped));
    if (!byte) {
      ++skipped;
      continue;
    }
    bytes.insert(bytes.end(), (skipped + kPulsesPerByte / 2) / kPulsesPerByte, Copy::kUnread);
    bytes.push_back(*byte);
    pulses = pulses.subspan(skipped + kPulsesPerByte);
    skipped = 0;
  }
  return bytes;
}

// The start of the countdown may be lost.
std::optional<Copy> afterCountdown(const std::vector<int>& run) {
  const int count = run.front() & ~kFirstCopy;
  if (count < 2 || count > kCountdown || std::ssize(run) <= count + 1) return std::nullopt;
  for (int index = 1; index < count; ++index)
    if (run[index] != run.front() - index && run[index] != Copy::kUnread) return std::nullopt;
  return Copy{(run.front() & kFirstCopy) != 0, {run.begin() + count, run.end()}};
}

// A block that cannot be read is empty.
std::vector<Bytes> readBlocks(std::span<const std::uint8_t> pulses, std::size_t& foreignPulses) {
  constexpr int kWobble = 8;
  std::vector<Copy> copies;
  while (pulses.size() > 1) {
    if (!readByte(pulses)) {
      if (std::abs(pulses[0] - pulses[1]) > kWobble) ++foreignPulses;
      pulses = pulses.subspan(1);
      continue;
    }
    std::optional<Copy> copy = afterCountdown(readRun(pulses));
    if (!copy) continue;
    if (copy->isFirst || copies.empty() || !copies.back().isFirst) {
      copies.push_back(std::move(*copy));
      continue;
    }
    if (!copies.back().isSound()) copies.back().mendFrom(*copy);
    copies.back().isFirst = false;
  }
  std::vector<Bytes> blocks;
  blocks.reserve(copies.size());
  for (const Copy& copy : copies)
    blocks.emplace_back(copy.bytes.begin(), copy.isSound() ? copy.bytes.end() - 1 : copy.bytes.begin());
  return blocks;
}

std::optional<TapeFile> readHeader(const Bytes& block) {
  if (block.size() != TapeFile::kBlockSize) return std::nullopt;
  const auto kind = static_cast<TapeFile::Kind>(block[0]);
  if (kind != TapeFile::Kind::Program && kind != TapeFile::Kind::FixedProgram && kind != TapeFile::Kind::Data)
    return std::nullopt;
  TapeFile file{kind, {block.end() - TapeFile::kLongestName, block.end()}};
  file.name.erase(file.name.find_last_not_of(' ') + 1);
  file.address = block[1] | block[2] << 8;
  return file;
}

// These take a file's blocks from the front, and say whether all were sound.
bool takeProgram(std::span<const Bytes>& blocks, const Bytes& header, TapeFile& file) {
  const auto size = static_cast<std::uint16_t>((header[3] | header[4] << 8) - file.address);
  if (size == 0) return true;
  if (blocks.empty() || (blocks.front().size() != size && readHeader(blocks.front()))) return false;
  file.bytes = blocks.front();
  blocks = blocks.subspan(1);
  if (file.bytes.size() < size) return false;
  file.bytes.resize(size);
  return true;
}

bool takeData(std::span<const Bytes>& blocks, TapeFile& file) {
  bool isSound = true;
  for (; !blocks.empty() && (blocks.front().empty() || blocks.front()[0] == kDataBlock); blocks = blocks.subspan(1)) {
    isSound = isSound && !blocks.front().empty();
    if (isSound) file.bytes.insert(file.bytes.end(), blocks.front().begin() + 1, blocks.front().end());
  }
  while (!file.bytes.empty() && file.bytes.back() == 0)
    file.bytes.pop_back();
  return isSound;
}

}  // namespace

Bytes TapeFile::header() const {
  const std::size_t end = address + (isData() ? kBlockSize : bytes.size());
  Bytes block(kBlockSize, ' ');
  block[0] = static_cast<std::uint8_t>(kind);
  block[1] = address;
  block[2] = address >> 8;
  block[3] = end;
  block[4] = end >> 8;
  std::ranges::copy(std::string_view(name).substr(0, kLongestName), block.end() - kLongestName);
  return block;
}

bool isTapeImage(std::span<const std::uint8_t> image) {
  return image.size() >= kImageHeaderSize && std::equal(kSignature.begin(), kSignature.end(), image.begin());
}

std::optional<TapeContents> readTapeImage(std::span<const std::uint8_t> image) {
  if (!isTapeImage(image)) return std::nullopt;
  TapeContents tape;
  const std::vector<Bytes> all = readBlocks(pulsesIn(image), tape.foreignPulses);
  for (std::span<const Bytes> blocks = all; !blocks.empty();) {
    const Bytes& header = blocks.front();
    blocks = blocks.subspan(1);
    std::optional<TapeFile> file = readHeader(header);
    if (file && (file->isData() ? takeData(blocks, *file) : takeProgram(blocks, header, *file)))
      tape.files.push_back(std::move(*file));
    else if (file || header.empty())
      ++tape.damagedFiles;
  }
  return tape;
}

Bytes makeTapeImage(std::span<const TapeFile> files) {
  Bytes image(kSignature.begin(), kSignature.end());
  image.push_back(1);
  image.resize(kImageHeaderSize);
  for (const TapeFile& file : files) {
    writeBlock(image, file.header(), kHeaderLeader);
    if (file.isData())
      writeData(image, file.bytes);
    else
      writeBlock(image, file.bytes, kDataLeader);
  }
  for (int index = 0; index < 4; ++index)
    image[kLengthOffset + index] = (image.size() - kImageHeaderSize) >> (8 * index);
  return image;
}

}  // namespace typein::disk
