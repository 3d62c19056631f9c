#include "runtime/basic/microsoft/machine.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <utility>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr std::uint8_t kJumpOpcode = 0x4c;

void initialiseBasic() {
  setWord(layout.programStart, layout.firstProgramByte);
  setWord(layout.memoryTop, layout.firstMemoryTop);
  setWord(layout.strings, layout.firstMemoryTop);
  initialiseWorkspace();
  stackPointer() = layout.emptyStack;
}

void traceLine(int line) {
  printText("#");
  printWhole(line);
  printText(" ");
}

}  // namespace

constinit Layout layout;
Machine* machine = nullptr;

void initialiseWorkspace() {
  std::ranges::copy(layout.firstSeed, tp_memory + layout.seed);
  tp_memory[layout.usrJump] = kJumpOpcode;
  setWord(layout.usrJump + 1, layout.illegalQuantity);
  interpreter::installReader();
  resetTemporaries();
}

Machine::Machine(const Layout& rom) {
  machine = this;
  layout = rom;
}

void Machine::start(std::optional<std::uint32_t> seed) {
  fastMath = run.manifest().settings.fastMath;
  initialiseBasic();
  if (seed) seedRandom(*seed);
  installServices();
  powerOn(seed);
  startFirstProgram();
}

void Machine::leaveCompiled(const abi::Statement& statement) {
  const auto index = static_cast<int>(&statement - run.program().statements.data());
  if (!std::exchange(followsTextPointer, false)) moveText(separatorBefore(index));
}

void Machine::beginStatement(const abi::Statement& statement) {
  if (statement.continues) {
    enterPart();
  } else {
    leaveCompiled(statement);
    if (textIsInDoubt) return interpreter::goOnAtText();
    passSeparator();
    if (run.interrupted()) return;
    if (&statement == &run.program().statements.back()) return endProgram();
    if (statement.startsLine) setWord(layout.currentLine, statement.line);
    enterStatement();
  }
  noteKeyword(interpreter::tokens[tp_memory[programBase + statement.begin]]);
  moveText(programBase + statement.end);
}

void Machine::passSeparator() {
  statementDepth = 0;
  if (layout.isApple()) tp_memory[applesoft::kStatementStack] = stackPointer();
  checkBreak();
  const bool remembers = layout.isApple() ? isInProgram() : !isInInputBuffer(textPointer());
  if (remembers && !run.interrupted()) setWord(layout.oldText, textPointer());
}

void Machine::enterStatement() {
  stackBeforeStatement = stackPointer();
  followsTextPointer = false;
  enterPart();
  if (layout.isApple() && topBitAt(applesoft::kTracing) && isTracing() && isInProgram())
    traceLine(wordAt(layout.currentLine));
}

void Machine::enterPart() {
  operationDepth = 0;
  newestZero = {};
  statementDepth = kReturnAddressSize;
}

// Compiled code can follow only from the end of one statement to the end of another.
void Machine::textWasMovedFrom(Address text) {
  if (run.isInterpreting()) return;
  if (!endsStatement(tp_memory[text]) || !endsStatement(tp_memory[skipBlanks(textPointer())]))
    return run.refuse("USR's code has read on in the middle of a compiled statement; run it with --interpret");
  moveText(skipBlanks(textPointer()));
  followsTextPointer = true;
  doubtText();
}

bool Machine::isTracing() const {
  return true;
}

interpreter::Value Machine::interpretOperand(charset::Token /*token*/, int /*depth*/) {
  tp_fail(TP_SYNTAX);
  return {};
}

void Machine::printMessage(std::string_view usual) {
  printText(usual);
}

void Machine::printLineNumber(int number) {
  printWhole(number);
}

std::vector<int> Machine::openGosubs() const {
  return gosubLines(stackBeforeStatement);
}

std::vector<std::uint8_t> Machine::dumpMemory() {
  exposeVariables();
  return {tp_memory, tp_memory + kMemorySize};
}

}  // namespace typein::microsoft
