// Passing values to and from machine code.
#pragma once

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/services/registers.h"

namespace typein::c64::services {

using microsoft::processor;
using microsoft::services::addressInXY;
using microsoft::services::carry;
using microsoft::services::setCarry;

// Machine code often branches on the flags that a routine's last load has left.
inline void loadRegister(std::uint8_t& place, std::uint8_t value) {
  place = value;
  processor.setZeroAndNegative(value);
}

inline void succeedWith(std::uint8_t value) {
  loadRegister(processor.a, value);
  setCarry(false);
}

inline void giveAddressInXY(microsoft::Address address) {
  processor.x = address;
  loadRegister(processor.y, address >> 8);
}

}  // namespace typein::c64::services
