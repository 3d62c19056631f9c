#include "runtime/machine/apple2/hardware/switches.h"

#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/speaker.h"

namespace typein::apple2 {

namespace {

// Each answers to sixteen addresses.
enum Device : Address {
  kKeyboardData = 0xC000,
  kKeyboardStrobe = 0xC010,
  kSpeaker = 0xC030,
  kDisplaySwitches = 0xC050,
  kGamePort = 0xC060,
  kPaddleTrigger = 0xC070,
};

constexpr int kCyclesPerPaddleStep = 11;

std::uint64_t paddlesTriggeredAt = 0;

Address deviceAt(Address address) {
  return address & 0xFFF0;
}

void setDisplaySwitch(int number) {
  const bool on = number & 1;
  switch (number / 2) {
  case 0:
    display.text = on;
    break;
  case 1:
    display.mixed = on;
    break;
  case 2:
    display.secondPage = on;
    break;
  case 3:
    display.hires = on;
    break;
  }
}

std::uint8_t paddlePosition(int paddle) {
  return paddle < 2 ? run.host().controls().paddles[paddle] : host::Controls().paddles[0];
}

// The cassette, three buttons, and four paddles, each high for a time that tells its position.
bool gamePortIsHigh(int input) {
  constexpr int kFirstPaddle = 4;
  if (!run.host().isLive()) return false;
  run.host().lookedForInput();
  if (input == 1) return run.host().controls().fire;
  if (input == 2) return run.host().controls().secondFire;
  if (input < kFirstPaddle) return false;
  return (run.cycles - paddlesTriggeredAt) / kCyclesPerPaddleStep <= paddlePosition(input - kFirstPaddle);
}

}  // namespace

std::uint8_t timePaddle(int paddle) {
  run.host().lookedForInput();
  const std::uint8_t position = paddlePosition(paddle);
  run.cycles += kCyclesPerPaddleStep * position;
  return position;
}

void writeSwitch(Address address) {
  switch (deviceAt(address)) {
  case kKeyboardStrobe:
    keyboard.clearStrobe();
    break;
  case kSpeaker:
    speaker.click(run.cycles);
    break;
  case kDisplaySwitches:
    setDisplaySwitch(address & 0xF);
    break;
  case kPaddleTrigger:
    paddlesTriggeredAt = run.cycles;
    break;
  }
}

std::uint8_t readSwitch(Address address) {
  if (deviceAt(address) == kKeyboardData) return keyboard.poll();
  if (deviceAt(address) == kGamePort) return gamePortIsHigh(address & 7) ? kHighBit : 0;
  writeSwitch(address);
  return 0;
}

}  // namespace typein::apple2
