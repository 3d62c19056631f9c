// Parts of BASIC that C64 programs borrow, such as its block move for a fast copy or fill.
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/basic/kernal_calls.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/services/registers.h"
#include "runtime/machine/c64/services/services.h"

namespace typein::c64::services {
namespace {

constexpr Address kMoveTarget = 0x58;
constexpr Address kMoveSource = 0x5A;
constexpr int kMoveCyclesPerByte = 16;

// A byte at a time, so that overlapping blocks fill memory.
void moveDownFrom(std::uint8_t offset) {
  for (int at = offset; at >= 0; --at) {
    processor.a = microsoft::peek(wordAt(kMoveSource) + at);
    microsoft::poke(wordAt(kMoveTarget) + at, processor.a);
  }
  processor.y = 0;
  basic::run.cycles += (offset + 1) * kMoveCyclesPerByte;
}

bool stepDownOnePage() {
  --tp_memory[kMoveSource + 1];
  --tp_memory[kMoveTarget + 1];
  loadRegister(processor.x, processor.x - 1);
  return processor.x != 0;
}

}  // namespace

void moveFromY() {
  moveDownFrom(processor.y);
  movePagesBelow();
}

void moveBelowY() {
  --processor.y;
  moveFromY();
}

void movePagesBelow() {
  while (stepDownOnePage())
    moveDownFrom(processor.y - 1);
}

void requireRoom() {
  microsoft::makeRoom(processor.a | processor.y << 8);
}

void promptAndReadLine() {
  if (tp_memory[calls::kCurrentFile] == 0) {
    microsoft::machine->print('?');
    microsoft::machine->printAfterNumber();
  }
  microsoft::services::readLine();
}

}  // namespace typein::c64::services
