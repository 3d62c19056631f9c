#include "runtime/machine/c64/hardware/board.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/hardware/rom.h"
#include "runtime/machine/c64/kernal/clock.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/media.h"

namespace typein::c64 {
namespace {

using basic::run;
namespace page = microsoft::page;

// The processor port.
constexpr std::uint8_t kLowRam = 0x01;
constexpr std::uint8_t kHighRam = 0x02;
constexpr std::uint8_t kChipsEnabled = 0x04;
constexpr std::uint8_t kPortPullUps = 0x17;

constexpr int kSidRegisters = 32;
constexpr int kPaddleX = 25;
constexpr int kPaddleY = 26;
constexpr int kOscillator3 = 27;
constexpr int kEnvelope3 = 28;

std::uint8_t processorPort() {
  const std::uint8_t outputs = tp_memory[kPortDirection];
  return (tp_memory[kProcessorPort] & outputs) | (kPortPullUps & ~outputs);
}

}  // namespace

constinit Board board;

std::uint8_t Board::read(Address address) {
  if (address < 0x100) return readZeroPage(address);
  if (address < kVicBase || address >= kKernalRom) return romByte(address);
  return chipsVisible ? readChips(address) : media::characterRom(address - kVicBase);
}

void Board::write(Address address, std::uint8_t value) {
  if (address >= kVicBase && address < kKernalRom && chipsVisible) return writeChips(address, value);
  if (address == kKeyCount && value == 0 && live) forgetTypeAhead();
  tp_memory[address] = value;
  if (address <= kProcessorPort) applyBanking();
}

std::uint8_t Board::nextNoise() {
  noise = noise * 25173 + 13849;
  return noise >> 8;
}

void Board::applyBanking() {
  const std::uint8_t port = processorPort();
  const bool allRam = (port & (kLowRam | kHighRam)) == 0;
  kernalVisible = (port & kHighRam) != 0;
  basicVisible = kernalVisible && (port & kLowRam) != 0;
  chipsVisible = !allRam && (port & kChipsEnabled) != 0;

  const std::uint8_t withoutChips = allRam ? page::kRam : page::kReadsDevice;
  microsoft::setPages(kBasicRom >> 8, (kBasicRomEnd >> 8) - 1, basicVisible ? page::kRomOverRam : page::kRam);
  microsoft::setPages(kVicBase >> 8, (kKernalRom >> 8) - 1, chipsVisible ? page::kDevice : withoutChips);
  microsoft::setPages(kKernalRom >> 8, 0xFF, kernalVisible ? page::kRomOverRam : page::kRam);
}

// With no interrupts to move the clock and scan the keyboard, a replay does both when the program looks.
std::uint8_t Board::readZeroPage(Address address) {
  if (address == kProcessorPort) return processorPort();
  if (address < kJiffyClock) return tp_memory[address];
  if (address == kKeyCount) lookForKey();
  if (live) {
    if (address == kLastKey || address == kCurrentKey) run.host().lookedForInput();
    return tp_memory[address];
  }
  if (address < kJiffyClock + 3) countJiffy();
  if (address == kLastKey || address == kCurrentKey) return takeScriptMatrixCode();
  return tp_memory[address];
}

std::uint8_t Board::readChips(Address address) {
  if (address < kSidBase) return readVic(address % vic.registers.size());
  if (address < kColourRam) return readSid(address % kSidRegisters);
  if (address < kCia1Base) return colours[address - kColourRam];
  if (address >= kExpansionPort) return 0;
  return readCia(address < kCia2Base ? cia1 : cia2, address % cia1.registers.size());
}

std::uint8_t Board::readVic(int index) {
  if (!live) {
    if (index == Vic::kControl1 || index == Vic::kRaster) replayRaster = (replayRaster + 1) % Vic::kLines;
    return index == Vic::kInterruptFlags ? 0x71 : vic.read(index, replayRaster);
  }
  if (index == Vic::kSpriteCollisions || index == Vic::kBackgroundCollisions) return media::takeCollisions(index);
  vic.catchUp(run.cycles);
  return vic.read(index, Vic::lineAt(run.cycles));
}

std::uint8_t Board::readSid(int index) {
  if (index == kPaddleX || index == kPaddleY) return live ? run.host().controls().paddles[index - kPaddleX] : 0xFF;
  if (index != kOscillator3 && index != kEnvelope3) return 0;
  if (live) return media::readVoice3(index);
  return index == kOscillator3 ? nextNoise() : 0;
}

std::uint8_t Board::readCia(Cia& cia, int index) {
  if (&cia == &cia2 && index == Cia::kPortA) {
    // The serial clock and data come back inverted, as no device pulls at them.
    const std::uint8_t pins = cia.output(Cia::kPortA);
    return (pins & 0x3F) | (~pins << 2 & 0xC0);
  }
  if (index <= Cia::kPortB) {
    if (&cia == &cia2 || !live) return cia.read(index);
    run.host().lookedForInput();
    return readControlPort(cia, index);
  }
  if (live) {
    cia.catchUp(run.cycles);
    const std::uint8_t value = cia.read(index);
    if (index == Cia::kInterrupts) run.wakeBy(cia.nextInterrupt());
    return value;
  }
  if (index >= Cia::kTimerALow && index <= Cia::kTimerBHigh) return nextNoise();
  return index == Cia::kInterrupts ? 0 : cia.registers[index];
}

void Board::writeChips(Address address, std::uint8_t value) {
  if (address < kSidBase) {
    const int index = address % vic.registers.size();
    media::beforeVicWrite(index, value);
    vic.write(index, value, run.cycles);
    if (live) run.wakeBy(vic.nextInterrupt());
  } else if (address < kColourRam) {
    media::writeSid(address % kSidRegisters, value);
  } else if (address < kCia1Base) {
    colours[address - kColourRam] = value & 0x0F;
  } else if (address < kExpansionPort) {
    Cia& cia = address < kCia2Base ? cia1 : cia2;
    if (live) cia.catchUp(run.cycles);
    const Address bank = videoBank();
    cia.write(address % cia.registers.size(), value);
    if (videoBank() != bank) media::afterBankChange(bank);
    if (live) run.wakeBy(cia.nextInterrupt());
  }
}

}  // namespace typein::c64
