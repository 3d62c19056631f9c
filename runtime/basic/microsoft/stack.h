// FOR and GOSUB frames, as the ROM's bytes on the 6502's stack.
#pragma once

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <vector>

namespace typein::microsoft {

constexpr Address kStackPage = 0x100;
constexpr int kReturnAddressSize = 2;

// Between statements only frames lie above it.
inline std::uint8_t& stackPointer() {
  return processor.s;
}

// What the ROM has pushed so far for the current statement. An error that ONERR catches leaves it on the stack.
extern int statementDepth;
void abandonStatement();

// GETSTK: raises OUT OF MEMORY, and gives false, if `depth` more bytes would go below the ROM's floor.
// All but `wanted` of them have been pushed already.
bool stackHasRoom(int depth, int wanted = 2);

void returnToCaller();  // Of the GOSUB frame that has just been taken off.

std::vector<int> gosubLines(std::uint8_t pointer);  // Innermost first.

}  // namespace typein::microsoft
