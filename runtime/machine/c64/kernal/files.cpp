#include "runtime/machine/c64/kernal/files.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/serial.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/peripherals.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace typein::c64::kernal {
namespace {

constexpr int kMostFiles = 10;
constexpr std::uint8_t kNoSecondary = 0x80;
constexpr int kRs232BufferBytes = 512;
constexpr std::uint8_t kRs232BufferEmpty = 0x08;
constexpr Address kRs232InputPage = 0xF8;
constexpr Address kRs232OutputPage = 0xFA;
constexpr Address kRs232Settings = 0x0293;
constexpr int kRs232SettingCount = 4;
constexpr Address kRs232Status = 0x0297;

std::optional<TapeFile> tapeInput;
std::size_t tapePosition = 0;
std::optional<TapeFile> tapeOutput;

bool isOnBus(std::uint8_t device) {
  return device > kScreen;
}
bool hasSecondary() {
  return (ram::secondary & kNoSecondary) == 0;
}
bool isAbsent() {
  return (ram::status & kDeviceAbsent) != 0;
}
bool readsTape() {
  return ram::secondary == serial::kData;
}

std::optional<int> makeCurrent(std::uint8_t file) {
  const std::optional<int> index = findFile(file);
  if (index) recallFile(*index);
  return index;
}

Result moveMemoryTop(int bytes) {
  setWord(kMemoryTop, wordAt(kMemoryTop) + bytes);
  return {static_cast<std::uint8_t>(Error::MemoryTopMoved), true};
}

// The name holds the port's settings.
Result openRs232() {
  std::ranges::copy(fileName().substr(0, kRs232SettingCount), tp_memory + kRs232Settings);
  tp_memory[kRs232Status] = 0;
  tp_memory[kRs232InputPage] = tp_memory[kMemoryTop + 1] - 1;
  tp_memory[kRs232OutputPage] = tp_memory[kMemoryTop + 1] - 2;
  return moveMemoryTop(-kRs232BufferBytes);
}

Result closeRs232() {
  tp_memory[kRs232InputPage] = tp_memory[kRs232OutputPage] = 0;
  return moveMemoryTop(kRs232BufferBytes);
}

Result openOnTape() {
  if (!readsTape()) {
    tapeOutput = TapeFile{TapeFile::Kind::Data, fileName(), wordAt(kTapeBufferPointer)};
    return {};
  }
  tapeInput = peripherals::findOnTape(fileName(), true);
  tapePosition = 0;
  return tapeInput ? Result{} : fail(Error::FileNotFound);
}

// The KERNAL looks one byte ahead, and takes any 0 for the end.
std::uint8_t readTape() {
  if (!tapeInput || tapePosition >= tapeInput->bytes.size()) {
    ram::status |= kEndOfFile | kReadTimeout;
    return code::kReturn;
  }
  const std::uint8_t value = tapeInput->bytes[tapePosition++];
  if (tapePosition == tapeInput->bytes.size() || tapeInput->bytes[tapePosition] == 0) ram::status |= kEndOfFile;
  return value;
}

void writeTape(std::uint8_t value) {
  if (tapeOutput->bytes.size() < TapeFile::kLongestData)
    tapeOutput->bytes.push_back(value);
  else
    basic::run.end(host::Ending::Error, "the tape has run out");
}

}  // namespace

Result open() {
  if (ram::file == 0) return fail(Error::NotInputFile);
  ram::status = 0;
  if (findFile(ram::file)) return fail(Error::FileOpen);
  if (ram::openFiles >= kMostFiles) return fail(Error::TooManyFiles);
  const int index = ram::openFiles++;
  ram::secondary |= serial::kData;
  tp_memory[kFileNumbers + index] = ram::file;
  tp_memory[kFileDevices + index] = ram::device;
  tp_memory[kFileSecondaries + index] = ram::secondary;

  if (ram::device == kTape) return openOnTape();
  if (ram::device == kRs232) return openRs232();
  return !isOnBus(ram::device) || openOnBus() ? Result{} : fail(Error::DeviceNotPresent);
}

Result close(std::uint8_t file) {
  const std::optional<int> index = makeCurrent(file);
  if (!index) return {file};
  if (ram::device == kTape && !readsTape()) finishTapeFile();
  if (isOnBus(ram::device)) closeOnBus();
  forgetFile(*index);
  return ram::device == kRs232 ? closeRs232() : Result{};
}

