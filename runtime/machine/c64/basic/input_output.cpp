// The machine's part of PRINT, INPUT and GET.
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/basic/kernal_calls.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/machine.h"

namespace typein::c64 {
namespace {

using basic::run;

constexpr int kZoneWidth = 10;
constexpr int kLongestLine = 88;
constexpr int kFirstFileWithLineFeeds = 128;
constexpr int kCallCycles = 70;

std::uint8_t currentFile() {
  return tp_memory[calls::kCurrentFile];
}

}  // namespace

void Machine::print(std::uint8_t character) {
  run.cycles += kCallCycles;
  calls::write(character);
}

void Machine::printNewline() {
  print(code::kReturn);
  if (currentFile() >= kFirstFileWithLineFeeds && !run.interrupted()) print(code::kLineFeed);
}

void Machine::printAfterNumber() {
  print(currentFile() == 0 ? code::kRight : ' ');
}

// The comma and TAB go by the screen's cursor, even when printing to a file.
void Machine::printComma() {
  printSpaces(kZoneWidth - cursorColumn() % kZoneWidth);
}

void Machine::printTab(int column) {
  printSpaces(column - cursorColumn());
}

void Machine::printSpaces(int count) {
  for (; count > 0 && !run.interrupted(); --count)
    printAfterNumber();
}

int Machine::cursorColumn() {
  return ram::column;
}

void Machine::readLine() {
  int length = 0;
  for (std::uint8_t next = calls::read(); next != code::kReturn && !run.interrupted(); next = calls::read()) {
    tp_memory[microsoft::kInputBuffer + length] = next;
    if (++length > kLongestLine) return microsoft::fail(microsoft::Error::StringTooLong);
  }
  if (run.interrupted()) return;
  tp_memory[microsoft::kInputBuffer + length] = 0;
  if (currentFile() != 0) return;
  editor::printingIsEcho = true;
  printNewline();
  editor::printingIsEcho = false;
}

std::uint8_t Machine::readKey() {
  return calls::get();
}

std::uint8_t Machine::fileStatus() {
  return kernal::readStatus();
}

void Machine::restoreChannels() {
  calls::restoreChannels();
}

void Machine::forgetFiles() {
  calls::forgetFiles();
}

}  // namespace typein::c64
