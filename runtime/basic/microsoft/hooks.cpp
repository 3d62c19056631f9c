#include "runtime/basic/microsoft/hooks.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/run/run.h"

#include <string>

namespace typein::microsoft {
namespace {

constexpr int kCodeSize = 24;

// The vectors through which the C64 runs a statement and evaluates an operand, and what they hold at first.
constexpr int kVectorsSize = 4;
constexpr std::uint8_t kPlainVectors[kVectorsSize] = {0xe4, 0xa7, 0x86, 0xae};

// CHRGET is a service, so its code is zeros. The text pointer lies in the middle of it.
bool isInCode(Address address) {
  const bool isPointer = address == layout.textPointer || address == layout.textPointer + 1;
  return address >= layout.nextCharacter && address < layout.nextCharacter + kCodeSize && !isPointer;
}

bool isInVectors(Address address) {
  return layout.statementVector && address >= layout.statementVector && address < layout.statementVector + kVectorsSize;
}

void refuseAt(Address address) {
  basic::run.refuse("the program has hooked into the interpreter at address " + std::to_string(address) +
                    ", and a compiled program has none");
}

}  // namespace

bool isInterpreterHook(Address address) {
  return isInCode(address) || isInVectors(address);
}

void refuseInterpreterHooks() {
  for (Address address = layout.nextCharacter; address < layout.nextCharacter + kCodeSize; ++address)
    if (tp_memory[address] != 0 && isInCode(address)) return refuseAt(address);
  for (int i = 0; i < kVectorsSize && layout.statementVector; ++i)
    if (tp_memory[layout.statementVector + i] != kPlainVectors[i]) return refuseAt(layout.statementVector + i);
}

}  // namespace typein::microsoft
