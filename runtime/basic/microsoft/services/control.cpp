// The services that move the text pointer from line to line, start and end the run, and raise errors.
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/interpreter/statements.h"
#include "runtime/basic/microsoft/interpreter/typing.h"
#include "runtime/basic/microsoft/listing.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft::services {
namespace {

using basic::run;

bool isAlone() {
  return processor.flag(cpu::Mos6502::kZero);
}

// The ROM empties the stack under its caller's return address.
void keepingReturnAddress(void (*work)()) {
  const Address caller = processor.popWord();
  work();
  processor.pushWord(caller);
  loadA(0);
}

void giveFound(const FoundLine& line) {
  setWord(layout.foundEntry, line.address);
  setCarry(line.exact);
}

void goToLineIfFound() {
  if (!carry()) return fail(Error::UndefinedStatement);
  goToFoundLine();
}

}  // namespace

void nextStatement() {
  continueAfter(textPointer());
}

void fetchStatement() {
  if (interpreter::extensions.wedge) return interpreter::fetchThroughWedge(layout.afterStatementFetch);
  interpreter::runFetched(interpreter::nextByte());
}

void runFetchedStatement() {
  interpreter::runFetched(processor.a);
}

void readCommand() {
  interpreter::readCommand();
}

void obeyCommand() {
  interpreter::obeyCommand(processor.a);
}

void tokenise() {
  processor.y = interpreter::tokenise();
  processor.a = 0xff;
}

void listToken() {
  if (processor.flag(cpu::Mos6502::kNegative))
    microsoft::listToken(processor.a);
  else
    microsoft::listCharacter(processor.a);
}

void listCharacter() {
  microsoft::listCharacter(processor.a);
}

void goToWrittenLine() {
  getLineNumber();
  goToGivenLine();
}

void goToGivenLine() {
  findGivenLine();
  goToLineIfFound();
}

void findGivenLine() {
  giveFound(findLine(wordAt(layout.lineArgument)));
}

void findLineFromAX() {
  giveFound(findLine(wordAt(layout.lineArgument), processor.a | processor.x << 8));
}

void goToLineFromAX() {
  findLineFromAX();
  goToLineIfFound();
}

void goToFoundLine() {
  moveText(wordAt(layout.foundEntry) - 1);
}

void rewindText() {
  moveText(wordAt(layout.programStart) - 1);
}

void restoreData() {
  tp_restore();
}

void setDataPointer() {
  setWord(layout.dataPointer, addressInAY());
}

void clearIfAlone() {
  if (isAlone()) clear();
}

void clear() {
  keepingReturnAddress(clearAll);
}

void clearKeepingFiles() {
  keepingReturnAddress(clearVariables);
}

void restoreAndEmptyStack() {
  restoreData();
  emptyStack();
}

void rewindAndClear() {
  rewindText();
  clear();
}

void emptyStack() {
  keepingReturnAddress(resetStack);
}

void runFromText() {
  if (isAlone()) return rewindAndClear();
  currentCharacter();
  getLineNumber();
  runProgram(wordAt(layout.lineArgument));
}

void runFromStart() {
  runProgram();
}

void eraseIfAlone() {
  if (isAlone()) erase();
}

void erase() {
  keepingReturnAddress(eraseProgram);
}

void relink() {
  doubtText();
  setWord(layout.index, linkProgram() - kLinkSize);
}

void relinkAndEnd() {
  interpreter::finishEdit();
}

void endRun() {
  interpreter::halt(basic::Halt::End);
}

void awaitCommand() {
  if (run.reachPrompt(basic::Halt::End, {}, {}, machine->hasCommandsWaiting())) interpreter::awaitCommand();
}

void resume() {
  tp_resume();
}

void dropFailedStatement() {
  stackPointer() = tp_memory[applesoft::kErrorStack];
  nextStatement();
}

void raiseGivenError() {
  statementDepth = 0;
  run.fail(processor.x);
}

void reportGivenError() {
  machine->reportError(processor.x);
}

void raiseErrorOrEnd() {
  if (processor.x & 0x80)
    endProgram();
  else
    raiseGivenError();
}

void reportErrorOrEnd() {
  if (processor.x & 0x80)
    endRun();
  else
    reportGivenError();
}

}  // namespace typein::microsoft::services