Result selectInput(std::uint8_t file) {
  ram::status = 0;
  if (!makeCurrent(file)) return fail(Error::FileNotOpen);
  if (ram::device == kTape && !readsTape()) return fail(Error::NotInputFile);
  if (isOnBus(ram::device)) {
    serial::talk(ram::device);
    if (hasSecondary()) serial::talkOn(ram::secondary);
    if (isAbsent()) return fail(Error::DeviceNotPresent);
  }
  ram::inputDevice = ram::device;
  return {ram::device};
}

Result selectOutput(std::uint8_t file) {
  ram::status = 0;
  if (!makeCurrent(file)) return fail(Error::FileNotOpen);
  if (ram::device == kKeyboard || (ram::device == kTape && readsTape())) return fail(Error::NotOutputFile);
  if (isOnBus(ram::device)) {
    serial::listen(ram::device);
    if (hasSecondary()) serial::listenOn(ram::secondary);
    if (isAbsent()) return fail(Error::DeviceNotPresent);
  }
  ram::outputDevice = ram::device;
  return {ram::device};
}

void restoreChannels() {
  if (isOnBus(ram::outputDevice)) serial::unlisten();
  if (isOnBus(ram::inputDevice)) serial::untalk();
  ram::outputDevice = kScreen;
  ram::inputDevice = kKeyboard;
}

void forgetFiles() {
  ram::openFiles = 0;
  restoreChannels();
}

// Nothing is connected to the RS-232 port.
std::uint8_t read() {
  switch (ram::inputDevice) {
  case kKeyboard:
    return editor::readFromKeyboard();
  case kTape:
    return readTape();
  case kRs232:
    tp_memory[kRs232Status] |= kRs232BufferEmpty;
    return code::kReturn;
  case kScreen:
    return editor::readFromScreen();
  }
  return ram::status != 0 ? code::kReturn : serial::receive();
}

std::uint8_t get() {
  if (ram::inputDevice == kKeyboard) return getKey();
  const std::uint8_t character = read();
  return ram::inputDevice == kRs232 ? 0 : character;
}

void write(std::uint8_t character) {
  if (ram::outputDevice == kScreen) return editor::print(character);
  if (isOnBus(ram::outputDevice)) return serial::send(character);
  if (ram::outputDevice == kTape && tapeOutput) writeTape(character);
}

std::uint8_t readStatus() {
  return ram::device == kRs232 ? std::exchange(tp_memory[kRs232Status], 0) : ram::status;
}

bool checkStopKey() {
  if (ram::stopKeyRow != kStopKeyLine) return false;
  restoreChannels();
  ram::keyCount = 0;
  return true;
}

void finishTapeFile() {
  if (tapeOutput) peripherals::recordOnTape(*std::exchange(tapeOutput, std::nullopt));
}

std::optional<int> findFile(std::uint8_t file) {
  for (int index = ram::openFiles - 1; index >= 0; --index)
    if (tp_memory[kFileNumbers + index] == file) return index;
  return std::nullopt;
}

void recallFile(int index) {
  ram::file = tp_memory[kFileNumbers + index];
  ram::device = tp_memory[kFileDevices + index];
  ram::secondary = tp_memory[kFileSecondaries + index];
}

void forgetFile(int index) {
  const int last = --ram::openFiles;
  for (const Address table : {kFileNumbers, kFileDevices, kFileSecondaries})
    tp_memory[table + index] = tp_memory[table + last];
}

Result fail(Error error) {
  restoreChannels();
  if ((ram::messages & kShowsErrors) != 0)
    for (const char letter : "\rI/O ERROR #" + std::to_string(static_cast<int>(error)))
      write(letter);
  return {static_cast<std::uint8_t>(error), true};
}

std::string fileName() {
  std::string name;
  for (int index = 0; index < ram::nameLength; ++index)
    name += static_cast<char>(microsoft::peek(wordAt(kNamePointer) + index));
  return name;
}

// Without a name the device is not told, so nobody notices yet if it is absent.
bool openOnBus() {
  if (!hasSecondary() || ram::nameLength == 0) return true;
  ram::status = 0;
  serial::listen(ram::device);
  serial::listenOn(ram::secondary | serial::kOpen);
  if (isAbsent()) return false;
  for (const char letter : fileName())
    serial::send(letter);
  serial::unlisten();
  return true;
}

void closeOnBus() {
  if (!hasSecondary()) return;
  serial::listen(ram::device);
  serial::listenOn((ram::secondary & serial::kChannelBits) | serial::kClose);
  serial::unlisten();
}

}  // namespace typein::c64::kernal
