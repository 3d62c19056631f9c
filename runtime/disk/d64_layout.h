// Where the 1541 keeps things inside its blocks.
#pragma once

#include "runtime/disk/d64.h"

namespace typein::disk::d64 {

constexpr int kStandardTracks = 35;
constexpr std::uint8_t kPadding = 0xA0;

// The header block. The map has four bytes a track: a count of free sectors, then a bit for each.
constexpr D64::Block kHeaderBlock{D64::kDirectoryTrack, 0};
constexpr D64::Block kFirstDirectoryBlock{D64::kDirectoryTrack, 1};
constexpr int kMapBytesPerTrack = 4;
constexpr int kHeaderFormat = 2;
constexpr int kHeaderName = 0x90;
constexpr int kHeaderId = 0xA2;
constexpr int kHeaderDosType = 0xA5;
constexpr int kHeaderEnd = 0xAB;

// A directory entry.
constexpr int kEntrySize = 32;
constexpr int kEntryType = 2;
constexpr int kEntryFirstBlock = 3;
constexpr int kEntryName = 5;
constexpr int kEntrySideSector = 21;
constexpr int kEntryRecordLength = 23;
constexpr int kEntryBlockCount = 30;
constexpr std::uint8_t kClosedBit = 0x80;
constexpr std::uint8_t kLockedBit = 0x40;
constexpr std::uint8_t kTypeBits = 0x07;

}  // namespace typein::disk::d64
