// The answers that the 1541 gives on its command channel.
#pragma once

#include "runtime/disk/d64.h"

#include <cstdint>
#include <string>

namespace typein::c64 {

enum class DosStatus : std::uint8_t {
  Ok = 0,
  FilesScratched = 1,
  WriteError = 25,
  BadSyntax = 30,
  UnknownCommand = 31,
  CommandTooLong = 32,
  WildcardInName = 33,
  NameMissing = 34,
  RecordNotPresent = 50,
  OverflowInRecord = 51,
  FileTooLarge = 52,
  WriteFileOpen = 60,
  FileNotFound = 62,
  FileExists = 63,
  FileTypeMismatch = 64,
  NoBlock = 65,
  IllegalBlock = 66,
  NoChannel = 70,
  DiskFull = 72,
  PowerOn = 73,
};

DosStatus statusOf(disk::D64::Error error);

// "62, FILE NOT FOUND,00,00" and a RETURN.
std::string statusLine(DosStatus status, int track, int sector);

}  // namespace typein::c64
