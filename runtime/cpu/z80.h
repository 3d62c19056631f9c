// The Zilog Z80, with every prefix, the undocumented instructions and flags, and exact cycle counts.
#pragma once

#include <array>
#include <cstdint>

namespace typein::cpu {

class Z80 {
public:
  // During a call the registers are those of a half-run instruction, and must be left alone.
  class Ports {
  public:
    virtual std::uint8_t in(std::uint16_t port) = 0;
    virtual void out(std::uint16_t port, std::uint8_t value) = 0;

  protected:
    ~Ports() = default;
  };

  enum class Stop : std::uint8_t {
    Limit,      // The cycles are used up, or the one step is done.
    Requested,  // A port called `requestStop`.
    Trap,       // `pc` is in a trapping page: serve the address, or `step`.
    Halt,       // `pc` is after a HALT, which only an interrupt would end.
  };

  // In the order in which opcodes number them, but for F, whose number stands for (HL) there.
  enum Register : std::uint8_t { B, C, D, E, H, L, F, A, IXH, IXL, IYH, IYL };
  // Each is the number of its high half.
  enum Pair : std::uint8_t { BC = B, DE = D, HL = H, IX = IXH, IY = IYH };

  static constexpr std::uint8_t kCarry = 0x01;
  static constexpr std::uint8_t kSubtract = 0x02;
  static constexpr std::uint8_t kParity = 0x04;  // Also overflow.
  static constexpr std::uint8_t kHalfCarry = 0x10;
  static constexpr std::uint8_t kZero = 0x40;
  static constexpr std::uint8_t kSign = 0x80;
  static constexpr std::uint8_t kCopiedBits = 0x28;  // Undocumented: mostly bits 3 and 5 of the result.

  static constexpr unsigned kPageSize = 1024;
  static constexpr unsigned kPages = 0x10000 / kPageSize;

  std::array<std::uint8_t, 12> reg{};
  std::array<std::uint8_t, 8> alternate{};  // B' to A'.
  std::uint16_t pc = 0;
  std::uint16_t sp = 0;
  std::uint8_t i = 0;
  std::uint8_t interruptMode = 0;
  bool iff1 = false;
  bool iff2 = false;
  std::uint64_t cycles = 0;

  // Every page must be given memory before the CPU runs. Mirrors share it, and ROM is written to a spare page.
  std::array<const std::uint8_t*, kPages> readPages{};
  std::array<std::uint8_t*, kPages> writePages{};
  std::array<bool, kPages> trapping{};

  explicit Z80(Ports& ports) : ports(&ports) {}
  void mapFlatMemory(std::uint8_t* ram64K);

  // Runs whole instructions while `cycles` is below the limit.
  Stop run(std::uint64_t cycleLimit);
  // Runs one instruction, even in a trapping page.
  Stop step();
  // For a port: ends `run` after the current instruction.
  void requestStop() { stopFor(Stop::Requested); }

  // For ROM services. None counts cycles.
  std::uint16_t get(Pair pair) const { return reg[pair] << 8 | reg[pair + 1]; }
  void set(Pair pair, std::uint16_t value) {
    reg[pair] = value >> 8;
    reg[pair + 1] = value;
  }
  bool flag(std::uint8_t mask) const { return (reg[F] & mask) != 0; }
  void setFlag(std::uint8_t mask, bool value) { reg[F] = value ? reg[F] | mask : reg[F] & ~mask; }
  void exchangeAlternates();  // EXX

  std::uint8_t read(std::uint16_t address) const { return readPages[address / kPageSize][address % kPageSize]; }
  void write(std::uint16_t address, std::uint8_t value) {
    writePages[address / kPageSize][address % kPageSize] = value;
  }
  std::uint16_t readWord(std::uint16_t address) const { return read(address) | read(address + 1) << 8; }
  void writeWord(std::uint16_t address, std::uint16_t value) {
    write(address, value);
    write(address + 1, value >> 8);
  }
  void push(std::uint16_t value) { writeWord(sp -= 2, value); }
  std::uint16_t pop() {
    sp += 2;
    return readWord(sp - 2);
  }

private:
  static constexpr unsigned kMemory = 6;  // The register number of (HL).

  void stopFor(Stop reason) {
    stop = reason;
    limit = 0;
  }
  std::uint8_t fetch() { return read(pc++); }
  std::uint8_t fetchOpcode() {
    ++refreshCount;
    return fetch();
  }
  std::uint16_t fetchWord() {
    pc += 2;
    return readWord(pc - 2);
  }
  // The pair that bits 4 and 5 of an opcode name, where 3 is SP.
  std::uint16_t getNumbered(unsigned number, Pair hl) const;
  void setNumbered(unsigned number, Pair hl, std::uint16_t value);

  // z80.cpp: the main table. `hl` is HL, or the index register that a prefix puts in its place.
  template <Pair hl>
  class Instruction;
  void executeIndexed(Pair index);

  // z80_prefixed.cpp: the CB and ED tables.
  void executeBits();
  void executeIndexedBits(Pair index);
  std::uint8_t changeBits(std::uint8_t opcode, std::uint8_t value);
  void executeExtended();
  void extendedMiscellany(unsigned row);
  void rotateDigits(bool left);
  void blockInstruction(std::uint8_t opcode);
  bool blockLoad(int direction);
  bool blockCompare(int direction);
  bool blockIn(int direction);
  bool blockOut(int direction);
  bool finishBlockTransfer(std::uint8_t value, std::uint8_t addend);

  Ports* ports;
  std::uint64_t limit = 0;
  Stop stop = Stop::Limit;
  std::uint16_t addressLatch = 0;  // The inner register WZ, or MEMPTR, which BIT n,(HL) shows in two flags.
  std::uint8_t refreshCount = 0;   // Bits 0 to 6 of R.
  std::uint8_t refreshTopBit = 0;
};

inline std::uint16_t Z80::getNumbered(unsigned number, Pair hl) const {
  return number == 3 ? sp : get(number == 2 ? hl : static_cast<Pair>(2 * number));
}

inline void Z80::setNumbered(unsigned number, Pair hl, std::uint16_t value) {
  if (number == 3)
    sp = value;
  else
    set(number == 2 ? hl : static_cast<Pair>(2 * number), value);
}

}  // namespace typein::cpu
