// How the ROM's routines pass values in the processor's registers.
#pragma once

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"

namespace typein::microsoft::services {

inline Address addressInAY() {
  return processor.a | processor.y << 8;
}

inline Address addressInXY() {
  return processor.x | processor.y << 8;
}

inline void loadA(std::uint8_t value) {
  processor.a = value;
  processor.setZeroAndNegative(value);
}

inline void loadAY(Address address) {
  processor.a = address;
  processor.y = address >> 8;
  processor.setZeroAndNegative(processor.y);
}

inline void loadXY(Address address) {
  processor.x = address;
  processor.y = address >> 8;
}

// STRNG2, a word of scratch just after the rounding byte.
inline Address scratchWord() {
  return layout.roundingByte + 1;
}

inline bool carry() {
  return processor.flag(cpu::Mos6502::kCarry);
}

inline void setCarry(bool value) {
  processor.setFlag(cpu::Mos6502::kCarry, value);
}

}  // namespace typein::microsoft::services
