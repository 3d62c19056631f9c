// The KERNAL's LOAD, VERIFY and SAVE.
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/c64/devices/drive.h"
#include "runtime/machine/c64/kernal/files.h"
#include "runtime/machine/c64/kernal/serial.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/peripherals.h"

#include <span>
#include <utility>
#include <vector>

namespace typein::c64::kernal {
namespace {

using Bytes = std::vector<std::uint8_t>;

bool holdsPrograms(std::uint8_t device) {
  return device == kTape || device > kScreen;
}

// Programs run with these messages off, unless they POKE 157.
void tell(const std::string& message) {
  if ((ram::messages & kShowsProgress) == 0) return;
  for (const char letter : "\r" + message)
    write(letter);
}

void place(std::span<const std::uint8_t> bytes, Address address) {
  tellLoading();
  microsoft::exposeVariables();
  for (const std::uint8_t byte : bytes) {
    if (ram::verifying == 0)
      microsoft::poke(address, byte);
    else if (microsoft::peek(address) != byte)
      ram::status |= kMismatch;
    ++address;
  }
  setWord(kEndAddress, address);
}

Result loadFromBus() {
  if (ram::nameLength == 0) return fail(Error::MissingFileName);
  tellSearching();
  const bool relocates = std::exchange(ram::secondary, serial::kData | Drive::kLoadChannel) == 0;
  if (!openOnBus()) return fail(Error::DeviceNotPresent);
  serial::talk(ram::device);
  serial::talkOn(ram::secondary);
  Bytes bytes;
  while ((ram::status & kEndOfFile) == 0)
    bytes.push_back(serial::receive());
  serial::untalk();
  closeOnBus();
  if (bytes.size() < 2) return fail(Error::FileNotFound);
  place(std::span(bytes).subspan(2), relocates ? wordAt(kLoadAddress) : bytes[0] | bytes[1] << 8);
  return {};
}

Result loadFromTape() {
  tellSearching();
  const std::optional<TapeFile> file = peripherals::findOnTape(fileName(), false);
  if (!file) return fail(Error::FileNotFound);
  const bool relocates = ram::secondary == 0 && file->kind == TapeFile::Kind::Program;
  place(file->bytes, relocates ? wordAt(kLoadAddress) : file->address);
  return {};
}

Bytes memoryToSave() {
  microsoft::exposeVariables();
  Bytes bytes;
  for (int address = wordAt(kSaveAddress); address < wordAt(kEndAddress); ++address)
    bytes.push_back(microsoft::peek(address));
  setWord(kTransferPlace, wordAt(kEndAddress));
  return bytes;
}

Result saveToBus() {
  ram::secondary = serial::kData | Drive::kSaveChannel;
  if (ram::nameLength == 0) return fail(Error::MissingFileName);
  tellSaving();
  if (!openOnBus()) return fail(Error::DeviceNotPresent);
  serial::listen(ram::device);
  serial::listenOn(ram::secondary);
  serial::send(tp_memory[kSaveAddress]);
  serial::send(tp_memory[kSaveAddress + 1]);
  for (const std::uint8_t byte : memoryToSave())
    serial::send(byte);
  serial::unlisten();
  closeOnBus();
  return {};
}

}  // namespace

Result load(bool verify) {
  ram::verifying = verify;
  ram::status = 0;
  if (!holdsPrograms(ram::device)) return fail(Error::IllegalDevice);
  return ram::device == kTape ? loadFromTape() : loadFromBus();
}

Result save() {
  if (!holdsPrograms(ram::device)) return fail(Error::IllegalDevice);
  if (ram::device != kTape) return saveToBus();
  tellSaving();
  const TapeFile::Kind kind = (ram::secondary & 1) != 0 ? TapeFile::Kind::FixedProgram : TapeFile::Kind::Program;
  peripherals::recordOnTape({kind, fileName(), wordAt(kSaveAddress), memoryToSave()});
  return {};
}

void tellSearching() {
  tell(ram::nameLength == 0 ? "SEARCHING " : "SEARCHING FOR " + fileName());
}

void tellLoading() {
  tell(ram::verifying != 0 ? "VERIFYING" : "LOADING");
}

void tellSaving() {
  tell("SAVING " + fileName());
}

}  // namespace typein::c64::kernal
