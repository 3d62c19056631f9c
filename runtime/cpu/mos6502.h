// The NMOS 6502, with decimal mode, the stable undocumented opcodes and exact cycle counts; or the 65C02.
#pragma once

#include <array>
#include <cstdint>

namespace typein::cpu {

class Mos6502 {
public:
  // What is not plain RAM: devices, ROM and watched pages. It sees the dummy accesses of indexed and read-modify-write
  // instructions too. During a call, `cycles` includes the access; the other registers are stale, and must be left
  // alone.
  class Bus {
  public:
    virtual std::uint8_t read(std::uint16_t address) = 0;
    virtual void write(std::uint16_t address, std::uint8_t value) = 0;

  protected:
    ~Bus() = default;
  };

  // Why the CPU stopped. `pc` is at the instruction that has not been run.
  enum class Stop : std::uint8_t {
    Limit,      // The cycles are used up, or the one step is done.
    Requested,  // The bus called `requestStop`.
    Trap,       // `pc` is in a trapping page: serve the address, or `step`.
    Break,      // BRK: `takeBreak` carries it out.
    Jam,        // An opcode that halts the chip.
    Unstable,   // An opcode whose result differs from chip to chip.
  };

  static constexpr std::uint8_t kCarry = 0x01;
  static constexpr std::uint8_t kZero = 0x02;
  static constexpr std::uint8_t kInterruptDisable = 0x04;
  static constexpr std::uint8_t kDecimal = 0x08;
  static constexpr std::uint8_t kBreak = 0x10;  // Exists only in pushed copies of `p`.
  static constexpr std::uint8_t kAlwaysSet = 0x20;
  static constexpr std::uint8_t kOverflow = 0x40;
  static constexpr std::uint8_t kNegative = 0x80;

  static constexpr std::uint16_t kStackPage = 0x0100;
  static constexpr std::uint16_t kNmiVector = 0xFFFA;
  static constexpr std::uint16_t kIrqVector = 0xFFFE;

  std::uint16_t pc = 0;
  std::uint8_t a = 0;
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t s = 0xFF;
  std::uint8_t p = kAlwaysSet;
  std::uint64_t cycles = 0;

  // By page. The bus may change them at any time. The stack page is always plain RAM.
  std::array<bool, 256> specialRead{};  // Instructions are fetched through the bus too.
  std::array<bool, 256> specialWrite{};
  std::array<bool, 256> trapping{};
  bool showsDummyReads = true;  // Off for a bus that counts the reads that a program means to make.
  bool isCmos = false;          // The 65C02 of the enhanced IIe, which has none of Rockwell's bit instructions.

  Mos6502(std::uint8_t* ram64K, Bus& bus) : ram(ram64K), bus(&bus) {}

  // Runs whole instructions while `cycles` is below the limit.
  Stop run(std::uint64_t cycleLimit);
  // Runs one instruction, even in a trapping page.
  Stop step();
  // For the bus: ends `run` after the current instruction.
  void requestStop();

  // Each pushes the state and jumps through its vector, which is read as the CPU would read it.
  bool irq();  // Does nothing, and gives false, while interrupts are disabled.
  void nmi();
  void takeBreak();
  // While the line is held, `run` takes an interrupt whenever they are enabled. The bus may call this.
  void holdIrqLine(bool held);

  // For ROM services. None counts cycles.
  std::uint8_t read(std::uint16_t address) { return specialRead[address >> 8] ? bus->read(address) : ram[address]; }
  std::uint16_t readWord(std::uint16_t address);
  void write(std::uint16_t address, std::uint8_t value);
  void push(std::uint8_t value) { ram[kStackPage + s--] = value; }
  std::uint8_t pop() { return ram[kStackPage + ++s]; }
  void pushWord(std::uint16_t value);
  std::uint16_t popWord();
  void jsr(std::uint16_t target, std::uint16_t returnTo);  // The matching RTS sets `pc` to `returnTo`.
  void rts() { pc = popWord() + 1; }
  void rti();
  bool flag(std::uint8_t mask) const { return (p & mask) != 0; }
  void setFlag(std::uint8_t mask, bool value) { p = value ? p | mask : p & ~mask; }
  void setZeroAndNegative(std::uint8_t value);

private:
  class Execution;

  Stop execute();  // At least one instruction.
  void interrupt(std::uint16_t vector, std::uint8_t pushedFlags);

  std::uint8_t* ram;
  Bus* bus;
  std::uint64_t deadline = 0;  // The count at which `execute` returns.
  bool irqLine = false;
  bool stopRequested = false;
};

}  // namespace typein::cpu
