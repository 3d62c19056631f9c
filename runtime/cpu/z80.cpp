// The main opcode table. An opcode is two bits of quarter, three of row and three of column. Rows and columns often
// number a register, a condition or an operation.
#include "runtime/cpu/z80.h"

#include "runtime/cpu/z80_arithmetic.h"

#include <algorithm>
#include <utility>

namespace typein::cpu {

template <Z80::Pair hl>
class Z80::Instruction {
public:
  [[gnu::always_inline]] static void execute(Z80& cpu) {
    const std::uint8_t opcode = cpu.fetchOpcode();
    cpu.cycles += 4;  // The fetch. Each instruction adds what it takes beyond that.
    Instruction(cpu, opcode >> 3 & 7).dispatch(opcode);
  }

private:
  Z80& cpu;
  unsigned row;

  Instruction(Z80& cpu, unsigned row) : cpu(cpu), row(row) {}

  [[gnu::always_inline]] void dispatch(std::uint8_t opcode) {
    const unsigned column = opcode & 7;
    switch (opcode >> 6) {
    case 0:
      return firstQuarter(column);
    case 1:
      return load(column);
    case 2:
      return accumulate(readOperand(column));
    default:
      return lastQuarter(column);
    }
  }

  [[gnu::always_inline]] void firstQuarter(unsigned column) {
    switch (column) {
    case 0:
      return relativeJump();
    case 1:
      return row % 2 == 0 ? loadPair() : addPair();
    case 2:
      return loadIndirect();
    case 3:
      cpu.cycles += 2;
      return cpu.setNumbered(row / 2, hl, cpu.getNumbered(row / 2, hl) + (row % 2 == 0 ? 1 : -1));
    case 4:
      return count(true);
    case 5:
      return count(false);
    case 6:
      return loadImmediate();
    default:
      return changeAccumulator();
    }
  }

  [[gnu::always_inline]] void lastQuarter(unsigned column) {
    switch (column) {
    case 0:
      cpu.cycles += 1;
      return returnIf(holds(row));
    case 1:
      return row % 2 == 0 ? popPair() : transfer();
    case 2:
      return jumpIf(holds(row));
    case 3:
      return miscellany();
    case 4:
      return callIf(holds(row));
    case 5:
      return row % 2 == 0 ? pushPair() : callOrPrefix();
    case 6:
      cpu.cycles += 3;
      return accumulate(cpu.fetch());
    default:
      cpu.cycles += 7;
      cpu.push(cpu.pc);
      return jump(row * 8);
    }
  }

  // Operands

  // After a prefix, H and L stand for the halves of the index register.
  std::uint8_t& registerAt(unsigned number) { return cpu.reg[number / 2 == 2 ? hl + number % 2 : number]; }

  std::uint16_t operandAddress() {
    cpu.cycles += 3;
    if (hl == HL) return cpu.get(HL);
    cpu.cycles += 8;
    return cpu.addressLatch = cpu.get(hl) + static_cast<std::int8_t>(cpu.fetch());
  }

  std::uint8_t readOperand(unsigned number) {
    return number == kMemory ? cpu.read(operandAddress()) : registerAt(number);
  }

  // Loads

  void load(unsigned source) {
    if (row == kMemory && source == kMemory)
      cpu.stopFor(Stop::Halt);
    else if (row == kMemory)
      cpu.write(operandAddress(), cpu.reg[source]);
    else if (source == kMemory)
      cpu.reg[row] = cpu.read(operandAddress());
    else
      registerAt(row) = registerAt(source);
  }

  void loadImmediate() {
    if (row != kMemory) {
      cpu.cycles += 3;
      registerAt(row) = cpu.fetch();
      return;
    }
    const std::uint16_t address = operandAddress();
    if (hl == HL) cpu.cycles += 3;  // Otherwise the byte is fetched while the displacement is added.
    cpu.write(address, cpu.fetch());
  }

