#include "runtime/machine/zx80/keyboard.h"

#include "runtime/charset/zx80.h"
#include "runtime/machine/zx80/devices.h"
#include "runtime/machine/zx80/layout.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace typein::zx80 {

static constexpr int kKeysInHalfRow = 5;
static constexpr int kKeyCount = 40;
static constexpr int kFirstColumnBit = kShiftBit << 1;
static constexpr std::uint8_t kIdlePort = 0x7F;

// By half-row, each from the outside in. The first key is SHIFT.
static constexpr std::string_view kLegends = "^ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";

static constexpr std::uint8_t kShifted[kKeyCount] = {
    0,          14,       215,       15,     223,       // SHIFT : ; ? /
    9,          8,        6,         7,      11,        // graphics
    2,          3,        4,         5,      10,        // graphics
    219,        224,      213,       214,    kLeftKey,  // NOT AND THEN TO
    kRuboutKey, kHomeKey, kRightKey, kUpKey, kDownKey,  // editing
    222,        217,      218,       13,     1,         // * ) ( $ "
    kEditKey,   227,      221,       220,    226,       // = + - **
    12,         216,      228,       229,    225};      // pound , > < OR

static std::uint8_t plainCode(std::size_t key) {
  return kLegends[key] == '\n' ? kNewline : *charset::unicodeToZx80(kLegends[key]);
}

void writeKeyTable(std::span<std::uint8_t> table) {
  for (int key = 1; key < kKeyCount; ++key) {
    table[key - 1] = plainCode(key);
    table[key - 1 + kKeyCount - 1] = kShifted[key];
  }
}

std::uint16_t scanCode(std::uint8_t code) {
  for (int key = 1; key < kKeyCount; ++key) {
    const bool shifted = kShifted[key] == code;
    if (shifted || plainCode(key) == code)
      return ~(kFirstColumnBit << key % kKeysInHalfRow | (shifted ? kShiftBit : 0) | 1 << key / kKeysInHalfRow);
  }
  return kNoKey;
}

std::optional<std::uint8_t> waitForKey() {
  return devices().waitForKey();
}

std::uint8_t readKeyboardPort(std::uint8_t halfRows) {
  const std::uint16_t scan = devices().scanKeys();
  const unsigned down = static_cast<std::uint16_t>(~scan);
  const unsigned selected = static_cast<std::uint8_t>(~halfRows);
  const unsigned columns = (down & selected) != 0 ? down >> 9 : 0;
  const unsigned shift = down >> 8 & selected & 1;
  return kIdlePort & ~(columns | shift);
}

std::optional<std::uint8_t> keyCodeOf(const host::Keystroke& keystroke) {
  using host::SpecialKey;
  static constexpr std::pair<SpecialKey, std::uint8_t> kSpecial[] = {
      {SpecialKey::Return, kNewline}, {SpecialKey::Backspace, kRuboutKey}, {SpecialKey::Delete, kRuboutKey},
      {SpecialKey::Left, kLeftKey},   {SpecialKey::Right, kRightKey},      {SpecialKey::Up, kUpKey},
      {SpecialKey::Down, kDownKey},   {SpecialKey::Home, kHomeKey},        {SpecialKey::Tab, kEditKey}};
  for (const auto& [special, code] : kSpecial)
    if (keystroke.special == special) return code;
  const std::optional<std::uint8_t> code = charset::zx80KeyCode(keystroke.character);
  if (!code || keystroke.control || scanCode(*code) == kNoKey) return std::nullopt;
  if (!keystroke.alt) return code;
  for (int key = 1; key < kKeyCount; ++key)
    if (plainCode(key) == code) return kShifted[key];
  return std::nullopt;
}

std::span<const host::KeyHelp> keyHelp() {
  static constexpr host::KeyHelp kHelp[] = {
      {"Enter", "NEWLINE"},
      {"Backspace", "RUBOUT"},
      {"Tab", "EDIT the current line"},
      {"Arrows", "move the cursor and the current line; in a game, the keys 5 to 8"},
      {"Alt+key", "SHIFT and that key"},
      {"Alt+QWERT ASDFG", "the graphics"},
      {"Alt+1 2 B H", "NOT, AND, OR and **"}};
  return kHelp;
}

}  // namespace typein::zx80
