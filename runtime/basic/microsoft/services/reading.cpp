// The services with which machine code reads the rest of its BASIC statement.
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/thunks.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft::services {
namespace {

using basic::run;

constexpr int kEvaluationCycles = 900;

Address textPointer() {
  return wordAt(layout.textPointer);
}

void moveText(Address text) {
  setWord(layout.textPointer, text);
}

void expect(std::uint8_t character) {
  processor.y = 0;
  if (tp_memory[textPointer()] == character)
    nextCharacter();
  else
    fail(Error::Syntax);
}

std::optional<Yield> read(abi::Reader reader) {
  Address text = textPointer();
  const std::optional<Yield> result = readText(reader, text);
  moveText(text);
  setCarry(false);
  run.cycles += kEvaluationCycles;
  return result;
}

void givePlace(int name, Address place) {
  tp_memory[layout.valueType] = isStringName(name) ? 0xff : 0;
  tp_memory[layout.integerFlag] = isIntegerName(name) ? 0x80 : 0;
  setWord(layout.variablePlace, place);
  const bool isElement = place >= wordAt(layout.arrays);
  setWord(layout.foundEntry, isElement ? findArray(name) : place - 2);
  loadAY(place);
}

}  // namespace

void nextCharacter() {
  moveText(textPointer() + 1);
  currentCharacter();
}

void currentCharacter() {
  moveText(skipBlanks(textPointer()));
  processor.a = tp_memory[textPointer()];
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
  const std::optional<Yield> value = read(abi::Reader::Expression);
  if (!value) return;
  if (value->string)
    giveString(value->string);
  else
    giveNumber(value->number);
  processor.y = 0xff;
  loadA(tp_memory[layout.accumulator]);
}

void evaluateNumber() {
  evaluate();
  requireNumber();
}

void evaluateBracketed() {
  expectOpening();
  evaluate();
  expectClosing();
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
  const std::optional<Yield> variable = read(abi::Reader::Variable);
  if (variable) givePlace(variable->name, variable->place);
}

void findNamedVariable() {
  const int name = wordAt(layout.variableName);
  const Address place = variablePlace(name);
  setWord(layout.foundEntry, place - 2);
  loadAY(place);
}

void assign() {
  const std::optional<Yield> variable = read(abi::Reader::Variable);
  if (!variable) return;
  expect(layout.equalsToken);
  evaluate();
  if (holdsString() != isStringName(variable->name)) return fail(Error::TypeMismatch);
  if (holdsString()) return tp_store_string(variable->place, heldString());
  (isIntegerName(variable->name) ? assignInteger : assignFloat)(variable->place, accumulator());
}

void printList() {
  read(abi::Reader::PrintList);
}

}  // namespace typein::microsoft::services
