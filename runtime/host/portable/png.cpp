#include "runtime/host/portable/png.h"

#include <algorithm>
#include <bit>
#include <span>
#include <string_view>

namespace typein::host {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr unsigned kBytesPerPixel = 3;

void appendBigEndian(Bytes& bytes, std::uint32_t value, int size = 4) {
  while (size-- > 0)
    bytes.push_back(value >> (8 * size));
}

std::uint32_t crc32(std::span<const std::uint8_t> bytes) {
  constexpr std::uint32_t kPolynomial = 0xEDB88320;
  std::uint32_t crc = UINT32_MAX;
  for (const std::uint8_t byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit)
      crc = (crc >> 1) ^ ((crc & 1) != 0 ? kPolynomial : 0);
  }
  return ~crc;
}

std::uint32_t adler32(const Bytes& bytes) {
  constexpr std::uint32_t kModulus = 65521;
  std::uint32_t low = 1;
  std::uint32_t high = 0;
  for (const std::uint8_t byte : bytes) {
    low = (low + byte) % kModulus;
    high = (high + low) % kModulus;
  }
  return high << 16 | low;
}

// One block of RFC 1951, with its fixed Huffman codes.
class DeflateBlock {
public:
  static constexpr unsigned kShortestMatch = 3;
  static constexpr unsigned kLongestMatch = 257;  // 258 has a code of its own, which is not worth having.
  static constexpr unsigned kWindow = 32768;

  explicit DeflateBlock(Bytes& output) : bytes(output) { putBits(kLastAndFixed, 3); }

  void literal(std::uint8_t byte) { putSymbol(byte); }

  void match(unsigned length, unsigned distance) {
    const unsigned lengthOffset = length - kShortestMatch;
    const int lengthBits = std::max(static_cast<int>(std::bit_width(lengthOffset)) - 3, 0);
    putSymbol(kEndOfBlock + 1 + 4 * lengthBits + (lengthOffset >> lengthBits));
    putBits(lengthOffset, lengthBits);

    const unsigned distanceOffset = distance - 1;
    const int distanceBits = std::max(static_cast<int>(std::bit_width(distanceOffset)) - 2, 0);
    putCode(2 * distanceBits + (distanceOffset >> distanceBits), 5);
    putBits(distanceOffset, distanceBits);
  }

  void end() { putSymbol(kEndOfBlock); }

private:
  static constexpr unsigned kLastAndFixed = 0b011;
  static constexpr unsigned kEndOfBlock = 256;

  void putBits(unsigned value, int count) {
    for (int bit = 0; bit < count; ++bit) {
      if (bitsUsed == 0) bytes.push_back(0);
      bytes.back() |= (value >> bit & 1) << bitsUsed;
      bitsUsed = (bitsUsed + 1) % 8;
    }
  }

  void putCode(unsigned code, int length) {
    while (length-- > 0)
      putBits(code >> length, 1);
  }

  void putSymbol(unsigned symbol) {
    if (symbol < 144) return putCode(0x30 + symbol, 8);
    if (symbol < 256) return putCode(0x190 + symbol - 144, 9);
    if (symbol < 280) return putCode(symbol - 256, 7);
    putCode(0xC0 + symbol - 280, 8);
  }

  Bytes& bytes;
  int bitsUsed = 0;
};

unsigned matchLength(const Bytes& data, std::size_t at, unsigned distance) {
  if (distance > at || distance > DeflateBlock::kWindow) return 0;
  unsigned length = 0;
  while (length < DeflateBlock::kLongestMatch && at + length < data.size() &&
         data[at + length] == data[at + length - distance])
    ++length;
  return length;
}

// These pictures mostly repeat the pixel before, the character before, or a row above, so nothing else is searched.
Bytes compress(const Bytes& data, unsigned rowSize) {
  Bytes stream = {0x78, 0x01};
  DeflateBlock block(stream);
  for (std::size_t at = 0; at < data.size();) {
    unsigned bestLength = 0;
    unsigned bestDistance = 0;
    for (const unsigned distance : {kBytesPerPixel, 8 * kBytesPerPixel, rowSize, 8 * rowSize}) {
      const unsigned length = matchLength(data, at, distance);
      if (length <= bestLength) continue;
      bestLength = length;
      bestDistance = distance;
    }
    if (bestLength < DeflateBlock::kShortestMatch) {
      block.literal(data[at++]);
    } else {
      block.match(bestLength, bestDistance);
      at += bestLength;
    }
  }
  block.end();
  appendBigEndian(stream, adler32(data));
  return stream;
}

void appendChunk(Bytes& file, std::string_view type, const Bytes& data) {
  appendBigEndian(file, data.size());
  const std::size_t start = file.size();
  for (const char letter : type)
    file.push_back(letter);
  file.insert(file.end(), data.begin(), data.end());
  appendBigEndian(file, crc32(std::span(file).subspan(start)));
}

}  // namespace

Bytes encodePng(const Picture& picture) {
  constexpr std::uint8_t kNoFilter = 0;
  Bytes rows;
  for (std::size_t pixel = 0; pixel < picture.pixels.size(); ++pixel) {
    if (pixel % picture.width == 0) rows.push_back(kNoFilter);
    appendBigEndian(rows, picture.pixels[pixel], kBytesPerPixel);
  }

  constexpr std::uint8_t kBitDepth = 8;
  constexpr std::uint8_t kTrueColour = 2;
  Bytes header;
  appendBigEndian(header, picture.width);
  appendBigEndian(header, picture.height);
  header.push_back(kBitDepth);
  header.push_back(kTrueColour);
  appendBigEndian(header, 0, 3);  // The usual compression and filters, and no interlacing.

  Bytes file = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  appendChunk(file, "IHDR", header);
  appendChunk(file, "IDAT", compress(rows, 1 + picture.width * kBytesPerPixel));
  appendChunk(file, "IEND", {});
  return file;
}

}  // namespace typein::host
