#include "runtime/basic/microsoft/interpreter/reader.h"

#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <array>

namespace typein::microsoft::interpreter {
namespace {

using basic::run;

constexpr int kPointerOffset = 7;  // The text pointer is the operand of the routine's own LDA.
constexpr int kAfterPointer = kPointerOffset + 2;

std::array<std::uint8_t, 24> plainCode;

// Wedges overwrite the compare with a colon, and come back at the compare with a blank, so those have their usual
// places.
void assemble() {
  enum Opcode : std::uint8_t {
    Inc = 0xe6,
    Bne = 0xd0,
    Lda = 0xad,
    Cmp = 0xc9,
    Bcs = 0xb0,
    Beq = 0xf0,
    Eor = 0x49,
    Rts = 0x60
  };
  const std::uint8_t low = layout.textPointer;
  const std::uint8_t high = low + 1;
  constexpr std::uint8_t kBackToStart = -17;
  // clang-format off
  plainCode = {Inc, low, Bne, 2, Inc, high,
               Lda, 0, 0,
               Cmp, ':', Bcs, 10,
               Cmp, ' ', Beq, kBackToStart,
               Eor, '0', Cmp, 10, Eor, '0',  // The carry is clear only for a digit.
               Rts};
  // clang-format on
}

bool isWedged() {
  const std::uint8_t* code = tp_memory + layout.nextCharacter;
  return !std::equal(code, code + kPointerOffset, plainCode.begin()) ||
         !std::equal(plainCode.begin() + kAfterPointer, plainCode.end(), code + kAfterPointer);
}

bool endOr(int error) {
  if (!atEnd()) tp_fail(error);
  return !run.interrupted();
}

}  // namespace

charset::Tokens tokens;
Extensions extensions;

std::uint8_t byteOf(Token token) {
  return std::ranges::find(tokens, token) - tokens.begin();
}

Extensions findExtensions() {
  return {isWedged(), layout.statementVector.isHooked(), layout.operandVector.isHooked(), machine->patches()};
}

void installReader() {
  tokens = layout.isApple() ? charset::applesoftTokens() : charset::c64Tokens();
  assemble();
  std::ranges::copy(plainCode, tp_memory + layout.nextCharacter);
}

std::uint8_t readThroughWedge(Address entry) {
  callMachineCode(entry);
  return run.interrupted() ? 0 : processor.a;
}

bool accept(Token token) {
  if (run.interrupted() || current() != token) return false;
  next();
  return true;
}

void expect(Token token) {
  if (!accept(token)) rejectSyntax();
}

bool requireEnd() {
  return endOr(TP_SYNTAX);
}

bool isAlone() {
  return endOr(TP_STRAY_TEXT);
}

void rejectSyntax() {
  tp_fail(TP_SYNTAX);
}

void rejectType() {
  tp_fail(TP_TYPE_MISMATCH);
}

int lineNumber() {
  int line = 0;
  for (std::uint8_t digit = currentByte(); isDigit(digit) && !run.interrupted(); digit = nextByte()) {
    line = line * 10 + (digit - '0');
    if (line > kLargestLine) rejectSyntax();
  }
  setWord(layout.lineArgument, line);
  return line;
}

void skipStatement() {
  moveText(endOfStatement(textPointer()));
}

void skipLine() {
  moveText(endOfLine(textPointer()));
}

}  // namespace typein::microsoft::interpreter