  void loadPair() {
    cpu.cycles += 6;
    cpu.setNumbered(row / 2, hl, cpu.fetchWord());
  }

  // A with (BC) or (DE), and HL or A with (nn). Even rows store.
  void loadIndirect() {
    const bool stores = row % 2 == 0;
    const std::uint16_t address = row < 4 ? cpu.getNumbered(row / 2, hl) : cpu.fetchWord();
    cpu.cycles += row < 4 ? 3 : 9;
    cpu.addressLatch = address + 1;
    if (row / 2 == 2) {
      cpu.cycles += 3;
      return stores ? cpu.writeWord(address, cpu.get(hl)) : cpu.set(hl, cpu.readWord(address));
    }
    if (stores) {
      cpu.write(address, cpu.reg[A]);
      cpu.addressLatch = cpu.reg[A] << 8 | (cpu.addressLatch & 0xFF);
    } else {
      cpu.reg[A] = cpu.read(address);
    }
  }

  void pushPair() {
    cpu.cycles += 7;
    cpu.push(row / 2 == 3 ? cpu.reg[A] << 8 | cpu.reg[F] : cpu.getNumbered(row / 2, hl));
  }

  void popPair() {
    cpu.cycles += 6;
    const std::uint16_t value = cpu.pop();
    if (row / 2 != 3) return cpu.setNumbered(row / 2, hl, value);
    cpu.reg[A] = value >> 8;
    cpu.reg[F] = value;
  }

  // Arithmetic

  void accumulate(std::uint8_t operand) { cpu.reg[A] = z80::accumulate(row, cpu.reg[A], operand, cpu.reg[F]); }

  void addPair() {
    cpu.cycles += 7;
    cpu.addressLatch = cpu.get(hl) + 1;
    cpu.set(hl, z80::addWord(cpu.get(hl), cpu.getNumbered(row / 2, hl), cpu.reg[F]));
  }

  void count(bool up) {
    if (row != kMemory) {
      registerAt(row) = z80::count(registerAt(row), up, cpu.reg[F]);
      return;
    }
    cpu.cycles += 4;
    const std::uint16_t address = operandAddress();
    cpu.write(address, z80::count(cpu.read(address), up, cpu.reg[F]));
  }

  void changeAccumulator() {
    std::uint8_t& a = cpu.reg[A];
    std::uint8_t& flags = cpu.reg[F];
    const std::uint8_t kept = flags & z80::kSignZeroParity;
    switch (row) {
    case 4:  // DAA
      a = z80::decimalAdjust(a, flags);
      return;
    case 5:  // CPL
      a = ~a;
      flags = (flags & kCarry) | kHalfCarry | kSubtract;
      break;
    case 6:  // SCF
      flags = kCarry;
      break;
    case 7:  // CCF
      flags = cpu.flag(kCarry) ? kHalfCarry : kCarry;
      break;
    default:  // RLCA, RRCA, RLA, RRA
      a = z80::shift(row, a, flags);
      flags &= kCarry;
    }
    flags |= kept | (a & kCopiedBits);
  }

  // Jumps

  // NZ, Z, NC, C, PO, PE, P, M
  bool holds(unsigned condition) const {
    static constexpr std::uint8_t kTested[] = {kZero, kCarry, kParity, kSign};
    return cpu.flag(kTested[condition / 2]) == (condition % 2 == 1);
  }

  void jump(std::uint16_t address) { cpu.pc = cpu.addressLatch = address; }

  void jumpIf(bool taken) {
    cpu.cycles += 6;
    cpu.addressLatch = cpu.fetchWord();
    if (taken) cpu.pc = cpu.addressLatch;
  }

  void callIf(bool taken) {
    jumpIf(false);
    if (!taken) return;
    cpu.cycles += 7;
    cpu.push(cpu.pc);
    cpu.pc = cpu.addressLatch;
  }

