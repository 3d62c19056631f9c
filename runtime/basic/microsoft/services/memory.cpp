// The services that move blocks, and look at the stack and the arrays. Programs borrow the move for a fast copy or
// fill.
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft_routine.h"

namespace typein::microsoft::services {
namespace {

using basic::run;

constexpr int kMoveCyclesPerByte = 16;
constexpr int kMultiplyCycles = 450;
constexpr int kFactorOffset = 6;  // From INDEX.
constexpr std::uint8_t kForToken = 0x81;

// The move's pointers lie just below LOWTR, which is the start of its source.
Address sourcePointer() {
  return layout.foundEntry - 5;
}

Address targetPointer() {
  return layout.foundEntry - 7;
}

// A byte at a time, so that overlapping blocks fill memory.
void moveDownFrom(std::uint8_t offset) {
  for (int at = offset; at >= 0; --at) {
    processor.a = peek(wordAt(sourcePointer()) + at);
    poke(wordAt(targetPointer()) + at, processor.a);
  }
  processor.y = 0;
  run.cycles += (offset + 1) * kMoveCyclesPerByte;
}

bool stepDownOnePage() {
  --tp_memory[sourcePointer() + 1];
  --tp_memory[targetPointer() + 1];
  processor.setZeroAndNegative(--processor.x);
  return processor.x != 0;
}

}  // namespace

void moveBlockUp() {
  const Address first = wordAt(layout.foundEntry);
  Address from = wordAt(sourcePointer());
  Address to = wordAt(targetPointer());
  run.cycles += Address(from - first) * kMoveCyclesPerByte;
  while (from != first)
    poke(--to, peek(--from));
  // Both pointers are left a page below the starts of the blocks, and Apple's CHAIN routine reads one.
  setWord(sourcePointer(), from - 0x100);
  setWord(targetPointer(), to - 0x100);
}

void makeRoomAndMoveUp() {
  if (makeRoom(addressInAY())) setEndAndMoveUp();
}

void setEndAndMoveUp() {
  poke(layout.arraysEnd, processor.a);
  poke(layout.arraysEnd + 1, processor.y);
  moveBlockUp();
}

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
  makeRoom(addressInAY());
}

void requireStack() {
  stackHasRoom(2 * processor.a);
}

// It looks past its own return address and its caller's.
void findLoopFrame() {
  const Address wanted = layout.targetPlace;
  for (processor.x = stackPointer() + 4;; processor.x += TP_LOOP_FRAME) {
    const Address frame = kStackPage + processor.x + 1;
    processor.a = tp_memory[frame];
    processor.setZeroAndNegative(processor.a - kForToken);
    if (processor.a != kForToken) return;
    if (tp_memory[wanted + 1] == 0) setWord(wanted, wordAt(frame + 1));
    if (wordAt(wanted) == wordAt(frame + 1)) return loadA(0);
    if (processor.x + TP_LOOP_FRAME > UINT8_MAX) return loadA(1);
  }
}

void multiplyByDimension() {
  const Address size = wordAt(layout.foundEntry) + processor.y;
  tp_memory[layout.index] = processor.y;
  setWord(layout.index + kFactorOffset, tp_memory[size - 1] << 8 | tp_memory[size]);
  multiplyWords();
}

void multiplyWords() {
  const std::uint32_t product = std::uint32_t{wordAt(scratchWord())} * wordAt(layout.index + kFactorOffset);
  if (product > UINT16_MAX) return fail(Error::OutOfMemory);
  setWord(scratchWord(), 0);
  loadXY(product);
  processor.a = processor.y;
  processor.setZeroAndNegative(0);
  setCarry(false);
  run.cycles += kMultiplyCycles;
}

// The number of dimensions is kept two bytes below VALTYP.
void findFirstElement() {
  processor.a = tp_memory[layout.valueType - 2];
  skipDimensions();
}

void skipDimensions() {
  const Address first = wordAt(layout.foundEntry) + kArrayHeaderSize + 2 * processor.a;
  setWord(targetPointer(), first);
  loadAY(first);
}

}  // namespace typein::microsoft::services
