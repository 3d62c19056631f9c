#include "runtime/machine/c64/machine.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/basic/kernal_calls.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/clock.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/reset.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/kernal/vectors.h"
#include "runtime/machine/c64/media.h"
#include "runtime/machine/c64/peripherals.h"
#include "runtime/machine/c64/services/services.h"

namespace typein::c64 {
namespace {

using basic::run;
using microsoft::processor;

constexpr Address kAfterSys = 0xE147;
constexpr std::uint8_t kNoKeyInRow = 0xFF;

// How long the machine has been on, and so what RND(-TI) and RND(0) start from.
void age(std::uint32_t randomBits) {
  constexpr std::uint32_t kMostJiffies = 2 * 60 * kJiffiesPerSecond;
  setClock(randomBits % kMostJiffies);
  board.timing->age(randomBits ^ randomBits >> 16);
}

// What testing the RAM and typing RUN leave behind.
void leaveTraces() {
  constexpr Address kToIntegerVector = 0x03;
  constexpr Address kFromIntegerVector = 0x05;
  constexpr Address kDescriptorStep = 0x53;
  constexpr Address kFunctionJump = 0x54;
  constexpr Address kLinkOfTypedLine = 0x1FC;
  constexpr std::uint8_t kJumpOpcode = 0x4C;
  setWord(kToIntegerVector, 0xB1AA);    // FACINX
  setWord(kFromIntegerVector, 0xB391);  // GIVAYF
  tp_memory[kDescriptorStep] = 3;
  tp_memory[kFunctionJump] = kJumpOpcode;
  setWord(kLinkOfTypedLine, 0x0101);
  tp_memory[kBasicRom] = 0x55;  // The test stops at the ROM, and its pattern stays in the RAM below.
  tp_memory[kLastKey] = tp_memory[kCurrentKey] = charset::kNoMatrixKey;
  ram::stopKeyRow = kNoKeyInRow;
  ram::blinkDisabled = 1;
  ram::blinkCountdown = 2;
}

}  // namespace

void Machine::powerOn(std::optional<std::uint32_t> seed) {
  microsoft::setPages(0, 0, microsoft::page::kDevice);
  plugInReplayRules();  // Under which setting the chips up takes no time.
  board.write(kPortDirection, 0);
  kernal::initialiseChips();
  kernal::initialisePointers();
  kernal::restoreVectors();
  kernal::initialiseScreen();
  services::restoreBasicVectors();
  leaveTraces();
  peripherals::leaveTracesOfLoad();
  run.cycles = 0;
  if (run.host().isLive()) plugInLiveDevices();
  age(seed.value_or(run.host().entropy()));
}

// A STOP vector that points into the ROM only turns the key off.
bool Machine::mayBreak() {
  const bool mayStop = kStopVector.isHooked() ? kStopVector.target() < kKernalRom : ram::stopKeyRow != kNoKeyInRow;
  return mayStop || !board.basicVisible;
}

void Machine::checkBreak() {
  if (ram::stopKeyRow != kNoKeyInRow || kStopVector.isHooked()) calls::checkStopKey();
  if (!run.interrupted()) followRamCopy();
}

std::uint64_t Machine::advance() {
  media::timePasses();
  board.keyboard->noticeStopKey();
  return board.timing->advance();
}

void Machine::shutDown() {
  kernal::finishTapeFile();
  peripherals::shutDown();
}

std::uint8_t Machine::readDevice(Address address) {
  return board.read(address);
}

void Machine::writeDevice(Address address, std::uint8_t value) {
  if (address == kKeyCount && value != 0) keysAreStuffed = true;
  board.write(address, value);
}

std::span<const microsoft::Service> Machine::services() const {
  return services::table();
}

void Machine::sys(Address address) {
  board.timing->startMachineCode();
  processor.pushWord(kAfterSys - 1);
  processor.a = tp_memory[kSysRegisters];
  processor.x = tp_memory[kSysRegisters + 1];
  processor.y = tp_memory[kSysRegisters + 2];
  processor.p = (tp_memory[kSysRegisters + 3] & ~cpu::Mos6502::kBreak) | cpu::Mos6502::kAlwaysSet;
  microsoft::continueAt(address);
}

// A copy of the ROM is zeros wherever there is no service.
void Machine::breakInstruction(Address address) {
  const bool isUnderRom = (address >= kBasicRom && address < kBasicRomEnd) || address >= kKernalRom;
  if (!isUnderRom) return processor.takeBreak();
  run.refuse("there is no code at address " + std::to_string(address) + ", and no ROM routine that typein provides");
}

void Machine::setClock(std::uint32_t jiffies) {
  c64::setClock(jiffies);
}

std::array<std::uint8_t, 4> Machine::timerBytes() {
  const std::uint8_t low = microsoft::peek(kCia1Base + Cia::kTimerALow);
  const std::uint8_t high = microsoft::peek(kCia1Base + Cia::kTimerAHigh);
  return {low, microsoft::peek(kCia1Base + Cia::kTenths), high, microsoft::peek(kCia1Base + Cia::kSeconds)};
}

}  // namespace typein::c64

int tp_main(const tp_application* application, int argc, char** argv) {
  static typein::c64::Machine machine;
  return typein::basic::run.main(*application, machine, argc, argv);
}
