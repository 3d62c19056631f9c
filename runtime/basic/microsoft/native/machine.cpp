// The runtime's side of fast routines: going in and out, and the functions that only they call.
#include "runtime/basic/microsoft/machine.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/native/variables.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft_routine.h"

#include <cmath>
#include <string>

int32_t tp_program;

namespace typein::microsoft {

using basic::run;

bool Machine::enterRoutines() {
  tp_stack = stackPointer();
  return letsRoutineGoOn() && native::hold();
}

// A string that was never freed takes up one of the three temporaries, which routines do not count.
bool Machine::letsRoutineGoOn() {
  if (!run.interrupted()) enterPart();
  const bool traces = layout.isApple() && topBitAt(applesoft::kTracing) && isTracing();
  return !textIsInDoubt && !traces && !mayBreak() && tp_stack == stackPointer() && tp_stack <= layout.emptyStack &&
         tp_memory[layout.nextTemporary] == firstTemporary();
}

// What follows THEN belongs to its IF, for RESUME and CONT.
void Machine::leaveRoutines(const abi::Statement& statement) {
  const std::vector<abi::Statement>& statements = run.program().statements;
  auto head = static_cast<int>(&statement - statements.data());
  while (statements[head].continues)
    --head;
  stackPointer() = stackBeforeStatement = tp_stack;
  setWord(layout.currentLine, statement.line);
  setWord(layout.oldText, separatorBefore(head));
  if (layout.isApple()) tp_memory[applesoft::kStatementStack] = tp_stack;
}

void Machine::enterFromRoutine(const abi::Statement& statement) {
  leaveRoutines(statement);
  noteKeyword(interpreter::tokens[tp_memory[programBase + statement.begin]]);
  moveText(programBase + statement.end);
}

void Machine::followReturn() {
  stackPointer() = tp_stack;
  returnToCaller();
}

extern "C" {

void tp_collect_early() {
  constexpr int kWorthwhile = 4096;      // Free bytes.
  constexpr int kRestAfterFailure = 64;  // Times as long as the collection took.
  static std::uint64_t hopelessUntil = 0;
  if (run.cycles < hopelessUntil) return;
  const std::uint64_t began = run.cycles;
  collectGarbage();
  if (wordAt(layout.strings) - wordAt(layout.arraysEnd) < kWorthwhile)
    hopelessUntil = run.cycles + kRestAfterFailure * (run.cycles - began);
}

int32_t tp_format_number(double value) {
  newestZero = {};
  char* digits = reinterpret_cast<char*>(tp_memory + TP_DIGITS);
  if (const int length = formatWhole(value, digits)) return length;
  const std::string text = formatScaled(value);
  return run.takeError() ? 0 : static_cast<int32_t>(text.copy(digits, text.size()));
}

double tp_parse_number(int32_t text, int32_t length) {
  const double value = parseNumber({tp_memory + text, static_cast<std::size_t>(length)}).value;
  return run.takeError() ? NAN : value;
}

int32_t tp_poke_slowly(int32_t statement, int32_t address, int32_t value) {
  if (std::uint8_t* nibbles = nibblePages[address >> 8]) {
    nibbles[address & 0xFF] = value & 0x0F;
    return 0;
  }
  tp_defer(statement);
  tp_poke(address, value);
  return tp_must_leave();
}

double tp_full_float_at(int32_t address) {
  return floatInMemory(address);
}

void tp_set_full_float(int32_t address, double value) {
  putFloat(address, value);
}

}  // extern "C"
}  // namespace typein::microsoft
