#include "runtime/machine/apple2/hardware/rom.h"

#include "runtime/charset/keywords.h"
#include "runtime/machine/apple2/graphics/hires.h"
#include "runtime/number/number.h"

#include <algorithm>
#include <numbers>
#include <utility>
#include <vector>

namespace typein::apple2 {

namespace {

using Image = std::vector<std::uint8_t>;

// What programs look at to learn which BASIC and which model they are on.
constexpr std::pair<Address, std::uint8_t> kIdentity[] = {
    {0xE000, 0x4C}, {0xFB1E, 0xAD}, {0xFBB3, 0xEA}, {0xFBBF, 0xEA}, {0xFBC0, 0xEA}, {0xFF58, 0x60},
};

constexpr std::pair<Address, Address> kProcessorVectors[] = {{0xFFFA, 0x03FB}, {0xFFFC, 0xFA62}, {0xFFFE, 0xFA40}};

// Machine code passes these addresses to the arithmetic routines.
constexpr std::pair<Address, double> kConstants[] = {
    {0xE913, 1},
    {0xE92D, std::numbers::sqrt2 / 2},
    {0xE932, std::numbers::sqrt2},
    {0xE937, -0.5},
    {0xE93C, std::numbers::ln2},
    {0xEA50, 10},
    {0xED14, 1e9},
    {0xEE64, 0.5},
    {0xEEDB, std::numbers::log2e},
    {0xF066, std::numbers::pi / 2},
    {0xF06B, std::numbers::pi * 2},
    {0xF070, 0.25},
};

constexpr Address kKeywords = 0xD0D0;
constexpr int kLastToken = 0xEA;
constexpr Address kHiresColours = 0xF6F6;

Image::iterator at(Image& image, Address address) {
  return image.begin() + (address - kRom);
}

Image buildImage() {
  Image image(0x10000 - kRom);
  for (const auto& [address, byte] : kIdentity)
    *at(image, address) = byte;
  for (const auto& [address, target] : kProcessorVectors) {
    *at(image, address) = target;
    *at(image, address + 1) = target >> 8;
  }
  for (const auto& [address, value] : kConstants)
    std::ranges::copy(number::pack(number::round(value)), at(image, address));
  std::ranges::copy(hires::kColourPatterns, at(image, kHiresColours));

  auto next = at(image, kKeywords);
  for (int token = kHighBit; token <= kLastToken; ++token) {
    next = std::ranges::copy(charset::applesoftKeyword(token), next).out;
    next[-1] |= kHighBit;
  }
  return image;
}

}  // namespace

std::uint8_t readRom(Address address) {
  static const Image image = buildImage();
  return address < kRom ? 0 : image[address - kRom];
}

}  // namespace typein::apple2
