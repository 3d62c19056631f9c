// The services that enter BASIC's statements and functions, or its prompt, part of the way through.
#include "runtime/basic/microsoft/interpreter/statements.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/interpreter/typing.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft::services {
namespace {

using basic::run;
using charset::Token;

constexpr std::uint8_t kFirstWritten = 4;  // CRUNCH counts a line's link and number too.

// The interpreter keeps no return address on the stack, where FOR, NEXT and RETURN would find it in their way.
void runStatement(void (*perform)(std::uint8_t), std::uint8_t first) {
  const Address caller = processor.popWord();
  perform(first);
  if (run.interrupted()) return;
  processor.pushWord(caller);
  currentCharacter();
}

void giveUnlessFailed(Address string) {
  if (!run.interrupted()) giveString(string);
}

}  // namespace

void performStatement() {
  runStatement(interpreter::statement, processor.a);
}

void enterStatement(Token keyword) {
  moveText(textPointer() - 1);
  runStatement(interpreter::builtInStatement, interpreter::byteOf(keyword));
}

void goOnWithStatement() {
  interpreter::fetchStatement();
  interpreter::goOnAtText();
}

void goToAndGoOn() {
  currentCharacter();
  goToWrittenLine();
  if (!run.interrupted()) nextStatement();
}

void listFoundLines() {
  const Address line = wordAt(layout.foundEntry);
  const int last = wordAt(layout.lineArgument);
  tp_list(tp_memory[line + 1] == 0 ? UINT16_MAX : wordAt(line + kLinkSize), last);
  if (!run.interrupted()) nextStatement();
}

// LET

void assignAfterName() {
  interpreter::expect(Token::Equal);
  assignExpression();
}

void assignExpression() {
  const bool isString = holdsString();
  const bool isInteger = topBitAt(layout.integerFlag);
  const Address place = wordAt(layout.targetPlace);
  evaluate();
  setCarry(isString);
  requireType();
  if (run.interrupted()) return;
  if (isString) return assignString(place, heldString());
  (isInteger ? assignInteger : assignFloat)(place, accumulator());
}

void assignHeldNumber() {
  if (processor.flag(cpu::Mos6502::kNegative))
    assignHeldInteger();
  else
    storeInTarget();
}

void assignHeldInteger() {
  assignInteger(wordAt(layout.targetPlace), accumulator());
}

void pullAndAssignString() {
  processor.pop();
  assignHeldString();
}

void printStringAndRest() {
  printString();
  printList();
}

// Functions, of FAC

void giveLength() {
  measureString();
  if (!run.interrupted()) giveByte();
}

void giveFirstCode() {
  requireString();
  giveNumber(tp_asc(heldString()));
}

void giveValue() {
  requireString();
  giveNumber(tp_val(heldString()));
}

void giveColumn() {
  giveNumber(tp_pos());
}

// A function that gives a string drops its return address, which leads to a test for a number.
void giveDigits() {
  processor.popWord();
  requireNumber();
  giveUnlessFailed(tp_str(accumulator()));
}

void giveCharacter() {
  processor.popWord();
  requireNumber();
  giveUnlessFailed(tp_chr(tp_to_byte(accumulator())));
}

void givePart(Token function) {
  const bool hasLength = function == Token::Mid && interpreter::accept(Token::Comma);
  const int length = hasLength ? interpreter::byte(0) : kLongestString;
  interpreter::expect(Token::RightBracket);
  processor.popWord();
  const int count = processor.pop();
  const Address string = processor.popWord();
  if (function == Token::Mid) return giveUnlessFailed(tp_mid(string, count, length));
  giveUnlessFailed((function == Token::Left ? tp_left : tp_right)(string, count));
}

void joinNextOperand() {
  const Address left = heldString();
  evaluateNextOperand();
  requireString();
  giveUnlessFailed(tp_concatenate(left, heldString()));
}

// The prompt

void crunch() {
  if (layout.tokeniseVector.isHooked()) return continueAt(layout.tokeniseVector.target());
  tokenise();
}

void tokeniseAfterX() {
  if (processor.y != kFirstWritten) return run.refuse("the tokeniser can only write from the start of its buffer");
  moveText(kInputBuffer + static_cast<std::uint8_t>(processor.x + 1));
  tokenise();
}

void obeyLineAtXY() {
  moveText(addressInXY());
  obeyNextCharacters();
}

void obeyNextCharacters() {
  interpreter::obeyCommand(interpreter::nextByte());
}

void runTypedText() {
  if (layout.tokeniseVector.isHooked())
    callMachineCode(layout.tokeniseVector.target());
  else
    tokenise();
  if (!run.interrupted()) goOnWithStatement();
}

// Any digit tells the prompt that the line has a number.
void storeTypedLine() {
  interpreter::obeyCommand('0');
}

void storeTokenisedLine() {
  exposeVariables();
  interpreter::storeLine(wordAt(layout.lineArgument), processor.y);
  interpreter::finishEdit();
}

// Messages of a program's own

void reportTextAtA() {
  tp_memory[layout.index + 1] = processor.a;
  reportTextAtIndex();
}

void reportTextAtIndex() {
  machine->restoreChannels();
  machine->printNewline();
  machine->printMessage("?");
  for (Address text = wordAt(layout.index), end = text + kLongestString; text != end && !run.interrupted(); ++text) {
    machine->print(peek(text) & ~kLastLetter);
    if (peek(text) & kLastLetter) break;
  }
  finishErrorMessage();
}

void finishErrorMessage() {
  machine->printMessage(layout.errorSuffix);
  printLineAndHalt();
  if (!run.hasEnded()) resetStack();
}

void printTextAndHalt() {
  printTextAt();
  printLineAndHalt();
}

void printLineAndHalt() {
  printInLine();
  endRun();
}

}  // namespace typein::microsoft::services
