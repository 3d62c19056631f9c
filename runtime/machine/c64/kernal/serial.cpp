#include "runtime/machine/c64/kernal/serial.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/files.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/peripherals.h"

#include <string>
#include <utility>

namespace typein::c64::serial {
namespace {

constexpr std::uint8_t kBothTimeouts = 0x03;
constexpr std::uint8_t kBusLines = 0x38;  // In port A of CIA 2.

// A real byte takes over 2,000 cycles. Nobody misses the wait.
constexpr int kByteCycles = 50;

struct Partner {
  SerialDevice* device = nullptr;
  int channel = 0;
  bool isOpening = false;
  std::string name;
};

Partner listener;
Partner talker;

Partner call(std::uint8_t number) {
  board.cia2.registers[Cia::kPortA] &= ~kBusLines;
  SerialDevice* device = peripherals::serialDevice(number);
  if (!device) ram::status |= kernal::kDeviceAbsent;
  return {device};
}

void finishListening() {
  const Partner finished = std::exchange(listener, {});
  if (!finished.device) return;
  if (finished.isOpening)
    finished.device->open(finished.channel, finished.name);
  else
    finished.device->endOfWriting(finished.channel);
  peripherals::keepDisk();
}

}  // namespace

void listen(std::uint8_t device) {
  finishListening();
  listener = call(device);
}

void listenOn(std::uint8_t secondary) {
  listener.channel = secondary & kChannelBits;
  listener.isOpening = (secondary & ~kChannelBits) == kOpen;
  if ((secondary & ~kChannelBits) != kClose || !listener.device) return;
  listener.device->close(listener.channel);
}

void send(std::uint8_t value) {
  basic::run.cycles += kByteCycles;
  if (listener.device && listener.isOpening) {
    listener.name += static_cast<char>(value);
    return;
  }
  const Reception reception = listener.device ? listener.device->write(listener.channel, value) : Reception::Absent;
  if (reception == Reception::TimedOut) ram::status |= kBothTimeouts;
  if (reception == Reception::Absent) ram::status |= kernal::kDeviceAbsent;
}

void unlisten() {
  if (peripherals::busIsEmpty()) ram::status |= kernal::kDeviceAbsent;
  finishListening();
}

void talk(std::uint8_t device) {
  talker = call(device);
}

void talkOn(std::uint8_t secondary) {
  talker.channel = secondary & kChannelBits;
}

std::uint8_t receive() {
  basic::run.cycles += kByteCycles;
  const std::optional<SerialByte> byte = talker.device ? talker.device->read(talker.channel) : std::nullopt;
  if (!byte) {
    // The KERNAL is left holding the state of the bus, which is the well-known CHR$(199).
    ram::status |= kernal::kEndOfFile | kernal::kReadTimeout;
    return board.cia2.output(Cia::kPortA);
  }
  if (byte->isLast) ram::status |= kernal::kEndOfFile;
  return byte->value;
}

void untalk() {
  if (peripherals::busIsEmpty()) ram::status |= kernal::kDeviceAbsent;
  talker = {};
}

}  // namespace typein::c64::serial
