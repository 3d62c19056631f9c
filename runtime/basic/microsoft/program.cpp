#include "runtime/basic/microsoft/program.h"

#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <cstring>
#include <string>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr int kLinkSize = 2;

CompiledText compiled;
std::vector<int> separators;  // For each statement.

void enterProgram(int index, Address base) {
  run.enterProgram(index);
  programBase = base;
  const abi::Program& program = run.program();
  compiled = CompiledText(program.image);
  separators.clear();
  int separator = -1;
  for (const abi::Statement& statement : program.statements) {
    separators.push_back(separator);
    separator = statement.end;
  }
}

// `bytes` has a zero after its first `size`.
bool isProgram(const CompiledText& text, const std::uint8_t* bytes, int size) {
  return text.size() <= size && !text.firstChange(bytes, 0, text.size());
}

// Programs may differ only in their DATA or strings. Any of those would do, but messages should name the right one.
std::optional<int> findProgram(const std::uint8_t* bytes, int size) {
  const std::vector<abi::Program>& programs = run.manifest().programs;
  std::optional<int> found;
  for (int i = 0; i < static_cast<int>(programs.size()); ++i) {
    const CompiledText text(programs[i].image);
    if (!isProgram(text, bytes, size)) continue;
    if (std::equal(bytes, bytes + text.size(), programs[i].image.begin())) return i;
    if (!found) found = i;
  }
  return found;
}

bool programIsInPlace() {
  return wordAt(layout.programStart) == programBase && textIsUnchanged(0, compiled.size());
}

bool enterProgramInMemory() {
  const Address base = wordAt(layout.programStart);
  const std::optional<int> index = findProgram(tp_memory + base, kMemorySize - base);
  if (index) enterProgram(*index, base);
  return index.has_value();
}

void resetStack() {
  resetTemporaries();
  stackPointer() = layout.emptyStack;
  tp_memory[layout.oldText + 1] = 0;
}

void startAt(std::optional<int> line) {
  if (line)
    goToLine(*line);
  else
    continueAfter(programBase - 1);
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

std::optional<int> findCompiled(std::span<const std::uint8_t> image) {
  std::vector<std::uint8_t> bytes(image.begin(), image.end());
  bytes.insert(bytes.end(), kLinkSize + 1, 0);
  return findProgram(bytes.data(), static_cast<int>(bytes.size()) - 1);
}

void startFirstProgram() {
  setProgramEnd(placeProgram(run.program().image));
  enterProgram(run.programIndex(), wordAt(layout.programStart));
  for (const abi::Poke& bytes : run.manifest().settings.pokes)
    for (std::size_t i = 0; i < bytes.bytes.size(); ++i)
      poke(bytes.address + i, bytes.bytes[i]);
  clearVariables();
  run.jump(0);
}

void adoptProgram() {
  if (run.interrupted() || enterProgramInMemory()) return;
  // A program that has POKEd itself may still run, for as long as it avoids the statements that it changed.
  const Address base = wordAt(layout.programStart);
  if (base == programBase && textIsUnchanged(0, run.program().statements.front().end)) return;
  run.refuse("the BASIC program at " + std::to_string(base) + " was not among those compiled");
}

void chainProgram(std::optional<int> line) {
  exposeVariables();
  adoptProgram();
  tp_restore();
  resetStack();
  startAt(line);
}

void runProgram(std::optional<int> line) {
  clearAll();
  chainProgram(line);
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

bool textIsUnchanged(int begin, int end) {
  return !compiled.firstChange(tp_memory + programBase, begin, end);
}

bool requireUnchanged(int begin, int end) {
  end = std::min(end, compiled.size());
  const std::uint8_t* text = tp_memory + programBase;
  if (begin >= end || std::memcmp(text + begin, run.program().image.data() + begin, end - begin) == 0) return true;
  const std::optional<int> change = compiled.firstChange(text, begin, end);
  if (!change) return true;
  run.refuse("the program has changed its own text at address " + std::to_string(programBase + *change) +
             ", and compiled code can follow changes only inside REM, DATA and strings");
  return false;
}

int separatorBefore(int statement) {
  return separators[statement];
}

FoundLine findLine(int number) {
  return findLine(number, wordAt(layout.programStart));
}

FoundLine findLine(int number, Address from) {
  // Links that have been POKEd may go round in a circle.
  for (int steps = 0; steps < kMemorySize && tp_memory[from + 1] != 0; ++steps, from = wordAt(from)) {
    const int found = wordAt(from + kLinkSize);
    if (found >= number) return {from, found == number};
  }
  return {from, false};
}

void goToLine(int number) {
  if (run.interrupted()) return;
  const FoundLine line = findLine(number);
  if (line.exact)
    continueAfter(line.address - 1);
  else
    fail(Error::UndefinedStatement);
}

void continueAfter(Address text) {
  if (run.interrupted()) return;
  statementDepth = 0;
  const int offset = text - programBase;
  if (!endsStatement(tp_memory[text])) return fail(Error::Syntax);
  const int next = run.statementFrom(offset + 1);
  if (separators[next] == offset) return run.jump(next);
  if (tp_memory[text] == 0 && tp_memory[text + kLinkSize] == 0) return run.end(host::Ending::Ok);
  run.refuse("BASIC is to go on at address " + std::to_string(text) + ", where no compiled statement begins");
}

extern "C" {

void tp_clear() {
  if (!run.interrupted()) clearAll();
}

void tp_run() {
  if (run.interrupted()) return;
  // Applesoft means this for a typed RUN. It shows in the message if the line does not exist.
  if (layout.isApple()) --tp_memory[layout.currentLine + 1];
  if (programIsInPlace()) return clearAll();
  Address text = skipBlanks(programBase + run.statement().begin + 1);
  runProgram(endsStatement(tp_memory[text]) ? std::nullopt : std::optional(readLineNumber(text)));
}

void tp_new() {
  if (run.interrupted()) return;
  const Address base = wordAt(layout.programStart);
  setWord(base, 0);
  setProgramEnd(base + kLinkSize);
  clearAll();
  run.end(host::Ending::Ok);
}

// In a program, the statement to go on with is the CONT itself.
void tp_cont() {
  continueAfter(wordAt(layout.oldText));
}

// The C64 reaches READY through its error vector, with a code that is no error.
void tp_end() {
  constexpr std::uint8_t kNoError = 0x80;
  if (run.interrupted()) return;
  if (!layout.errorVector) return run.end(host::Ending::Ok);
  processor.x = kNoError;
  jumpToMachineCode(wordAt(layout.errorVector));
}

}  // extern "C"
}  // namespace typein::microsoft
