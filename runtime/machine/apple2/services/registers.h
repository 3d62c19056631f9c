// Leaving results in the processor's registers.
#pragma once

#include "runtime/basic/microsoft/machine_code.h"

namespace typein::apple2::entries {

using Processor = typein::cpu::Mos6502;

inline Processor& cpu = microsoft::processor;

inline void give(std::uint8_t value) {
  cpu.a = value;
  cpu.setZeroAndNegative(value);
}

inline void setCarry(bool value) {
  cpu.setFlag(Processor::kCarry, value);
}

// The flags after a loop that has counted to its end. Programs branch on them to save a byte over JMP.
inline void finishCounting() {
  cpu.setZeroAndNegative(0);
  setCarry(true);
}

}  // namespace typein::apple2::entries
