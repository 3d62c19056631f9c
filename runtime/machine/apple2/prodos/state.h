// BASIC.SYSTEM's global page, which programs PEEK and added commands rely on. None of its code is here.
#pragma once

#include "runtime/machine/apple2/prodos/mli/globals.h"

namespace typein::apple2::prodos {

constexpr Address kFirstByte = 0x9A00;
constexpr Address kAfterCode = 0xBA00;  // From here to the global page are buffers, which ProDOS may read into.
constexpr Address kWarmStart = 0xBE00;
constexpr Address kObeyCommand = 0xBE03;
constexpr Address kAddedCommands = 0xBE06;  // A JMP, taken for a word that is not known.
constexpr Address kLastError = 0xBE0F;
constexpr Address kOutputSlots = 0xBE10;  // A word for each: where PR# leads.
constexpr Address kInputSlots = 0xBE20;
constexpr Address kTrueOutputHook = 0xBE30;
constexpr Address kTrueInputHook = 0xBE32;
constexpr Address kIntercepts = 0xBE34;  // What the monitor's two hooks hold.
constexpr Address kDefaultSlot = 0xBE3C;
constexpr Address kDefaultDrive = 0xBE3D;
constexpr Address kUserTraces = 0xBE41;
constexpr Address kRunning = 0xBE42;  // 0 at the prompt.

// These four are flags in bit 7.
constexpr Address kExecActive = 0xBE43;
constexpr Address kReading = 0xBE44;
constexpr Address kWriting = 0xBE45;
constexpr Address kGivingPrefix = 0xBE46;

constexpr Address kLastPrinted = 0xBE4C;
constexpr Address kOpenCount = 0xBE4D;
constexpr Address kBootMemoryTop = 0xBEFB;  // A page.

// The command that is being obeyed.
constexpr Address kAddedRoutine = 0xBE50;
constexpr Address kWordLength = 0xBE52;  // Less one.
constexpr Address kCommandNumber = 0xBE53;
constexpr Address kAllowed = 0xBE54;
constexpr Address kGiven = 0xBE56;
constexpr Address kAddress = 0xBE58;
constexpr Address kByte = 0xBE5A;
constexpr Address kEnd = 0xBE5D;
constexpr Address kLength = 0xBE5F;
constexpr Address kSlot = 0xBE61;
constexpr Address kDrive = 0xBE62;
constexpr Address kFields = 0xBE63;
constexpr Address kRecord = 0xBE65;
constexpr Address kVolume = 0xBE67;
constexpr Address kLine = 0xBE68;
constexpr Address kType = 0xBE6A;
constexpr Address kHookSlot = 0xBE6B;
constexpr Address kPath = 0xBC0C;
constexpr Address kSecondPath = 0x280;  // Or the first as it was typed, by which an open file is known.

// The bits of the words at kAllowed and kGiven.
namespace takes {
constexpr int kName = 0x01;
constexpr int kSecondName = 0x02;
constexpr int kType = 0x04;
constexpr int kNewFile = 0x08;
constexpr int kNoName = 0x10;
constexpr int kProgramOnly = 0x20;
constexpr int kSlotNumber = 0x40;
constexpr int kPrefixForName = 0x80;
constexpr int kRecord = 0x0100;
constexpr int kFields = 0x0200;
constexpr int kDrive = 0x0400;  // S or D.
constexpr int kLine = 0x0800;
constexpr int kLength = 0x1000;
constexpr int kEnd = 0x2000;
constexpr int kByte = 0x4000;
constexpr int kAddress = 0x8000;
}  // namespace takes

inline bool wasGiven(int anyOf) {
  return (wordAt(kGiven) & anyOf) != 0;
}

inline bool isSet(Address flag) {
  return ram(flag) >= kHighBit;
}

inline void setFlag(Address flag, bool on) {
  ram(flag) = on ? 0xFF : 0;
}

}  // namespace typein::apple2::prodos
