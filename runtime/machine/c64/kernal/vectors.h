// The RAM vectors through which programs hook the KERNAL. BASIC's own are in microsoft::layout.
#pragma once

#include "runtime/basic/microsoft/memory.h"

namespace typein::c64 {

struct Vector {
  microsoft::Address address;
  microsoft::Address standard;

  microsoft::Address target() const { return microsoft::wordAt(address); }
  bool isHooked() const { return target() != standard; }
};

inline constexpr Vector kIrqVector{0x0314, 0xEA31};
inline constexpr Vector kBreakVector{0x0316, 0xFE66};
inline constexpr Vector kNmiVector{0x0318, 0xFE47};
inline constexpr Vector kOpenVector{0x031A, 0xF34A};
inline constexpr Vector kCloseVector{0x031C, 0xF291};
inline constexpr Vector kSelectInputVector{0x031E, 0xF20E};
inline constexpr Vector kSelectOutputVector{0x0320, 0xF250};
inline constexpr Vector kRestoreChannelsVector{0x0322, 0xF333};
inline constexpr Vector kReadVector{0x0324, 0xF157};
inline constexpr Vector kWriteVector{0x0326, 0xF1CA};
inline constexpr Vector kStopVector{0x0328, 0xF6ED};
inline constexpr Vector kGetVector{0x032A, 0xF13E};
inline constexpr Vector kForgetFilesVector{0x032C, 0xF32F};
inline constexpr Vector kUserVector{0x032E, 0xFE66};
inline constexpr Vector kLoadVector{0x0330, 0xF4A5};
inline constexpr Vector kSaveVector{0x0332, 0xF5ED};

inline constexpr Vector kKernalVectors[] = {
    kIrqVector,         kBreakVector,       kNmiVector,          kOpenVector,
    kCloseVector,       kSelectInputVector, kSelectOutputVector, kRestoreChannelsVector,
    kReadVector,        kWriteVector,       kStopVector,         kGetVector,
    kForgetFilesVector, kUserVector,        kLoadVector,         kSaveVector};

}  // namespace typein::c64
