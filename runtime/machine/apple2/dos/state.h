// DOS's variables and tables, at their own addresses. The rest of its memory is zeros: none of its code is here.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2::dos {

constexpr Address kFirstByte = 0x9D00;
constexpr Address kFirstBuffer = 0x9D00;  // The file buffers grow down from where this points.
constexpr Address kIntercepts = 0x9D02;   // What it puts in the input hook, and then the output hook.
constexpr Address kRoutines = 0x9D1E;     // Each command's, less one.
constexpr Address kErrorVector = 0x9D5A;
constexpr Address kPromptVector = 0x9D5E;
constexpr Address kWords = 0xA884;  // The last letter of each has bit 7 set, and a zero ends them.
constexpr Address kSyntax = 0xA909;
constexpr Address kOptionLetters = 0xA941;
constexpr Address kOptionRanges = 0xA955;
constexpr Address kMessages = 0xA971;
constexpr Address kMessagePlaces = 0xAA3F;
constexpr Address kReading = 0xAA51;
constexpr Address kOutputState = 0xAA52;
constexpr Address kTrueOutputHook = 0xAA53;
constexpr Address kTrueInputHook = 0xAA55;
constexpr Address kBufferCount = 0xAA57;
constexpr Address kCommandLength = 0xAA5D;
constexpr Address kMonitored = 0xAA5E;
constexpr Address kCommandNumber = 0xAA5F;  // Doubled.
constexpr Address kLoadedLength = 0xAA60;
constexpr Address kOptionsGiven = 0xAA65;
constexpr Address kLettersGiven = 0xAA74;  // To MON or NOMON.
constexpr Address kFileName = 0xAA75;
constexpr Address kSecondFileName = 0xAA93;
constexpr Address kNumber = 0x44;  // The last that was read.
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

// What the vectors hold at first.
constexpr Address kBasicEntry = 0xE000;
constexpr Address kApplesoftError = 0xD865;

// The file manager's variables.
constexpr Address kCatalogueSector = 0xB397;  // The track and sector of the one in its buffer.
constexpr Address kStackAtEntry = 0xB39B;
constexpr Address kEntryPlace = 0xB39C;
constexpr Address kRowsLeft = 0xB39D;  // Before CATALOG pauses.
constexpr Address kWorkSlot = 0xB5F7;  // Times 16.
constexpr Address kWorkDrive = 0xB5F8;
constexpr Address kContentsTrack = 0xB5FA;

constexpr Address kContentsBuffer = 0xB3BB;
constexpr Address kCatalogueBuffer = 0xB4BB;
constexpr Address kFileManagerList = 0xB5BB;
constexpr Address kPartsInList = kFileManagerList + 12;  // Pointers to a work area, a list of sectors, and data.
constexpr Address kSectorRequest = 0xB7E8;               // The IOB.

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

// The bits of kMonitored: what MON shows.
namespace shown {
constexpr std::uint8_t kCommands = 0x40;
constexpr std::uint8_t kInput = 0x20;
constexpr std::uint8_t kOutput = 0x10;
}  // namespace shown

constexpr std::uint8_t kRunCommand = 6;  // As kCommandNumber has it.
constexpr int kMostBuffers = 16;

}  // namespace typein::apple2::dos
