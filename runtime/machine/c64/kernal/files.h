// The KERNAL's files and channels: the routines behind the RAM vectors. As in the ROM, the file number, device,
// secondary address and name are passed in the zero page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace typein::c64::kernal {

enum Device : std::uint8_t { kKeyboard, kTape, kRs232, kScreen, kPrinter, kDrive = 8 };

// Bits of ST.
constexpr std::uint8_t kReadTimeout = 0x02;
constexpr std::uint8_t kMismatch = 0x10;
constexpr std::uint8_t kEndOfFile = 0x40;
constexpr std::uint8_t kDeviceAbsent = 0x80;

// Bits of ram::messages.
constexpr std::uint8_t kShowsErrors = 0x40;
constexpr std::uint8_t kShowsProgress = 0x80;  // SEARCHING, LOADING and their kin.

// BASIC gives these the same numbers.
enum class Error : std::uint8_t {
  TooManyFiles = 1,
  FileOpen,
  FileNotOpen,
  FileNotFound,
  DeviceNotPresent,
  NotInputFile,
  NotOutputFile,
  MissingFileName,
  IllegalDevice,
  MemoryTopMoved = 0xF0,  // Not a failure: RS-232 has taken or given back its buffers.
};

// The accumulator and the carry flag.
struct Result {
  std::uint8_t value = 0;
  bool failed = false;
};

// files.cpp
Result open();
Result close(std::uint8_t file);
Result selectInput(std::uint8_t file);   // CHKIN
Result selectOutput(std::uint8_t file);  // CHKOUT
void restoreChannels();                  // CLRCHN
void forgetFiles();                      // CLALL
std::uint8_t read();                     // CHRIN
std::uint8_t get();                      // GETIN
void write(std::uint8_t character);      // CHROUT
std::uint8_t readStatus();
bool checkStopKey();
void finishTapeFile();

// The table of open files.
std::optional<int> findFile(std::uint8_t file);
void recallFile(int index);
void forgetFile(int index);

// transfer.cpp. The addresses are at kLoadAddress, kSaveAddress and kEndAddress.
Result load(bool verify);
Result save();
void tellSearching();
void tellLoading();
void tellSaving();

// Shared by the two.
Result fail(Error error);
std::string fileName();
bool openOnBus();
void closeOnBus();

}  // namespace typein::c64::kernal
