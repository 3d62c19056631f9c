#include "runtime/cpu/z80.h"

#include "tools/cpu-suite/suites.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <string>

namespace typein::suite {
namespace {

using cpu::Z80;

// CP/M: a program starts at $100, calls 5 for the system, finds the top of its memory at 6, and ends by jumping to 0.
constexpr std::uint16_t kStart = 0x0100;
constexpr std::uint16_t kSystemCall = 0x0005;
constexpr std::uint16_t kTopOfMemory = 0xF000;
constexpr std::uint8_t kWriteCharacter = 2;
constexpr std::uint8_t kWriteString = 9;
constexpr std::uint64_t kLongestRun = 100'000'000'000;  // Twice what an exerciser takes.

struct Computer final : Z80::Ports {
  Bytes ram = Bytes(0x10000);
  Z80 cpu{*this};

  explicit Computer(const Bytes& program) {
    cpu.mapFlatMemory(ram.data());
    std::ranges::copy(program, ram.begin() + kStart);
    cpu.pc = kStart;
    cpu.sp = kTopOfMemory;
  }

  std::uint8_t in(std::uint16_t /*port*/) override { return 0xFF; }
  void out(std::uint16_t /*port*/, std::uint8_t /*value*/) override {}
};

// Fills a page through an index register with each counter's square, by shifting and adding, for ever.
const Bytes kWorkload = {
    0xDD, 0x21, 0x00, 0x20,  // 0100  LD IX,$2000
    0xCD, 0x12, 0x01,        // 0104  CALL $0112
    0xDD, 0x75, 0x00,        // 0107  LD (IX+0),L
    0xDD, 0x23,              // 010A  INC IX
    0x1C,                    // 010C  INC E
    0x20, 0xF5,              // 010D  JR NZ,$0104
    0xC3, 0x00, 0x01,        // 010F  JP $0100
    0x7B,                    // 0112  LD A,E
    0x21, 0x00, 0x00,        // 0113  LD HL,0
    0x06, 0x08,              // 0116  LD B,8
    0x29,                    // 0118  ADD HL,HL
    0xCB, 0x27,              // 0119  SLA A
    0x30, 0x01,              // 011B  JR NC,$011E
    0x19,                    // 011D  ADD HL,DE
    0x10, 0xF8,              // 011E  DJNZ $0118
    0xC9,                    // 0120  RET
};

std::string serveSystemCall(Z80& cpu) {
  std::string text;
  if (cpu.reg[Z80::C] == kWriteCharacter) text += static_cast<char>(cpu.reg[Z80::E]);
  if (cpu.reg[Z80::C] == kWriteString)
    for (unsigned at = cpu.get(Z80::DE); at <= 0xFFFF && cpu.read(at) != '$'; ++at)
      text += static_cast<char>(cpu.read(at));
  cpu.pc = cpu.pop();
  return text;
}

}  // namespace

Outcome runExerciser(const Bytes& program) {
  if (program.empty() || program.size() > kTopOfMemory - kStart) {
    std::fprintf(stderr, "cpu-suite: a file of %zu bytes cannot be a CP/M program\n", program.size());
    return Outcome::BadInput;
  }
  constexpr std::uint8_t kHalt = 0x76;
  Computer computer(program);
  Z80& cpu = computer.cpu;
  cpu.write(0, kHalt);
  cpu.write(kSystemCall, kHalt);
  cpu.writeWord(kSystemCall + 1, kTopOfMemory);
  std::string output;
  while (cpu.run(kLongestRun) == Z80::Stop::Halt && cpu.pc == kSystemCall + 1) {
    const std::string text = serveSystemCall(cpu);
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
    output += text;
  }
  const auto printed = [&](const char* text) { return output.find(text) != std::string::npos; };
  const bool passed = cpu.pc == 1 && printed("Tests complete") && !printed("ERROR");
  std::printf("\n%s: stopped at $%04X after %" PRIu64 " cycles\n", passed ? "passed" : "failed", cpu.pc - 1U,
              cpu.cycles);
  return passed ? Outcome::Passed : Outcome::Failed;
}

std::uint64_t exerciseZ80(std::uint64_t cycles) {
  Computer computer(kWorkload);
  computer.cpu.run(cycles);
  return computer.cpu.cycles;
}

}  // namespace typein::suite
