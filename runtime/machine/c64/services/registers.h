// Passing values to and from machine code.
#pragma once

#include "runtime/basic/microsoft/machine_code.h"

namespace typein::c64::services {

using microsoft::processor;

inline bool carry() {
  return processor.flag(cpu::Mos6502::kCarry);
}
inline void setCarry(bool set) {
  processor.setFlag(cpu::Mos6502::kCarry, set);
}

// Machine code often branches on the flags that a routine's last load has left.
inline void loadRegister(std::uint8_t& place, std::uint8_t value) {
  place = value;
  processor.setZeroAndNegative(value);
}

inline void succeedWith(std::uint8_t value) {
  loadRegister(processor.a, value);
  setCarry(false);
}

inline microsoft::Address addressInXY() {
  return processor.x | processor.y << 8;
}

inline void giveAddressInXY(microsoft::Address address) {
  processor.x = address;
  loadRegister(processor.y, address >> 8);
}

}  // namespace typein::c64::services
