#include "runtime/machine/c64/devices/dos_status.h"

namespace typein::c64 {
namespace {

// Some begin with a blank on the real drive.
const char* textOf(DosStatus status) {
  switch (status) {
  case DosStatus::Ok:
    return " OK";
  case DosStatus::FilesScratched:
    return " FILES SCRATCHED";
  case DosStatus::WriteError:
    return "WRITE ERROR";
  case DosStatus::RecordNotPresent:
    return " RECORD NOT PRESENT";
  case DosStatus::OverflowInRecord:
    return "OVERFLOW IN RECORD";
  case DosStatus::FileTooLarge:
    return " FILE TOO LARGE";
  case DosStatus::WriteFileOpen:
    return "WRITE FILE OPEN";
  case DosStatus::FileNotFound:
    return " FILE NOT FOUND";
  case DosStatus::FileExists:
    return " FILE EXISTS";
  case DosStatus::FileTypeMismatch:
    return " FILE TYPE MISMATCH";
  case DosStatus::NoBlock:
    return "NO BLOCK";
  case DosStatus::IllegalBlock:
    return "ILLEGAL TRACK OR SECTOR";
  case DosStatus::NoChannel:
    return "NO CHANNEL";
  case DosStatus::DiskFull:
    return " DISK FULL";
  case DosStatus::PowerOn:
    return "CBM DOS V2.6 1541";
  default:
    return "SYNTAX ERROR";
  }
}

std::string twoDigits(int number) {
  return (number < 10 ? "0" : "") + std::to_string(number);
}

}  // namespace

DosStatus statusOf(disk::D64::Error error) {
  using Error = disk::D64::Error;
  switch (error) {
  case Error::None:
    return DosStatus::Ok;
  case Error::FileExists:
    return DosStatus::FileExists;
  case Error::DiskFull:
    return DosStatus::DiskFull;
  case Error::FileTooLarge:
    return DosStatus::FileTooLarge;
  default:
    return DosStatus::IllegalBlock;
  }
}

std::string statusLine(DosStatus status, int track, int sector) {
  return twoDigits(static_cast<int>(status)) + "," + textOf(status) + "," + twoDigits(track) + "," + twoDigits(sector) +
         "\r";
}

}  // namespace typein::c64
