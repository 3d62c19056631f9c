// The keyboard matrix and the joysticks in a live run, and the player's keys as C64 keys.
#pragma once

#include "runtime/charset/petscii.h"
#include "runtime/host/console.h"
#include "runtime/machine/c64/hardware/cia.h"

#include <cstdint>
#include <optional>
#include <span>

namespace typein::c64 {

constexpr std::uint8_t kStopKey = 63;
constexpr std::uint8_t kStopKeyLine = 0x7F;  // Both the output on port A that scans it, and the answer on port B.

struct HeldKey {
  std::uint8_t matrixCode = charset::kNoMatrixKey;
  std::uint8_t shiftKey = charset::kNoMatrixKey;  // SHIFT, the Commodore key or CTRL.
};

HeldKey heldKey();
std::uint8_t shiftFlagOf(std::uint8_t matrixCode);  // Its bit of PEEK(653), if it has one.

void pressStopKey();  // It then stays down for a moment.
bool isStopKeyDown();

// A port of CIA 1. The player's one joystick is in both sockets, since games differ in which they read.
std::uint8_t readControlPort(const Cia& cia, int port);

std::optional<std::uint8_t> petsciiForKeystroke(const host::Keystroke& keystroke);
std::optional<std::uint8_t> petsciiForScript(char32_t character);
std::span<const host::KeyHelp> keyHelp();

}  // namespace typein::c64
