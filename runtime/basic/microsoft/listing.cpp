// LIST, from the text in memory.
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/run/run.h"
#include "runtime/charset/keywords.h"
#include "typein/microsoft.h"

namespace typein::microsoft {
namespace {

using basic::run;

constexpr std::uint8_t kFirstToken = 0x80;

void printByte(std::uint8_t byte) {
  if (!run.interrupted()) machine->print(byte);
}

void listCommodoreText(std::span<const std::uint8_t> text) {
  constexpr std::uint8_t kPi = 0xff;
  constexpr std::uint8_t kAfterLastToken = 0xcc;  // Shifted L, which in a REM is a well-known guard against LIST.
  constexpr std::uint8_t kSecondRound = 0x4c;     // Past its end, the ROM's search of the keywords starts again.
  printByte(' ');
  bool inQuotes = false;
  for (const std::uint8_t byte : text) {
    if (byte < kFirstToken || byte == kPi || inQuotes)
      printByte(byte);
    else if (byte == kAfterLastToken)
      fail(Error::Syntax);
    else
      printText(charset::c64Keyword(byte < kAfterLastToken ? byte : byte - kSecondRound));
    if (byte == '"') inQuotes = !inQuotes;
  }
}

void printWrapping(std::uint8_t byte) {
  constexpr Address kCursorColumn = 0x24;
  constexpr int kRightMargin = 33;
  constexpr int kIndent = 5;
  printByte(byte);
  if (run.interrupted() || tp_memory[kCursorColumn] < kRightMargin) return;
  machine->printNewline();
  tp_memory[kCursorColumn] = kIndent;
}

void listApplesoftText(std::span<const std::uint8_t> text) {
  printWrapping(' ');
  for (const std::uint8_t byte : text) {
    if (byte >= kFirstToken) {
      printByte(' ');
      printText(charset::applesoftKeyword(byte));
    }
    printWrapping(byte >= kFirstToken ? ' ' : byte);
  }
}

}  // namespace

extern "C" void tp_list(int32_t first, int32_t last) {
  if (run.interrupted()) return;
  for (Address line = findLine(first).address; tp_memory[line + 1] != 0 && !run.interrupted(); line = wordAt(line)) {
    machine->printNewline();
    const int number = wordAt(line + 2);
    if (number > last) break;
    printWhole(number);
    const std::uint8_t* text = tp_memory + line + kLineHeaderSize;
    (layout.isApple() ? listApplesoftText : listCommodoreText)({text, text + distanceToLineEnd(text)});
    if (run.timeIsDue()) run.keepTime();
  }
  if (run.interrupted()) return;
  if (layout.isApple())
    machine->printNewline();
  else
    run.end(host::Ending::Ok);
}

}  // namespace typein::microsoft
