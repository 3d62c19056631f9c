// FOR, NEXT, GOSUB and RETURN.
#include "runtime/basic/microsoft/stack.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <cmath>

namespace typein::microsoft {
namespace {

using basic::run;

// From a frame's token, which is on top.
constexpr int kLoopPlace = 1;
constexpr int kGosubLine = 1;
constexpr int kGosubText = 3;
constexpr int kGosubReturn = 5;

// How far below the frames the ROM's tests for room reach.
constexpr int kLoopRoom = TP_LOOP_FRAME + kReturnAddressSize;
constexpr int kGosubRoom = 6 + 2 * kReturnAddressSize;

Address frameAbove(int pointer) {
  return kStackPage + pointer + 1;
}

// A place in the zero page stands for any variable.
int findLoop(Address place) {
  return place > 0xff ? tp_find_loop(stackPointer(), place) : stackPointer();
}

int directionOf(Address frame) {
  return static_cast<std::int8_t>(tp_memory[frame + TP_LOOP_DIRECTION]);
}

// The stored bytes of a step are those of its negative.
double stepOf(Address frame) {
  const double negative = loadFloat(frame + TP_LOOP_STEP);
  return directionOf(frame) > 0 ? -negative : negative;
}

Address loopText(Address frame) {
  return tp_memory[frame + TP_LOOP_TEXT] << 8 | tp_memory[frame + TP_LOOP_TEXT + 1];
}

// The ROM puts the sign into the mantissa before it rounds, so a carry out of a positive one lands in the sign.
double roundLimit(double limit) {
  const double result = rounded(limit);
  int exponent = 0;
  return result > limit && limit > 0 && std::frexp(result, &exponent) == 0.5 ? -result / 2 : result;
}

void pushLoop(Address place, double limit, double step) {
  stackPointer() -= TP_LOOP_FRAME;
  const Address frame = frameAbove(stackPointer());
  const Address text = endOfStatement(textPointer());
  // Pushes wrap round the stack's page, but NEXT reads on into the input buffer.
  const int overhang = std::max(frame + TP_LOOP_FRAME - kInputBuffer, 0);
  std::copy_n(tp_memory + kInputBuffer, overhang, tp_memory + kStackPage);
  tp_set_loop(stackPointer(), place, 0, tp_sign(step), 0, wordAt(layout.currentLine), text);
  storeFloat(frame + TP_LOOP_STEP, step > 0 ? -step : step);
  storeFloat(frame + TP_LOOP_LIMIT, limit);
  std::swap_ranges(tp_memory + kStackPage, tp_memory + kStackPage + overhang, tp_memory + kInputBuffer);
}

void pushGosub() {
  stackPointer() -= TP_GOSUB_FRAME;
  tp_set_gosub(stackPointer(), layout.gosubToken, wordAt(layout.currentLine), skipBlanks(textPointer()),
               layout.statementReturn);
}

// Drops the loops inside the innermost GOSUB, and then its frame. Gives the frame, or 0 after an error.
Address dropGosub() {
  // Applesoft means to look for a variable that cannot exist, but sets the wrong byte of the pointer.
  const Address nowhere = layout.isApple() ? wordAt(layout.targetPlace) | 0x00ff : 0xffff;
  stackPointer() = findLoop(nowhere);
  const Address frame = frameAbove(stackPointer());
  if (tp_memory[frame] != layout.gosubToken) {
    statementDepth = 0;
    fail(Error::ReturnWithoutGosub);
    return 0;
  }
  stackPointer() += TP_GOSUB_FRAME;
  return frame;
}

}  // namespace

int statementDepth = 0;

void abandonStatement() {
  const Address filling = layout.statementReturn;
  std::uint8_t pointer = stackPointer();
  for (int left = statementDepth; left > 0; --left)
    tp_memory[kStackPage + pointer--] = left % 2 == 0 ? filling >> 8 : filling;
  stackPointer() = pointer;
}

bool stackHasRoom(int depth, int wanted) {
  // Errors that ONERR catches can take the stack pointer below the floor, and at last right round.
  const std::uint8_t pointer = stackPointer() - (depth - wanted);
  if (pointer - wanted >= layout.stackFloor) return true;
  statementDepth = depth - wanted;
  fail(Error::OutOfMemory);
  return false;
}

void returnToCaller() {
  const Address frame = frameAbove(static_cast<std::uint8_t>(stackPointer() - TP_GOSUB_FRAME));
  const Address text = wordAt(frame + kGosubText);
  setWord(layout.currentLine, wordAt(frame + kGosubLine));
  const Address end = endOfStatement(text);
  if (wordAt(frame + kGosubReturn) == layout.statementReturn) return continueAfter(end);
  // RETURN ends with an RTS, and machine code that has pushed the frame has an address of its own under it.
  moveText(end);
  jumpToMachineCode(wordAt(frame + kGosubReturn) + 1);
}

std::vector<int> gosubLines(std::uint8_t pointer) {
  std::vector<int> lines;
  for (int at = pointer; at < layout.emptyStack;) {
    const Address frame = frameAbove(at);
    const bool isGosub =
        tp_memory[frame] == layout.gosubToken && wordAt(frame + kGosubReturn) == layout.statementReturn;
    if (isGosub) lines.push_back(wordAt(frame + kGosubLine));
    at += isGosub ? TP_GOSUB_FRAME : tp_is_loop(at) ? TP_LOOP_FRAME : 1;
  }
  return lines;
}

extern "C" {

void tp_need_stack(int32_t depth) {
  if (!run.interrupted()) stackHasRoom(depth);
}

void tp_begin_for(int32_t place) {
  if (run.interrupted()) return;
  const int older = findLoop(place);
  if (tp_is_loop(older)) stackPointer() = older + TP_LOOP_FRAME;
  stackHasRoom(kLoopRoom, TP_LOOP_FRAME);
}

void tp_for(int32_t place, double limit, double step) {
  limit = roundLimit(limit);
  step = rounded(step);
  if (run.interrupted()) return;
  leaveInAccumulator(step);
  pushLoop(place, limit, step);
}

void tp_next(int32_t place) {
  if (run.interrupted()) return;
  setWord(layout.targetPlace, place);
  const int pointer = findLoop(place);
  if (!tp_is_loop(pointer)) return fail(Error::NextWithoutFor);
  stackPointer() = pointer;

  const Address frame = frameAbove(pointer);
  const Address variable = wordAt(frame + kLoopPlace);
  const double value = rounded(tp_add(loadFloat(variable), stepOf(frame)));
  if (run.interrupted()) return;
  storeFloat(variable, value);
  leaveInAccumulator(value);
  setWord(layout.targetPlace, variable);

  if (!tp_loop_goes_on(value, loadFloat(frame + TP_LOOP_LIMIT), directionOf(frame))) {
    stackPointer() += TP_LOOP_FRAME;
    return;
  }
  setWord(layout.currentLine, wordAt(frame + TP_LOOP_LINE));
  continueAfter(loopText(frame));
}

void tp_gosub() {
  if (!run.interrupted() && stackHasRoom(kGosubRoom, kGosubRoom - 2 * kReturnAddressSize)) pushGosub();
}

void tp_on_gosub(int32_t choice, int32_t count) {
  if (choice >= 1 && choice <= count) tp_gosub();
}

void tp_return() {
  if (!run.interrupted() && dropGosub()) returnToCaller();
}

void tp_pop() {
  if (!run.interrupted()) dropGosub();
}

}  // extern "C"
}  // namespace typein::microsoft
