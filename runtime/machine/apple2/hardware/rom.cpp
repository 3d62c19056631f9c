#include "runtime/machine/apple2/hardware/rom.h"

#include "runtime/abi/microsoft_roms.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/charset/keywords.h"
#include "runtime/host/roms.h"
#include "runtime/machine/apple2/graphics/hires.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/number/number.h"

#include <algorithm>
#include <numbers>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace typein::apple2 {

namespace {

using Image = std::vector<std::int16_t>;
constexpr std::int16_t kMissing = -1;

// What programs look at to learn which BASIC and which model they are on. In a copy of the ROM in the language card
// they are run as code, so each must lead on to a service.
constexpr std::pair<Address, std::uint8_t> kIdentity[] = {
    {0xE000, 0x4C}, {0xE001, 0x28}, {0xE002, 0xF1}, {0xFB6F, 0xAD}, {0xFB1E, 0xAD},
    {0xFBB3, 0xEA}, {0xFBBF, 0xEA}, {0xFBC0, 0xEA}, {0xFD83, 0xDF}, {0xFF58, 0x60},
};

constexpr std::pair<Address, std::uint8_t> kIdentityOfIIe[] = {
    {0xFBB3, 0x06}, {0xFBBF, 0x00}, {0xFBC0, 0xE0}, {0xFD83, 0xEA}};

// The marks of an 80-column card.
constexpr std::pair<Address, std::uint8_t> kSlot3[] = {
    {0xC300, 0x2C}, {0xC305, 0x38}, {0xC307, 0x18}, {0xC30B, 0x01}, {0xC30C, 0x88}, {0xC3FA, 0x2C},
};

// The marks of a disk card that ProDOS can use, what it can do, and where its driver is.
constexpr std::pair<Address, std::uint8_t> kSlot6[] = {
    {0xC601, 0x20}, {0xC605, 0x03}, {0xC607, 0x3C}, {0xC6FE, 0x9F}, {0xC6FF, 0x10},
};

constexpr std::pair<Address, Address> kProcessorVectors[] = {{0xFFFA, kNmiJump}, {0xFFFC, 0xFA62}, {0xFFFE, 0xFA40}};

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
constexpr Address kErrorMessages = 0xD260;  // Each at its code.
constexpr std::pair<Address, std::string_view> kTexts[] = {
    {0xD350, " ERROR\a"}, {0xD358, " IN "}, {0xD35D, "\rBREAK\a"}};
constexpr Address kAfterTexts = 0xD365;
constexpr Address kHiresColours = 0xF6F6;

Image::iterator at(Image& image, Address address) {
  return image.begin() + (address - kRom);
}

std::optional<std::uint8_t> lookUp(std::span<const std::pair<Address, std::uint8_t>> bytes, Address address) {
  const auto found = std::ranges::find(bytes, address, &std::pair<Address, std::uint8_t>::first);
  return found == bytes.end() ? std::nullopt : std::optional(found->second);
}

std::uint8_t readSlot(Address address) {
  if (const auto mark = lookUp(kSlot6, address)) return runsProDos && !banks.ownRomInSlots ? *mark : 0;
  const bool showsFirmware = isIIe && (banks.ownRomInSlots || !banks.cardRomInSlot3);
  return showsFirmware ? lookUp(kSlot3, address).value_or(0) : 0;
}

Image buildImage() {
  Image image(microsoft::kMemorySize - kRom, kMissing);
  for (const auto& [address, byte] : kIdentity)
    *at(image, address) = byte;
  for (const auto& [address, target] : kProcessorVectors) {
    *at(image, address) = target & 0xFF;
    *at(image, address + 1) = target >> 8;
  }
  for (const auto& [address, value] : kConstants)
    std::ranges::copy(number::pack(number::round(value)), at(image, address));
  std::ranges::copy(hires::kColourPatterns, at(image, kHiresColours));

  std::fill(at(image, kKeywords), at(image, kAfterTexts), 0);
  for (const microsoft::ErrorMessage& message : microsoft::kAppleLayout.messages) {
    const Address place = kErrorMessages + message.code;
    if (place + message.text.size() <= kTexts[0].first)
      std::ranges::copy(message.text, at(image, place)).out[-1] |= kHighBit;
  }
  for (const auto& [address, text] : kTexts)
    std::ranges::copy(text, at(image, address));

  std::ranges::copy(keywordTable(), at(image, kKeywords));
  return image;
}

std::int16_t builtByte(Address address) {
  static const Image image = buildImage();
  return image[address - kRom];
}

// From the ROM that --rom gives. The IIe's firmware goes on at $C800, which no card here wants.
std::optional<std::uint8_t> ownRomByte(Address address) {
  constexpr Address kSharedSlotRom = 0xC800;
  const std::span<const std::uint8_t> rom = host::ownRom(isIIe ? host::Rom::AppleIIe : host::Rom::ApplePlus);
  const std::size_t start = microsoft::kMemorySize - rom.size();
  const bool isFirmware = address >> 8 == 0xC3 && !banks.cardRomInSlot3;
  if (address < start || !(address >= kSharedSlotRom || banks.ownRomInSlots || isFirmware)) return std::nullopt;
  return rom[address - start];
}

}  // namespace

std::vector<std::uint8_t> keywordTable() {
  std::vector<std::uint8_t> bytes;
  for (int token = kHighBit; !charset::applesoftKeyword(token).empty(); ++token) {
    for (const char letter : charset::applesoftKeyword(token))
      bytes.push_back(letter);
    bytes.back() |= kHighBit;
  }
  return bytes;
}

bool romByteIsMissing(Address address) {
  return address >= kRom && builtByte(address) == kMissing && !ownRomByte(address);
}

std::uint8_t readRom(Address address) {
  if (const std::optional<std::uint8_t> own = ownRomByte(address)) return *own;
  if (address < kRom) return readSlot(address);
  const std::uint8_t shared = builtByte(address) == kMissing ? 0 : builtByte(address);
  return isIIe ? lookUp(kIdentityOfIIe, address).value_or(shared) : shared;
}

std::optional<Address> firstPatchInCard() {
  constexpr Address kAfterApplesoft = 0xF800;
  static const auto rom = [] {
    std::vector<std::uint8_t> bytes;
    for (Address address = kRom; address < kAfterApplesoft; ++address)
      bytes.push_back(readRom(address));
    return bytes;
  }();
  if (std::equal(rom.begin(), rom.end(), &ram(kRom))) return std::nullopt;
  return kRom + (std::mismatch(rom.begin(), rom.end(), &ram(kRom)).first - rom.begin());
}

}  // namespace typein::apple2
