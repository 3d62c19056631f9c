#include "runtime/machine/apple2/hardware/switches.h"

#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/disk_card.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/hardware/rom.h"
#include "runtime/machine/apple2/hardware/speaker.h"
#include "runtime/machine/apple2/hardware/timing.h"

#include <array>
#include <cstdlib>
#include <string>
#include <utility>

namespace typein::apple2 {

namespace {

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
  case 7:
    display.doubleGraphics = !on;
    break;
  }
  banks.remap();
}

void setMemorySwitch(int number) {
  bool auxiliaryZeroPage = banks.hasAuxiliaryZeroPage();
  const std::array switches = {&display.storesByPage,  &banks.readsAuxiliary,   &banks.writesAuxiliary,
                               &banks.ownRomInSlots,   &auxiliaryZeroPage,      &banks.cardRomInSlot3,
                               &display.eightyColumns, &display.otherCharacters};
  *switches[number / 2] = number & 1;
  banks.selectZeroPage(auxiliaryZeroPage);
  banks.remap();
}

bool statusIsHigh(int number) {
  constexpr int kAnyKeyDown = 0;
  constexpr int kBeam = 9;
  if (number == kAnyKeyDown) return run.host().controls().key.has_value();
  if (number == kBeam) return boardTiming().beamIsDrawing();
  const std::array status = {false,
                             banks.hasSecondBank(),
                             banks.readsCard(),
                             banks.readsAuxiliary,
                             banks.writesAuxiliary,
                             banks.ownRomInSlots,
                             banks.hasAuxiliaryZeroPage(),
                             banks.cardRomInSlot3,
                             display.storesByPage,
                             false,
                             display.text,
                             display.mixed,
                             display.secondPage,
                             display.hires,
                             display.otherCharacters,
                             display.eightyColumns};
  return status[number];
}

std::uint8_t readStatus(int number) {
  if (number == 0) keyboard.clearStrobe();
  return (statusIsHigh(number) ? kHighBit : 0) | (keyboard.latch() & ~kHighBit);
}

// POKE reads its address in the cycle before it writes, and the cone has no time to move between the two.
void touchSpeaker(bool isRead) {
  if (microsoft::isRunningInstructions())
    speaker.click(run.cycles);
  else if (isRead)
    speaker.clickFromBasic(run.cycles, microsoft::interpreter::cyclesOfStatement());
}

// Most switches act on any access.
void touch(Address address, bool isRead) {
  switch (deviceAt(address)) {
  case kKeyboardData:
    if (isIIe) setMemorySwitch(address & 0xF);
    break;
  case kKeyboardStrobe:
    keyboard.clearStrobe();
    break;
  case kSpeaker:
    touchSpeaker(isRead);
    break;
  case kDisplaySwitches:
    setDisplaySwitch(address & 0xF);
    break;
  case kPaddleTrigger:
    paddlesTriggeredAt = run.cycles;
    break;
  case kDiskCard:
    diskCard.touch(address & 0xF);
    break;
  case kLanguageCard:
    if (isIIe) banks.touchCardSwitch(address & 0xF, isRead);
    break;
  }
}

// A copy in the language card works in spite of its zeros. A lone read by machine code is let pass, since a BIT that
// skips an instruction reads any address.
void warnOfMissingRom(Address address) {
  static Address previous = 0;
  static bool hasWarned = false;
  if (hasWarned || banks.isSetToCopyRom() || !romByteIsMissing(address)) return;
  const bool isInRow = std::abs(address - std::exchange(previous, address)) == 1;
  if (microsoft::isRunningInstructions() && !isInRow) return;
  hasWarned = true;
  run.host().warn("the program reads the ROM's code at " + std::to_string(address) +
                  ", and typein gives it zeros; if you own the machine's ROM, --rom FOLDER supplies it");
}

}  // namespace

std::uint8_t timePaddle(int paddle) {
  run.host().lookedForInput();
  const std::uint8_t position = paddlePosition(paddle);
  run.cycles += kCyclesPerPaddleStep * position;
  return position;
}

void writeAddress(Address address, std::uint8_t value) {
  if (address < kDevices)
    banks.toWrite(address) = value;
  else if (address < slotRom(1))
    touch(address, false);
  else if (address >= kRom && isIIe)
    banks.writeCard(address, value);
}

std::uint8_t readAddress(Address address) {
  if (address < kDevices) return banks.toRead(address);
  if (address >= slotRom(1)) {
    warnOfMissingRom(address);
    return readRom(address);
  }
  if (deviceAt(address) == kKeyboardData) return keyboard.poll();
  if (deviceAt(address) == kKeyboardStrobe && isIIe) return readStatus(address & 0xF);
  if (deviceAt(address) == kGamePort)
    return boardTiming().gamePortIsHigh(address & 7, run.cycles - paddlesTriggeredAt) ? kHighBit : 0;
  if (deviceAt(address) == kDiskCard) return diskCard.touch(address & 0xF);
  touch(address, true);
  return 0;
}

}  // namespace typein::apple2
