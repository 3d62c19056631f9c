#include "runtime/cpu/mos6502.h"

#include "tools/cpu-suite/suites.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

namespace typein::suite {
namespace {

using cpu::Mos6502;

constexpr std::size_t kMemorySize = 0x10000;
constexpr std::uint16_t kStart = 0x0400;
constexpr std::uint16_t kSuccess = 0x3469;
constexpr std::uint64_t kLongestRun = 1'000'000'000;  // Ten times what the functional test takes.

struct Computer final : Mos6502::Bus {
  Bytes ram = Bytes(kMemorySize);
  Mos6502 cpu{ram.data(), *this};

  std::uint8_t read(std::uint16_t address) override { return ram[address]; }
  void write(std::uint16_t address, std::uint8_t value) override { ram[address] = value; }
};

// Fills a page through a pointer with each index's square, by shifting and adding, for ever.
constexpr std::uint8_t kWorkload[] = {
    0xA9, 0x20,        // 0400  LDA #$20
    0x85, 0xFC,        // 0402  STA $FC
    0x20, 0x12, 0x04,  // 0404  JSR $0412
    0x91, 0xFB,        // 0407  STA ($FB),Y
    0xFE, 0x00, 0x30,  // 0409  INC $3000,X
    0xC8,              // 040C  INY
    0xD0, 0xF5,        // 040D  BNE $0404
    0x4C, 0x00, 0x04,  // 040F  JMP $0400
    0x84, 0x02,        // 0412  STY $02
    0x84, 0x03,        // 0414  STY $03
    0xA9, 0x00,        // 0416  LDA #0
    0xA2, 0x08,        // 0418  LDX #8
    0x46, 0x02,        // 041A  LSR $02
    0x90, 0x03,        // 041C  BCC $0421
    0x18,              // 041E  CLC
    0x65, 0x03,        // 041F  ADC $03
    0x6A,              // 0421  ROR A
    0xCA,              // 0422  DEX
    0xD0, 0xF5,        // 0423  BNE $041A
    0x60,              // 0425  RTS
};

// The test ends, well or badly, in an instruction that jumps to itself.
void runToEndlessLoop(Mos6502& cpu) {
  while (cpu.cycles < kLongestRun) {
    const std::uint16_t before = cpu.pc;
    if (cpu.step() == Mos6502::Stop::Break) cpu.takeBreak();
    if (cpu.pc == before) return;
  }
}

}  // namespace

Outcome runFunctionalTest(const Bytes& image) {
  if (image.size() != kMemorySize) {
    std::fprintf(stderr, "cpu-suite: the 6502 test is an image of 65536 bytes, but this file has %zu\n", image.size());
    return Outcome::BadInput;
  }
  Computer computer;
  std::ranges::copy(image, computer.ram.begin());
  computer.cpu.pc = kStart;
  runToEndlessLoop(computer.cpu);
  const bool passed = computer.cpu.pc == kSuccess;
  std::printf("%s: stopped at $%04X after %" PRIu64 " cycles\n", passed ? "passed" : "failed", computer.cpu.pc,
              computer.cpu.cycles);
  return passed ? Outcome::Passed : Outcome::Failed;
}

std::uint64_t exercise6502(std::uint64_t cycles) {
  Computer computer;
  std::ranges::copy(kWorkload, computer.ram.begin() + kStart);
  computer.cpu.pc = kStart;
  computer.cpu.run(cycles);
  return computer.cpu.cycles;
}

}  // namespace typein::suite
