// The interpreter's part that only Commodore BASIC has, and the prompt.
#include "runtime/basic/microsoft/interpreter/statements.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/rom.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/files.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/machine.h"
#include "runtime/machine/c64/services/services.h"
#include "typein/c64.h"

#include <algorithm>

namespace typein::c64 {
namespace {

using namespace microsoft::interpreter;
using basic::run;
using microsoft::kLastLetter;

constexpr int kLeftOut = -1;
constexpr int kInFileStatement = kInStatement + kCall;

// Line numbers and READY pass through a temporary string. One at 35 has its length overwritten: POKE 22,35 hides them.
bool losesText() {
  constexpr std::uint8_t kOverwrittenTemporary = 35;
  return tp_memory[microsoft::layout.nextTemporary] == kOverwrittenTemporary;
}

int optionalByte() {
  return accept(Token::Comma) ? byte(kInFileStatement) : kLeftOut;
}

void openStatement() {
  const int file = byte(kInFileStatement);
  const int device = optionalByte();
  const int secondary = optionalByte();
  const bool hasName = accept(Token::Comma);
  if (!hasName) requireEnd();
  tp_c64_open(file, device, secondary, hasName ? string(kInFileStatement) : 0);
}

// CLOSE reads the same list as OPEN, and uses only the first.
void closeStatement() {
  const int file = byte(kInFileStatement);
  while (accept(Token::Comma))
    expression(kInFileStatement);
  if (requireEnd()) tp_c64_close(file);
}

void transferStatement(void (*transfer)(int32_t, int32_t, int32_t)) {
  const Address name = atEnd() ? 0 : string(kInFileStatement);
  const int device = optionalByte();
  if (current() != Token::Comma) requireEnd();
  transfer(name, device, optionalByte());
}

void cmdStatement() {
  const int file = byte(kInFileStatement);
  if (!accept(Token::Comma)) requireEnd();
  tp_c64_select_output(file);
  printList();
}

void readFile(void (*begin)()) {
  const int file = byte(kInStatement);
  expect(Token::Comma);
  tp_c64_select_input(file);
  begin();
  readVariables();
  tp_c64_restore_channels();
}

bool getStatement() {
  if (currentByte() != '#') return false;
  next();
  readFile(tp_begin_get);
  return true;
}

void sysStatement() {
  const int where = address(kInStatement);
  tp_sys(where, textOffset());
}

}  // namespace

bool Machine::interpretStatement(Token keyword) {
  switch (keyword) {
  case Token::Get:
    return getStatement();
  case Token::Go:
    expect(Token::To);
    gotoStatement();
    return true;
  case Token::Sys:
    sysStatement();
    return true;
  case Token::Open:
    openStatement();
    return true;
  case Token::Close:
    closeStatement();
    return true;
  case Token::Load:
  case Token::Save:
  case Token::Verify:
    transferStatement(keyword == Token::Load ? tp_c64_load : keyword == Token::Save ? tp_c64_save : tp_c64_verify);
    return true;
  case Token::Cmd:
  case Token::PrintFile:
    cmdStatement();
    if (keyword == Token::PrintFile) tp_c64_restore_channels();
    return true;
  case Token::InputFile:
    readFile([] { tp_begin_input(0); });
    return true;
  default:
    return false;
  }
}

Value Machine::systemVariable(int name) {
  if (name == microsoft::kClockStringName) return Value::text(tp_c64_time_string());
  return {name == microsoft::kClockName ? tp_c64_time() : tp_c64_status()};
}

// BASIC reads its own words from whatever is banked in, so a patched copy of the ROM changes them.
std::uint8_t Machine::keywordByte(int index) {
  return microsoft::peek(kKeywords + index);
}

void Machine::printErrorText(int code) {
  const Address pointer = kErrorPointers + static_cast<std::uint8_t>(2 * code);
  Address text = microsoft::peek(pointer) | microsoft::peek(pointer + 1) << 8;
  for (std::uint8_t letter = microsoft::peek(text); letter != 0 && !run.interrupted();
       letter = microsoft::peek(++text)) {
    print(letter & ~kLastLetter);
    if (letter & kLastLetter) return;
  }
}

void Machine::printMessage(std::string_view usual) {
  if (run.interrupted()) return;
  if (usual == "?") return print(microsoft::peek(kQuestionMark));
  for (Address text = addressOfMessage(usual); microsoft::peek(text) != 0 && !run.interrupted(); ++text)
    print(microsoft::peek(text));
}

void Machine::printLineNumber(int number) {
  if (!losesText()) microsoft::Machine::printLineNumber(number);
}

void Machine::greet() {
  services::printPowerOnMessage();
}

bool Machine::hasCommandsWaiting() {
  const std::span keys(tp_memory + kKeyBuffer, ram::keyCount);
  return keysAreStuffed && std::ranges::count(keys, code::kReturn) > 0;
}

void Machine::printReady() {
  if (!losesText()) printMessage(kReady);
  ram::messages = kernal::kShowsProgress;
}

void Machine::readCommandLine() {
  readLine();
}

void Machine::leavePrompt() {
  ram::messages = 0;
}

}  // namespace typein::c64
