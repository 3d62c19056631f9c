// The services with which machine code reads the rest of its BASIC statement.
#include "runtime/basic/microsoft/interpreter/statements.h"
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft::services {
namespace {

using basic::run;

void expect(std::uint8_t character) {
  processor.y = 0;
  if (tp_memory[textPointer()] == character)
    nextCharacter();
  else
    fail(Error::Syntax);
}

void give(const interpreter::Value& value) {
  if (run.interrupted()) return;
  if (value.isString)
    giveString(value.string);
  else
    giveNumber(value.number);
}

void givePlace(int name, Address place) {
  tp_memory[layout.valueType] = isStringName(name) ? 0xff : 0;
  tp_memory[layout.integerFlag] = isIntegerName(name) ? 0x80 : 0;
  setWord(layout.variablePlace, place);
  const bool isElement = place >= wordAt(layout.arrays);
  setWord(layout.foundEntry, isElement ? findArray(name) : place - kNameSize);
  loadAY(place);
}

}  // namespace

void nextCharacter() {
  processor.a = interpreter::nextByte();
  classifyCharacter();
}

void currentCharacter() {
  processor.a = interpreter::currentByte();
  classifyCharacter();
}

void classifyCharacter() {
  const std::uint8_t character = processor.a;
  processor.setZeroAndNegative(character >= ':' ? character - ':' : character);
  setCarry(!isDigit(character));
}

void testLetter() {
  setCarry(processor.a >= 'A' && processor.a <= 'Z');
}

void expectClosing() {
  expect(')');
}

void expectOpening() {
  expect('(');
}

void expectComma() {
  expect(',');
}

void expectCharacter() {
  expect(processor.a);
}

// The ROM goes by the flags that CHRGET left, and reads nothing unless they say that there is a digit.
void getLineNumber() {
  processor.x = 0;
  setWord(layout.lineArgument, 0);
  if (carry()) return;
  Address text = textPointer();
  setWord(layout.lineArgument, readLineNumber(text));
  moveText(text);
  currentCharacter();
}

void skipStatement() {
  measureStatement();
  advanceText();
}

void skipLine() {
  measureLine();
  advanceText();
}

void advanceText() {
  moveText(textPointer() + processor.y);
}

void measureStatement() {
  processor.y = distanceToStatementEnd(tp_memory + textPointer());
  processor.a = tp_memory[textPointer() + processor.y];
  processor.setZeroAndNegative(0);
}

void measureLine() {
  processor.y = distanceToLineEnd(tp_memory + textPointer());
  loadA(0);
}

void evaluate() {
  give(interpreter::expression(0));
  setCarry(false);
  processor.y = 0xff;
  loadA(tp_memory[layout.accumulator]);
}

void evaluateNextOperand() {
  nextCharacter();
  evaluateOperand();
}

void evaluateOperand() {
  give(interpreter::operandFrom(processor.a, 0));
}

void evaluateOperandThroughVector() {
  if (layout.operandVector.isHooked()) return continueAt(layout.operandVector.target());
  evaluateNextOperand();
}

void evaluateCurrentOperand() {
  currentCharacter();
  evaluateOperand();
}

void evaluateAndClose() {
  evaluate();
  expectClosing();
}

// With the carry clear, the text begins at the pointer and not after it.
void evaluateLiteral() {
  moveText(textPointer() - !carry());
  give(interpreter::literal());
}

void evaluateNumber() {
  evaluate();
  requireNumber();
}

void evaluateBracketed() {
  expectOpening();
  evaluateAndClose();
}

void requireNumber() {
  if (holdsString()) fail(Error::TypeMismatch);
}

void requireString() {
  if (!holdsString()) fail(Error::TypeMismatch);
}

void requireType() {
  if (holdsString() != carry()) fail(Error::TypeMismatch);
}

void skipAndGetByte() {
  nextCharacter();
  getByte();
}

void getByte() {
  evaluateNumber();
  accumulatorToByte();
}

void getCommaAndByte() {
  expectComma();
  getByte();
}

void getAddressAndByte() {
  evaluateNumber();
  accumulatorToAddress();
  getCommaAndByte();
}

void skipAndGetSubscript() {
  nextCharacter();
  getSubscript();
}

void getSubscript() {
  evaluate();
  accumulatorToSubscript();
}

void getVariable() {
  const interpreter::Place variable = interpreter::target(0);
  setCarry(false);
  if (!run.interrupted()) givePlace(variable.name, variable.address);
}

void findNamedArray() {
  const int name = interpreter::name();
  if (run.interrupted()) return;
  const Address header = findArray(name);
  if (header == 0) return fail(Error::OutOfData);
  givePlace(name, firstElement(header));
}

void findNamedVariable() {
  const int name = wordAt(layout.variableName);
  const Address place = variablePlace(name);
  setWord(layout.foundEntry, place - kNameSize);
  loadAY(place);
}

void assign() {
  interpreter::assignment();
}

void printList() {
  interpreter::printList();
}

}  // namespace typein::microsoft::services
