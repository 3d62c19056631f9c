// BASIC.SYSTEM's errors. They share PEEK(222) with Applesoft's.
#pragma once

#include "runtime/disk/prodos.h"

#include <string_view>

namespace typein::apple2::prodos {

enum class Error : std::uint8_t {
  None = 0,
  Range = 2,
  NoDevice,
  WriteProtected,
  EndOfData,
  PathNotFound,
  FileNotFound,  // With the same message. A command reports it as the one before.
  Io,
  DiskFull,
  FileLocked,
  InvalidParameter,
  NoBuffers,
  FileTypeMismatch,
  ProgramTooLarge,
  NotDirect,
  Syntax,
  DirectoryFull,
  FileNotOpen,
  DuplicateName,
  FileBusy,
  FilesStillOpen,
};

// Each step of a command gives false if it fails, and leaves the reason here.
inline Error failure = Error::None;

inline bool failWith(Error error) {
  failure = error;
  return false;
}

Error errorFor(disk::ProDos::Error error);
std::string_view errorText(Error error);
void printError(Error error);

// Ends READ and WRITE, prints the message unless ONERR is on, and stops the program or the typed command.
void raise(Error error);
std::string_view takeRaisedText();  // Nothing, if the error that is pending is Applesoft's own.

}  // namespace typein::apple2::prodos