  void returnIf(bool taken) {
    if (!taken) return;
    cpu.cycles += 6;
    jump(cpu.pop());
  }

  void branchIf(bool taken) {
    const auto displacement = static_cast<std::int8_t>(cpu.fetch());
    cpu.cycles += taken ? 8 : 3;
    if (taken) jump(cpu.pc + displacement);
  }

  void relativeJump() {
    switch (row) {
    case 0:  // NOP
      return;
    case 1:  // EX AF,AF'
      std::swap(cpu.reg[A], cpu.alternate[A]);
      return std::swap(cpu.reg[F], cpu.alternate[F]);
    case 2:  // DJNZ
      cpu.cycles += 1;
      return branchIf(--cpu.reg[B] != 0);
    default:
      return branchIf(row == 3 || holds(row - 4));
    }
  }

  // The odd ones

  void transfer() {
    switch (row / 2) {
    case 0:
      return returnIf(true);
    case 1:
      return cpu.exchangeAlternates();
    case 2:  // JP (HL)
      cpu.pc = cpu.get(hl);
      return;
    default:  // LD SP,HL
      cpu.cycles += 2;
      cpu.sp = cpu.get(hl);
    }
  }

  void callOrPrefix() {
    switch (row / 2) {
    case 0:
      return callIf(true);
    case 1:
      return cpu.executeIndexed(IX);
    case 2:
      return cpu.executeExtended();
    default:
      return cpu.executeIndexed(IY);
    }
  }

  void miscellany() {
    switch (row) {
    case 0:
      return jumpIf(true);
    case 1:
      return hl == HL ? cpu.executeBits() : cpu.executeIndexedBits(hl);
    case 2:
    case 3:
      return usePort(row == 2);
    case 4:  // EX (SP),HL
      cpu.cycles += 15;
      cpu.addressLatch = cpu.pop();
      cpu.push(cpu.get(hl));
      return cpu.set(hl, cpu.addressLatch);
    case 5:  // EX DE,HL, which no prefix changes
      std::swap(cpu.reg[D], cpu.reg[H]);
      return std::swap(cpu.reg[E], cpu.reg[L]);
    default:  // DI, EI
      cpu.iff1 = cpu.iff2 = row == 7;
    }
  }

  void usePort(bool writes) {
    cpu.cycles += 7;
    const std::uint16_t port = cpu.reg[A] << 8 | cpu.fetch();
    cpu.addressLatch = writes ? (port & 0xFF00) | ((port + 1) & 0xFF) : port + 1;
    if (writes)
      cpu.ports->out(port, cpu.reg[A]);
    else
      cpu.reg[A] = cpu.ports->in(port);
  }
};

void Z80::executeIndexed(Pair index) {
  // Of several prefixes only the last counts, so one that is followed by another is a whole instruction.
  const std::uint8_t next = read(pc);
  if (next == 0xDD || next == 0xFD) return;
  if (index == IX)
    Instruction<IX>::execute(*this);
  else
    Instruction<IY>::execute(*this);
}

Z80::Stop Z80::run(std::uint64_t cycleLimit) {
  limit = cycleLimit;
  stop = Stop::Limit;
  while (cycles < limit) {
    if (trapping[pc / kPageSize]) return Stop::Trap;
    Instruction<HL>::execute(*this);
  }
  return stop;
}

Z80::Stop Z80::step() {
  bool& traps = trapping[pc / kPageSize];
  const bool trapped = std::exchange(traps, false);
  const Stop reason = run(cycles + 1);
  traps = trapped;
  return reason;
}

void Z80::exchangeAlternates() {
  std::swap_ranges(reg.begin(), reg.begin() + F, alternate.begin());
}

void Z80::mapFlatMemory(std::uint8_t* ram64K) {
  for (unsigned page = 0; page < kPages; ++page)
    readPages[page] = writePages[page] = ram64K + page * kPageSize;
}

}  // namespace typein::cpu
