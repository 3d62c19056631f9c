// The 40 keys: what each gives, how the ROM and machine code read them, and how a player's keys stand for them.
#pragma once

#include "runtime/host/console.h"

#include <cstdint>
#include <optional>
#include <span>

namespace typein::zx80 {

constexpr std::uint8_t kUpKey = 0x70;
constexpr std::uint8_t kDownKey = 0x71;
constexpr std::uint8_t kLeftKey = 0x72;
constexpr std::uint8_t kRightKey = 0x73;
constexpr std::uint8_t kHomeKey = 0x74;
constexpr std::uint8_t kEditKey = 0x75;
constexpr std::uint8_t kRuboutKey = 0x77;

// The ROM's table, which machine code uses to turn a key into its code: 39 plain keys, then the same with SHIFT.
void writeKeyTable(std::span<std::uint8_t> table);

// As the ROM's scan reports the key that gives a code: a 0 for its half-row in the low byte, and for SHIFT and its
// column in the high one.
std::uint16_t scanCode(std::uint8_t code);
constexpr std::uint16_t kNoKey = 0xFFFF;
constexpr std::uint16_t kShiftBit = 0x100;

// Counts FRAMES meanwhile. No key means that the run is ending.
std::optional<std::uint8_t> waitForKey();

// Port $FE. A 0 in `halfRows` selects one; a 0 in the low five bits of the answer is a key that is down.
std::uint8_t readKeyboardPort(std::uint8_t halfRows);

std::optional<std::uint8_t> keyCodeOf(const host::Keystroke& keystroke);
std::span<const host::KeyHelp> keyHelp();

}  // namespace typein::zx80
