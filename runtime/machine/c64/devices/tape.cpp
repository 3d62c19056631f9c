#include "runtime/machine/c64/devices/tape.h"

#include <algorithm>
#include <utility>

namespace typein::c64 {
namespace {

using Bytes = std::vector<std::uint8_t>;

// The image: a signature, a version, three spare bytes and a length, then a byte for each pulse in units of 8 cycles.
constexpr std::string_view kSignature = "C64-TAPE-RAW";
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

bool startsByte(std::span<const std::uint8_t> pulses) {
  return pulses.size() >= kPulsesPerByte && pulses[0] > (kMedium + kLong) / 2 && pulses[1] > (kShort + kMedium) / 2;
}

Bytes readBytes(std::span<const std::uint8_t>& pulses) {
  Bytes bytes;
  for (; startsByte(pulses); pulses = pulses.subspan(kPulsesPerByte)) {
    std::uint8_t byte = 0;
    for (int index = 0; index < 8; ++index)
      if (pulses[2 + 2 * index] > pulses[3 + 2 * index]) byte |= 1 << index;
    bytes.push_back(byte);
  }
  return bytes;
}

// The first copy of each block, or nothing if one is damaged.
std::optional<std::vector<Bytes>> readBlocks(std::span<const std::uint8_t> pulses) {
  std::vector<Bytes> blocks;
  while (!pulses.empty()) {
    const Bytes bytes = readBytes(pulses);
    if (bytes.empty()) pulses = pulses.subspan(1);
    if (bytes.size() <= kCountdown || bytes[0] != (kFirstCopy | kCountdown)) continue;
    if (checksum(std::span(bytes).subspan(kCountdown)) != 0) return std::nullopt;
    blocks.emplace_back(bytes.begin() + kCountdown, bytes.end() - 1);
  }
  return blocks;
}

void trimName(std::string& name) {
  name.erase(name.find_last_not_of(' ') + 1);
}

std::optional<TapeFile> readHeader(const Bytes& block) {
  const auto kind = static_cast<TapeFile::Kind>(block[0]);
  if (kind != TapeFile::Kind::Program && kind != TapeFile::Kind::FixedProgram && kind != TapeFile::Kind::Data)
    return std::nullopt;
  TapeFile file{kind, {block.end() - TapeFile::kLongestName, block.end()}};
  trimName(file.name);
  file.address = block[1] | block[2] << 8;
  return file;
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

std::optional<Tape> Tape::fromImage(std::span<const std::uint8_t> image) {
  if (image.size() < kImageHeaderSize || !std::equal(kSignature.begin(), kSignature.end(), image.begin()))
    return std::nullopt;
  const std::optional<std::vector<Bytes>> blocks = readBlocks(image.subspan(kImageHeaderSize));
  if (!blocks) return std::nullopt;
  Tape tape;
  for (auto block = blocks->begin(); block != blocks->end();) {
    std::optional<TapeFile> file = block->size() == TapeFile::kBlockSize ? readHeader(*block) : std::nullopt;
    ++block;
    if (!file) continue;
    if (!file->isData() && block != blocks->end()) file->bytes = *block++;
    for (; file->isData() && block != blocks->end() && !block->empty() && block->front() == kDataBlock; ++block)
      file->bytes.insert(file->bytes.end(), block->begin() + 1, block->end());
    while (file->isData() && !file->bytes.empty() && file->bytes.back() == 0)
      file->bytes.pop_back();
    tape.files.push_back(std::move(*file));
  }
  return tape;
}

Bytes Tape::image() const {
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

const TapeFile* Tape::find(std::string_view startOfName, bool data) {
  for (std::size_t passed = 0; passed < files.size(); ++passed) {
    const TapeFile& file = files[(next + passed) % files.size()];
    std::string name = file.name;
    name.resize(startOfName.size(), ' ');
    if (file.isData() != data || name != startOfName) continue;
    next += passed + 1;
    return &file;
  }
  return nullptr;
}

void Tape::record(TapeFile file) {
  trimName(file.name);
  const auto older = std::ranges::find_if(
      files, [&](const TapeFile& other) { return other.name == file.name && other.isData() == file.isData(); });
  if (older == files.end())
    files.push_back(std::move(file));
  else
    *older = std::move(file);
  next = 0;
}

}  // namespace typein::c64
