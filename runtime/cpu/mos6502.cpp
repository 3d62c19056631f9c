#include "runtime/cpu/mos6502.h"

namespace typein::cpu {

namespace {
constexpr int kInterruptCycles = 7;
}

void Mos6502::requestStop() {
  stopRequested = true;
}

void Mos6502::holdIrqLine(bool held) {
  irqLine = held;
}

bool Mos6502::irq() {
  if (flag(kInterruptDisable)) return false;
  interrupt(kIrqVector, p & ~kBreak);
  return true;
}

void Mos6502::nmi() {
  interrupt(kNmiVector, p & ~kBreak);
}

void Mos6502::takeBreak() {
  pc += 2;  // BRK skips the byte after it.
  interrupt(kIrqVector, p | kBreak);
}

void Mos6502::interrupt(std::uint16_t vector, std::uint8_t pushedFlags) {
  pushWord(pc);
  push(pushedFlags | kAlwaysSet);
  p |= kInterruptDisable;
  cycles += kInterruptCycles;
  pc = readWord(vector);
}

std::uint16_t Mos6502::readWord(std::uint16_t address) {
  const std::uint8_t low = read(address);
  return low | read(address + 1) << 8;
}

void Mos6502::write(std::uint16_t address, std::uint8_t value) {
  if (specialWrite[address >> 8]) {
    bus->write(address, value);
  } else {
    ram[address] = value;
  }
}

void Mos6502::pushWord(std::uint16_t value) {
  push(value >> 8);
  push(value);
}

std::uint16_t Mos6502::popWord() {
  const std::uint8_t low = pop();
  return low | pop() << 8;
}

void Mos6502::jsr(std::uint16_t target, std::uint16_t returnTo) {
  pushWord(returnTo - 1);
  pc = target;
}

void Mos6502::rti() {
  p = (pop() & ~kBreak) | kAlwaysSet;
  pc = popWord();
}

void Mos6502::setZeroAndNegative(std::uint8_t value) {
  setFlag(kZero, value == 0);
  setFlag(kNegative, (value & kNegative) != 0);
}

}  // namespace typein::cpu
