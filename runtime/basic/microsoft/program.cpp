#include "runtime/basic/microsoft/program.h"

#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft.h"

#include <algorithm>

namespace typein::microsoft {
namespace {

using basic::run;

void startAt(std::optional<int> line) {
  const FoundLine found = findLine(line.value_or(0));
  if (line && !found.exact) return fail(Error::UndefinedStatement);
  continueAfter(found.address - 1);
}

}  // namespace

Address programBase = 0;

Address placeProgram(std::span<const std::uint8_t> image) {
  exposeVariables();
  const Address base = wordAt(layout.programStart);
  const int size = std::min(static_cast<int>(image.size()), kMemorySize - base);
  std::copy_n(image.begin(), size, tp_memory + base);
  linkProgram();
  return base + size;
}

Address linkProgram() {
  int line = wordAt(layout.programStart);
  while (line + kLineHeaderSize < kMemorySize && tp_memory[line + 1] != 0) {
    const int next = line + kLineHeaderSize + distanceToLineEnd(tp_memory + line + kLineHeaderSize) + 1;
    setWord(line, next);
    line = next;
  }
  return line + kLinkSize;
}

void setProgramEnd(Address end) {
  exposeVariables();
  setWord(layout.variables, end);
  if (layout.programEnd) setWord(layout.programEnd, end);
}

void startFirstProgram() {
  setProgramEnd(placeProgram(run.program().image));
  for (const abi::Poke& given : run.manifest().settings.pokes)
    for (std::size_t i = 0; i < given.bytes.size(); ++i)
      poke(given.address + i, given.bytes[i]);
  clearVariables();
  if (!run.startsAtPrompt()) return goToStart();
  tp_memory[layout.currentLine + 1] = kTypedCommand;
  machine->greet();
  interpreter::halt(basic::Halt::Idle);
}

void chainProgram(std::optional<int> line) {
  exposeVariables();
  tp_restore();
  resetStack();
  startAt(line);
}

void runProgram(std::optional<int> line) {
  machine->leavePrompt();
  clearAll();
  chainProgram(line);
}

void eraseProgram() {
  exposeVariables();
  const Address base = wordAt(layout.programStart);
  setWord(base, 0);
  // Applesoft adds the carry that CHRGET left.
  setProgramEnd(base + kLinkSize + (layout.isApple() ? 1 : 0));
  clearAll();
  moveText(base - 1);
}

void resetStack() {
  resetTemporaries();
  stackPointer() = layout.emptyStack;
  tp_memory[layout.oldText + 1] = 0;
}

void clearVariables() {
  exposeVariables();
  setWord(layout.strings, wordAt(layout.memoryTop));
  setWord(layout.arrays, wordAt(layout.variables));
  setWord(layout.arraysEnd, wordAt(layout.variables));
  setWord(layout.dataPointer, wordAt(layout.programStart) - 1);
  resetStack();
}

void clearAll() {
  machine->forgetFiles();
  clearVariables();
}

FoundLine findLine(int number) {
  return findLine(number, wordAt(layout.programStart));
}

FoundLine findLine(int number, Address from) {
  // Links that have been POKEd may go round in a circle.
  int passed = 0;
  for (; passed < kMemorySize && tp_memory[from + 1] != 0; ++passed, from = wordAt(from)) {
    const int found = wordAt(from + kLinkSize);
    if (found >= number) return {from, found == number, passed};
  }
  return {from, false, passed};
}

// Applesoft compares only the high bytes.
FoundLine findTarget(int number) {
  const int ignoredBits = layout.isApple() ? 8 : 0;
  if (number >> ignoredBits <= wordAt(layout.currentLine) >> ignoredBits) return findLine(number);
  return findLine(number, endOfLine(textPointer()) + 1);
}

void goToLine(int number) {
  if (run.interrupted()) return;
  const FoundLine line = findTarget(number);
  run.cycles += line.linesPassed * timing::kLinePassed;
  if (line.exact)
    continueAfter(line.address - 1);
  else
    fail(Error::UndefinedStatement);
}

void goToStart() {
  continueAfter(wordAt(layout.programStart) - 1);
}

void continueAfter(Address text) {
  if (run.interrupted()) return;
  statementDepth = 0;
  moveText(text);
  const bool mayBeCompiled = !textIsInDoubt && endsStatement(tp_memory[text]);
  const int next = mayBeCompiled ? statementAfter(text) : abi::kNone;
  if (next != abi::kNone && run.isCompiled(next))
    run.jump(next);
  else
    interpreter::goOnAtText();
}

bool enterLine(Address link) {
  if (tp_memory[link + 1] == 0) {
    endProgram();
    return false;
  }
  setWord(layout.currentLine, wordAt(link + kLinkSize));
  moveText(link + kLineHeaderSize - 1);
  return true;
}

void rememberPlace() {
  if (!isInProgram()) return;
  setWord(layout.oldText, textPointer());
  setWord(layout.oldLine, wordAt(layout.currentLine));
}

// The C64 reaches READY through its error vector, with a code that is no error.
void endProgram() {
  constexpr std::uint8_t kNoError = 0x80;
  if (!layout.errorVector.isHooked()) return interpreter::halt(basic::Halt::End);
  processor.x = kNoError;
  if (!run.interrupted()) jumpToMachineCode(layout.errorVector.target());
}

extern "C" {

void tp_clear() {
  if (!run.interrupted()) clearAll();
}

void tp_run() {
  if (run.interrupted()) return;
  // Applesoft means this for a typed RUN. It shows in the message if the line does not exist.
  if (layout.isApple()) --tp_memory[layout.currentLine + 1];
  machine->leavePrompt();
  clearAll();
}

void tp_new() {
  if (run.interrupted()) return;
  eraseProgram();
  continueAfter(textPointer());
}

// In a program, the statement to go on with is the CONT itself.
void tp_cont() {
  if (tp_memory[layout.oldText + 1] == 0) fail(Error::CannotContinue);
  if (run.interrupted()) return;
  setWord(layout.currentLine, wordAt(layout.oldLine));
  continueAfter(wordAt(layout.oldText));
}

void tp_end() {
  if (run.interrupted()) return;
  rememberPlace();
  endProgram();
}

void tp_mark(int32_t offset) {
  run.catchUp();
  if (!run.interrupted()) moveText(skipBlanks(programBase + offset));
}

}  // extern "C"
}  // namespace typein::microsoft
