// DOS's variables, at their own addresses. The rest of its memory is zeros: none of its code is here.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2::dos {

constexpr Address kFirstBuffer = 0x9D00;  // The file buffers grow down from where this points.
constexpr Address kOptionRanges = 0xA955;
constexpr Address kReading = 0xAA51;
constexpr Address kOutputState = 0xAA52;
constexpr Address kTrueOutputHook = 0xAA53;
constexpr Address kTrueInputHook = 0xAA55;
constexpr Address kBufferCount = 0xAA57;
constexpr Address kCommandLength = 0xAA5D;
constexpr Address kMonitored = 0xAA5E;
constexpr Address kLoadedLength = 0xAA60;
constexpr Address kFileName = 0xAA75;
constexpr Address kDefaultBufferCount = 0xAAB1;
constexpr Address kCommandCharacter = 0xAAB2;
constexpr Address kExecActive = 0xAAB3;
constexpr Address kActiveBasic = 0xAAB6;

// The last value given for each option. Some outlive their command.
constexpr Address kVolume = 0xAA66;
constexpr Address kDrive = 0xAA68;
constexpr Address kSlot = 0xAA6A;
constexpr Address kLength = 0xAA6C;
constexpr Address kRecord = 0xAA6E;
constexpr Address kByte = 0xAA70;
constexpr Address kAddress = 0xAA72;

constexpr Address kFileManagerList = 0xB5BB;
constexpr Address kSectorRequest = 0xB7E8;  // The IOB.

// The fields of a request to RWTS.
namespace request {
constexpr int kSlot = 1;  // Times 16.
constexpr int kDrive = 2;
constexpr int kVolume = 3;
constexpr int kTrack = 4;
constexpr int kSector = 5;
constexpr int kDescription = 6;
constexpr int kBuffer = 8;
constexpr int kCommand = 12;
constexpr int kResult = 13;
constexpr int kVolumeFound = 14;
constexpr int kLastSlot = 15;
constexpr int kLastDrive = 16;
}  // namespace request

// What MON shows.
constexpr std::uint8_t kCommands = 0x40;
constexpr std::uint8_t kInput = 0x20;
constexpr std::uint8_t kOutput = 0x10;

}  // namespace typein::apple2::dos
