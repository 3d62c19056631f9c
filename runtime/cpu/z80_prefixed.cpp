// The opcodes after CB and ED. The cycles that are added here leave out the 4 of each prefix.
#include "runtime/cpu/z80.h"
#include "runtime/cpu/z80_arithmetic.h"

namespace typein::cpu {

static bool isBitTest(std::uint8_t opcode) {
  return opcode >> 6 == 1;
}

// The shifts, RES and SET.
std::uint8_t Z80::changeBits(std::uint8_t opcode, std::uint8_t value) {
  const unsigned row = opcode >> 3 & 7;
  if (opcode >> 6 == 0) return z80::shift(row, value, reg[F]);
  return opcode >> 6 == 2 ? value & ~(1 << row) : value | 1 << row;
}

void Z80::executeBits() {
  const std::uint8_t opcode = fetchOpcode();
  const unsigned operand = opcode & 7;
  const bool inMemory = operand == kMemory;
  const std::uint8_t value = inMemory ? read(get(HL)) : reg[operand];
  cycles += inMemory ? 8 : 4;
  if (isBitTest(opcode)) {
    z80::testBit(opcode >> 3 & 7, value, inMemory ? addressLatch >> 8 : value, reg[F]);
  } else if (inMemory) {
    cycles += 3;
    write(get(HL), changeBits(opcode, value));
  } else {
    reg[operand] = changeBits(opcode, value);
  }
}

// These always work on memory, and copy the result to the register that the opcode names.
void Z80::executeIndexedBits(Pair index) {
  addressLatch = get(index) + static_cast<std::int8_t>(fetch());
  const std::uint8_t opcode = fetch();
  cycles += 12;
  if (isBitTest(opcode)) return z80::testBit(opcode >> 3 & 7, read(addressLatch), addressLatch >> 8, reg[F]);
  cycles += 3;
  const std::uint8_t result = changeBits(opcode, read(addressLatch));
  write(addressLatch, result);
  if ((opcode & 7) != kMemory) reg[opcode & 7] = result;
}

void Z80::executeExtended() {
  const std::uint8_t opcode = fetchOpcode();
  const unsigned row = opcode >> 3 & 7;
  cycles += 4;
  if ((opcode & 0xE4) == 0xA0) return blockInstruction(opcode);
  if (opcode >> 6 != 1) return;  // The rest do nothing.
  switch (opcode & 7) {
  case 0: {  // IN r,(C)
    cycles += 4;
    const std::uint8_t value = ports->in(get(BC));
    if (row != kMemory) reg[row] = value;
    addressLatch = get(BC) + 1;
    reg[F] = (reg[F] & kCarry) | z80::kLogicFlags[value];
    return;
  }
  case 1:  // OUT (C),r
    cycles += 4;
    addressLatch = get(BC) + 1;
    return ports->out(get(BC), row == kMemory ? 0 : reg[row]);
  case 2:  // SBC HL and ADC HL
    cycles += 7;
    addressLatch = get(HL) + 1;
    return set(HL, z80::accumulateWord(get(HL), getNumbered(row / 2, HL), row % 2 == 0, reg[F]));
  case 3: {  // LD (nn),rr and LD rr,(nn)
    cycles += 12;
    const std::uint16_t address = fetchWord();
    addressLatch = address + 1;
    return row % 2 == 0 ? writeWord(address, getNumbered(row / 2, HL)) : setNumbered(row / 2, HL, readWord(address));
  }
  case 4:  // NEG
    reg[A] = z80::subtract(0, reg[A], 0, reg[F]);
    return;
  case 5:  // RETN and RETI
    cycles += 6;
    iff1 = iff2;
    pc = addressLatch = pop();
    return;
  case 6:  // IM
    interruptMode = row % 4 == 0 ? 0 : row % 4 - 1;
    return;
  default:
    return extendedMiscellany(row);
  }
}

void Z80::extendedMiscellany(unsigned row) {
  if (row >= 6) return;
  if (row >= 4) return rotateDigits(row == 5);
  cycles += 1;
  if (row == 0) {
    i = reg[A];
  } else if (row == 1) {
    refreshCount = reg[A];
    refreshTopBit = reg[A] & 0x80;
  } else {
    reg[A] = row == 2 ? i : (refreshCount & 0x7F) | refreshTopBit;
    reg[F] = (reg[F] & kCarry) | z80::signAndZero(reg[A]) | (iff2 ? kParity : 0);
  }
}

// RLD and RRD
void Z80::rotateDigits(bool left) {
  cycles += 10;
  const std::uint8_t value = read(get(HL));
  const std::uint8_t digit = reg[A] & 0x0F;
  write(get(HL), left ? value << 4 | digit : digit << 4 | value >> 4);
  reg[A] = (reg[A] & 0xF0) | (left ? value >> 4 : value & 0x0F);
  reg[F] = (reg[F] & kCarry) | z80::kLogicFlags[reg[A]];
  addressLatch = get(HL) + 1;
}

// Each of the four kinds does one step, and says whether its repeating form would go on.
void Z80::blockInstruction(std::uint8_t opcode) {
  const int direction = (opcode & 0x08) != 0 ? -1 : 1;
  const bool repeats = (opcode & 0x10) != 0;
  const unsigned kind = opcode & 3;
  static constexpr bool (Z80::* kSteps[])(int) = {&Z80::blockLoad, &Z80::blockCompare, &Z80::blockIn, &Z80::blockOut};
  const bool unfinished = (this->*kSteps[kind])(direction);
  set(HL, get(HL) + direction);
  cycles += 8;
  if (!repeats || !unfinished) return;
  cycles += 5;
  pc -= 2;
  if (kind < 2) addressLatch = pc + 1;
}

// Block loads and comparisons show bits 1 and 3 of an inner sum in flags 5 and 3.
static std::uint8_t blockFlags(std::uint8_t sum, std::uint16_t remaining) {
  return (sum & 0x08) | (sum << 4 & 0x20) | (remaining != 0 ? Z80::kParity : 0);
}

bool Z80::blockLoad(int direction) {
  const std::uint8_t value = read(get(HL));
  write(get(DE), value);
  set(DE, get(DE) + direction);
  set(BC, get(BC) - 1);
  reg[F] = (reg[F] & (kSign | kZero | kCarry)) | blockFlags(reg[A] + value, get(BC));
  return get(BC) != 0;
}

bool Z80::blockCompare(int direction) {
  std::uint8_t flags = 0;
  const std::uint8_t difference = z80::subtract(reg[A], read(get(HL)), 0, flags);
  set(BC, get(BC) - 1);
  addressLatch += direction;
  reg[F] = (reg[F] & kCarry) | (flags & (kSign | kZero | kHalfCarry | kSubtract)) |
           blockFlags(difference - ((flags & kHalfCarry) != 0 ? 1 : 0), get(BC));
  return get(BC) != 0 && difference != 0;
}

bool Z80::blockIn(int direction) {
  addressLatch = get(BC) + direction;
  const std::uint8_t value = ports->in(get(BC));
  write(get(HL), value);
  --reg[B];
  return finishBlockTransfer(value, reg[C] + direction);
}

bool Z80::blockOut(int direction) {
  const std::uint8_t value = read(get(HL));
  --reg[B];
  addressLatch = get(BC) + direction;
  ports->out(get(BC), value);
  return finishBlockTransfer(value, reg[L] + direction);
}

bool Z80::finishBlockTransfer(std::uint8_t value, std::uint8_t addend) {
  const unsigned sum = value + addend;
  reg[F] = z80::signAndZero(reg[B]) | (value >> 6 & kSubtract) | (sum > 0xFF ? kHalfCarry | kCarry : 0) |
           (z80::kLogicFlags[(sum & 7) ^ reg[B]] & kParity);
  return reg[B] != 0;
}

}  // namespace typein::cpu
