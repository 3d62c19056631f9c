// The state of the monitor and of Applesoft's graphics, where the ROM keeps it. Programs PEEK and POKE all of it.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <string_view>

namespace typein::apple2 {

using microsoft::Address;
using microsoft::setWord;
using microsoft::wordAt;

inline std::uint8_t& ram(Address address) {
  return tp_memory[address];
}

constexpr std::uint8_t kReturnOpcode = 0x60;

inline void placeJump(Address place, Address target) {
  constexpr std::uint8_t kJumpOpcode = 0x4C;
  ram(place) = kJumpOpcode;
  setWord(place + 1, target);
}

// Text
constexpr Address kWindowLeft = 0x20;
constexpr Address kWindowWidth = 0x21;
constexpr Address kWindowTop = 0x22;
constexpr Address kWindowBottom = 0x23;  // The first row below the window.
constexpr Address kCursorColumn = 0x24;  // CH, from the window's left edge.
constexpr Address kCursorRow = 0x25;     // CV
constexpr Address kTextRow = 0x28;       // BASL: output goes here, whatever CV has been POKEd to.
constexpr Address kScrolledRow = 0x2A;
constexpr Address kVideoMask = 0x32;  // INVFLG
constexpr Address kPrompt = 0x33;
constexpr Address kOutputHook = 0x36;  // CSW
constexpr Address kInputHook = 0x38;   // KSW
constexpr Address kKeyCounter = 0x4E;  // RNDL
constexpr Address kPrintDelay = 0xF1;  // 256 less SPEED
constexpr Address kFlashMask = 0xF3;

// What kVideoMask holds.
constexpr std::uint8_t kNormalVideo = 0xFF;
constexpr std::uint8_t kFlashingVideo = 0x7F;  // The IIe's firmware takes it for inverse.
constexpr std::uint8_t kInverseVideo = 0x3F;

// Lo-res. The first two serve hi-res as well.
constexpr Address kGraphicsRow = 0x26;  // GBASL
constexpr Address kColour = 0x30;       // In hi-res, the bit of the cursor's dot.
constexpr Address kLineRight = 0x2C;
constexpr Address kLineBottom = 0x2D;
constexpr Address kHalfMask = 0x2E;
constexpr Address kFirstCoordinate = 0xF0;

// Hi-res
constexpr Address kShape = 0x1A;
constexpr Address kByteColour = 0x1C;  // HCOLOR's pattern, as it falls in the cursor's byte.
constexpr Address kLastX = 0xE0;
constexpr Address kLastY = 0xE2;
constexpr Address kHiresColour = 0xE4;
constexpr Address kHiresColumn = 0xE5;
constexpr Address kHiresPage = 0xE6;
constexpr Address kScale = 0xE7;
constexpr Address kShapeTable = 0xE8;
constexpr Address kCollisions = 0xEA;
constexpr Address kRotation = 0xF9;

// The monitor's arguments and saved registers
constexpr Address kOperandLength = 0x2F;
constexpr Address kMonitorLineIndex = 0x34;
constexpr Address kProgramCounter = 0x3A;
constexpr Address kRangeStart = 0x3C;   // A1
constexpr Address kRangeEnd = 0x3E;     // A2
constexpr Address kStorePlace = 0x40;   // A3
constexpr Address kDestination = 0x42;  // A4
constexpr Address kSavedRegisters = 0x45;

// Applesoft
constexpr Address kRunOnlyFlag = 0xD6;

constexpr Address kAfterStack = 0x200;
constexpr Address kLineBuffer = 0x200;
constexpr Address kWarmStartJump = 0x3D0;  // Both into the disk system.
constexpr Address kColdStartJump = 0x3D3;
constexpr Address kBreakVector = 0x3F0;
constexpr Address kResetVector = 0x3F2;
constexpr Address kAmpersandJump = 0x3F5;
constexpr Address kControlYJump = 0x3F8;
constexpr Address kNmiJump = 0x3FB;

constexpr Address kTextPage = 0x400;
constexpr Address kDevices = 0xC000;
constexpr Address kRom = 0xD000;

constexpr int kSlots = 8;
constexpr Address slotRom(int slot) {
  return kDevices + slot * 0x100;
}

constexpr Address kApplesoftPrompt = 0xD43C;
constexpr Address kMonitorWithBell = 0xFF65;  // MON

// What the hooks hold when nothing is hooked.
constexpr Address kKeyboardInput = 0xFD1B;  // KEYIN
constexpr Address kScreenOutput = 0xFDF0;   // COUT1

// The monitor's characters have bit 7 set.
constexpr std::uint8_t kHighBit = 0x80;
constexpr std::uint8_t high(char character) {
  return character | kHighBit;
}
constexpr std::uint8_t control(char letter) {
  return high(letter) & ~0x40;
}
constexpr std::uint8_t kBlank = high(' ');
constexpr std::uint8_t kReturn = control('M');
constexpr std::uint8_t kBell = control('G');
constexpr std::uint8_t kBackspace = control('H');
constexpr std::uint8_t kLineFeed = control('J');
constexpr std::uint8_t kEscape = control('[');

constexpr std::string_view kHexDigits = "0123456789ABCDEF";

}  // namespace typein::apple2
