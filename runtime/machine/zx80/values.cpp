// The operators and functions that give values.
#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/printer.h"
#include "runtime/number/integers.h"
#include "runtime/timing/zx80.h"
#include "typein/zx80_routine.h"

using namespace typein::zx80;
using typein::basic::run;
namespace word = typein::number::word;

static constexpr int kLeftByOverflow = 3333;  // What the ROM has in HL by then. GO TO 32767+1 reports 6/3333.
static constexpr int kDepthOfRoomTest = 8;    // Beyond that of the expression.
static constexpr int kStrRoom = 7;

static constexpr int kCyclesToMultiply = 1050;

static int32_t checked(typein::number::Whole result) {
  if (!result) memory.raise(Report::Overflow);
  return memory.giveResult(result.value_or(kLeftByOverflow));
}

int32_t tp_zx80_add(int32_t left, int32_t right) {
  return checked(word::add(left, right));
}

int32_t tp_zx80_subtract(int32_t left, int32_t right) {
  return checked(word::subtract(left, right));
}

int32_t tp_zx80_negate(int32_t value) {
  return checked(word::subtract(0, value));
}

int32_t tp_zx80_multiply(int32_t left, int32_t right) {
  return checked(word::multiply(left, right));
}

int32_t tp_zx80_divide(int32_t left, int32_t right) {
  return checked(word::divide(left, right));
}

int32_t tp_zx80_power(int32_t base, int32_t exponent) {
  int steps = 0;
  const typein::number::Whole result = word::power(base, exponent, steps);
  run.cycles += steps * kCyclesToMultiply;
  return checked(result);
}

int32_t tp_zx80_abs(int32_t value) {
  return memory.giveResult(word::abs(value));
}

int32_t tp_zx80_compare(int32_t left, int32_t right, int32_t relation) {
  const int order = left > right ? kIsGreater : left == right ? kIsEqual : kIsLess;
  return memory.giveResult((order & relation) != 0 ? -1 : 0);
}

int32_t tp_zx80_and(int32_t left, int32_t right) {
  return memory.giveResult(left & right);
}

int32_t tp_zx80_or(int32_t left, int32_t right) {
  return memory.giveResult(left | right);
}

int32_t tp_zx80_not(int32_t value) {
  return memory.giveResult(~value);
}

int32_t tp_zx80_rnd(int32_t range) {
  if (run.interrupted()) return 0;
  memory.setWord(kSeed, tp_zx80_next_seed(memory.word(kSeed)));
  return memory.giveResult(tp_zx80_draw(memory.word(kSeed), range));
}

void tp_zx80_randomise(int32_t seed) {
  if (!run.interrupted()) memory.setWord(kSeed, seed != 0 ? seed : memory.word(kFrames));
}

void tp_zx80_note(int32_t value) {
  memory.giveResult(value);
}

int32_t tp_zx80_literal(int32_t offset) {
  return memory.giveResult(kRamStart + offset);
}

// The closing quote is compared like any character, and comes after the space.
int32_t tp_zx80_compare_strings(int32_t left, int32_t right, int32_t relation) {
  int index = 0;
  while (index < 0xFFFF && memory[left + index] == memory[right + index] && memory[left + index] != kQuote)
    ++index;
  run.cycles += typein::timing::kZx80ComparedCharacter * index;
  return tp_zx80_compare(memory[left + index], memory[right + index], relation);
}

int32_t tp_zx80_chr(int32_t code, int32_t depth) {
  if (run.interrupted()) return 0;
  const auto room = memory.reserve(2, depth + kDepthOfRoomTest);
  if (!room) return memory.giveResult(Memory::kEmptyString);
  memory.setByte(*room, code);
  memory.setByte(*room + 1, kQuote);
  return memory.giveResult(*room);
}

int32_t tp_zx80_str(int32_t value, int32_t depth) {
  if (run.interrupted()) return 0;
  const auto room = memory.reserve(kStrRoom, depth + kDepthOfRoomTest);
  if (!room) return memory.giveResult(Memory::kEmptyString);
  Printer printer{.position = *room, .columnsLeft = kColumns, .isOutput = false};
  printer.number(value, memory.stackPointer);
  memory.setByte(printer.position, kQuote);
  return memory.giveResult(*room);
}

int32_t tp_zx80_tl(int32_t string) {
  return memory.giveResult(memory[string] == kQuote ? string : string + 1);
}

int32_t tp_zx80_code(int32_t string) {
  return memory.giveResult(memory[string]);
}

int32_t tp_zx80_peek(int32_t address) {
  memory.giveResult(address);
  return memory.giveResult(memory[address]);
}
