#include "runtime/cpu/z80.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <utility>
#include <vector>

namespace typein::cpu {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::uint8_t kHalt = 0x76;

struct Z80Test : testing::Test, Z80::Ports {
  Bytes ram = Bytes(0x10000);
  Z80 cpu{*this};
  std::vector<std::pair<int, int>> written;
  bool stopsOnInput = false;

  Z80Test() { cpu.mapFlatMemory(ram.data()); }

  std::uint8_t in(std::uint16_t port) override {
    if (stopsOnInput) cpu.requestStop();
    return port >> 8;
  }
  void out(std::uint16_t port, std::uint8_t value) override { written.emplace_back(port, value); }

  void load(const Bytes& code) {
    *std::ranges::copy(code, ram.begin()).out = kHalt;
    cpu.pc = 0;
    cpu.cycles = 0;
  }

  void run(const Bytes& code) {
    load(code);
    ASSERT_EQ(cpu.run(100'000), Z80::Stop::Halt);
  }
};

TEST_F(Z80Test, AccumulatorFlags) {
  struct Case {
    Bytes code;
    int a, flags, wantedA, wantedFlags;
  };
  const Case cases[] = {
      {{0xC6, 0x01}, 0x7F, 0x00, 0x80, 0x94},        // ADD overflows
      {{0xCE, 0x00}, 0xFF, 0x01, 0x00, 0x51},        // ADC carries
      {{0xD6, 0x01}, 0x80, 0x00, 0x7F, 0x3E},        // SUB overflows
      {{0xFE, 0x28}, 0x28, 0x00, 0x28, 0x6A},        // CP copies bits of its operand
      {{0xE6, 0x0F}, 0x33, 0x01, 0x03, 0x14},        // AND
      {{0x3C}, 0xFF, 0x01, 0x00, 0x51},              // INC keeps the carry
      {{0xC6, 0x27, 0x27}, 0x15, 0x00, 0x42, 0x14},  // DAA after ADD
      {{0xD6, 0x01, 0x27}, 0x00, 0x00, 0x99, 0x8F},  // DAA after SUB
      {{0xED, 0x44}, 0x80, 0x00, 0x80, 0x87},        // NEG
      {{0x17}, 0x80, 0x00, 0x00, 0x01},              // RLA leaves zero alone
      {{0xCB, 0x17}, 0x80, 0x00, 0x00, 0x45},        // RL A does not
      {{0xCB, 0x37}, 0x00, 0x00, 0x01, 0x00},        // SLL shifts in a 1
      {{0xCB, 0x2F}, 0x81, 0x00, 0xC0, 0x85},        // SRA
      {{0x3F}, 0x28, 0x01, 0x28, 0x38},              // CCF
  };
  for (const Case& test : cases) {
    SCOPED_TRACE(&test - cases);
    cpu.reg[Z80::A] = test.a;
    cpu.reg[Z80::F] = test.flags;
    run(test.code);
    EXPECT_EQ(cpu.reg[Z80::A], test.wantedA);
    EXPECT_EQ(cpu.reg[Z80::F], test.wantedFlags);
  }
}

// With every flag clear, and BC at $0202.
TEST_F(Z80Test, Cycles) {
  const std::pair<Bytes, unsigned> cases[] = {{{0x00}, 4},           {{0x7E}, 7},
                                              {{0x36, 0}, 10},       {{0x34}, 11},
                                              {{0x09}, 11},          {{0x20, 0}, 12},
                                              {{0x28, 0}, 7},        {{0x10, 0}, 13},
                                              {{0xC4, 0, 0}, 17},    {{0xCC, 0, 0}, 10},
                                              {{0xC0}, 11},          {{0xC8}, 5},
                                              {{0xE3}, 19},          {{0x2A, 0, 0}, 16},
                                              {{0xCB, 0x46}, 12},    {{0xCB, 0x06}, 15},
                                              {{0xDD, 0x7E, 0}, 19}, {{0xDD, 0x36, 0, 0}, 19},
                                              {{0xFD, 0x34, 0}, 23}, {{0xED, 0xB0}, 21},
                                              {{0xED, 0xA0}, 16},    {{0xDD, 0xCB, 0, 6}, 23},
                                              {{0xED, 0x6F}, 18},    {{0xED, 0x4B}, 20},
                                              {{0xED, 0x00}, 8}};
  for (const auto& test : cases) {
    load(test.first);
    cpu.reg[Z80::F] = 0;
    cpu.set(Z80::BC, 0x0202);
    cpu.step();
    EXPECT_EQ(cpu.cycles, test.second) << "case " << &test - cases;
  }
}

TEST_F(Z80Test, SubtractingWordsIsZeroOnlyIfBothBytesAre) {
  run({0x21, 0x01, 0x10, 0x11, 0x00, 0x10, 0xED, 0x52});  // LD HL,$1001; LD DE,$1000; SBC HL,DE
  EXPECT_EQ(cpu.get(Z80::HL), 1);
  EXPECT_FALSE(cpu.flag(Z80::kZero));
}

TEST_F(Z80Test, PrefixReplacesHAndLExceptBesideMemory) {
  ram[0x2FFF] = 0x55;
  run({0xDD, 0x21, 0x00, 0x30, 0xDD, 0x66, 0xFF, 0xDD, 0x44});  // LD IX,$3000; LD H,(IX-1); LD B,IXH
  EXPECT_EQ(cpu.reg[Z80::H], 0x55);
  EXPECT_EQ(cpu.reg[Z80::B], 0x30);
}

TEST_F(Z80Test, OnlyTheLastPrefixCounts) {
  run({0xDD, 0xFD, 0x21, 0x34, 0x12});
  EXPECT_EQ(cpu.get(Z80::IX), 0);
  EXPECT_EQ(cpu.get(Z80::IY), 0x1234);
}

TEST_F(Z80Test, IndexedBitOperationCopiesItsResult) {
  run({0xFD, 0x21, 0x00, 0x30, 0xFD, 0xCB, 0x02, 0xD9});  // LD IY,$3000; SET 3,(IY+2),C
  EXPECT_EQ(ram[0x3002], 8);
  EXPECT_EQ(cpu.reg[Z80::C], 8);
}

TEST_F(Z80Test, BitOfMemoryShowsTheLastAddress) {
  run({0x3A, 0xFF, 0x27, 0xCB, 0x46});  // LD A,($27FF); BIT 0,(HL)
  EXPECT_EQ(cpu.reg[Z80::F] & Z80::kCopiedBits, 0x28);
}

TEST_F(Z80Test, BlockLoadSmearsAndBlockCompareStopsAtAMatch) {
  ram[0x3000] = 7;
  run({0x21, 0x00, 0x30, 0x11, 0x01, 0x30, 0x01, 0x03, 0x00, 0xED, 0xB0,  // LDIR of 3 bytes, one up
       0x21, 0x00, 0x30, 0x01, 0x09, 0x00, 0xED, 0xB1});                  // CPIR for 0
  EXPECT_EQ(ram[0x3003], 7);
  EXPECT_EQ(cpu.get(Z80::HL), 0x3005);
  EXPECT_EQ(cpu.get(Z80::BC), 4);
  EXPECT_TRUE(cpu.flag(Z80::kZero));
}

TEST_F(Z80Test, RefreshCountsOpcodesAndKeepsItsTopBit) {
  run({0x3E, 0xFF, 0xED, 0x4F, 0x00, 0xED, 0x5F});  // LD A,$FF; LD R,A; NOP; LD A,R
  EXPECT_EQ(cpu.reg[Z80::A], 0x82);
}

TEST_F(Z80Test, PortsSeeSixteenBitsOfAddress) {
  run({0x01, 0xFE, 0x7F, 0xED, 0x78, 0xD3, 0xFF});  // LD BC,$7FFE; IN A,(C); OUT ($FF),A
  EXPECT_EQ(written, (std::vector<std::pair<int, int>>{{0x7FFF, 0x7F}}));
}

TEST_F(Z80Test, StopsAtTrapsLimitsAndRequests) {
  load({0xC3, 0x00, 0x40});
  cpu.trapping[0x4000 / Z80::kPageSize] = true;
  EXPECT_EQ(cpu.run(1000), Z80::Stop::Trap);
  EXPECT_EQ(cpu.pc, 0x4000);
  EXPECT_EQ(cpu.step(), Z80::Stop::Limit);
  EXPECT_EQ(cpu.run(1000), Z80::Stop::Trap);

  load({0x18, 0xFE});
  EXPECT_EQ(cpu.run(100), Z80::Stop::Limit);
  EXPECT_EQ(cpu.cycles, 108U);

  load({0xDB, 0xFE});
  stopsOnInput = true;
  EXPECT_EQ(cpu.run(1000), Z80::Stop::Requested);
  EXPECT_EQ(cpu.pc, 2);
}

}  // namespace
}  // namespace typein::cpu
