// LIST, from the text in memory.
#include "runtime/basic/microsoft/listing.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft {
namespace {

using basic::run;

constexpr Address kCommodoreQuoteFlag = 0x0f;

void printByte(std::uint8_t byte) {
  if (!run.interrupted()) machine->print(byte);
}

// The C64 counts its way through the list in one byte, so past the end it starts again. The token just after the last
// is shifted L, which in a REM is a well-known guard against LIST.
void printKeyword(std::uint8_t token) {
  const int mask = layout.isApple() ? 0x3ff : 0xff;
  int entry = 0;
  for (int left = token - kFirstToken; left > 0 && (!layout.isApple() || machine->keywordByte(entry) != 0); ++entry)
    left -= (machine->keywordByte(entry & mask) & kLastLetter) != 0;
  for (std::uint8_t letter = 0; letter < kLastLetter && !run.interrupted(); ++entry) {
    letter = machine->keywordByte(entry & mask);
    if (letter == 0 && !layout.isApple()) fail(Error::Syntax);
    if (letter == 0) return;
    printByte(letter & ~kLastLetter);
  }
}

// A hook gets the byte in A, and its place in the line in Y.
int listThroughVector(Address line, int index) {
  setWord(layout.foundEntry, line);
  processor.y = index;
  processor.a = tp_memory[line + index];
  processor.setZeroAndNegative(processor.a);
  callMachineCode(layout.listVector.target());
  return index <= UINT8_MAX ? processor.y : index;
}

void listCommodoreText(Address line) {
  tp_memory[kCommodoreQuoteFlag] = 0;
  printByte(' ');
  for (int index = kLineHeaderSize; tp_memory[line + index] != 0 && !run.interrupted(); ++index) {
    if (layout.listVector.isHooked())
      index = listThroughVector(line, index);
    else
      listToken(tp_memory[line + index]);
    if (run.timeIsDue()) run.keepTime();
  }
}

void listApplesoftText(Address line) {
  const auto printWrapping = [](std::uint8_t byte) {
    printByte(byte);
    if (!run.interrupted()) machine->foldListing();
  };
  printWrapping(' ');
  for (const std::uint8_t* byte = tp_memory + line + kLineHeaderSize; *byte != 0; ++byte) {
    if (*byte >= kFirstToken) {
      printByte(' ');
      printKeyword(*byte);
    }
    printWrapping(*byte >= kFirstToken ? ' ' : *byte);
  }
}

}  // namespace

void listCharacter(std::uint8_t byte) {
  printByte(byte);
  if (byte == '"') tp_memory[kCommodoreQuoteFlag] ^= 0xff;
}

void listToken(std::uint8_t byte) {
  if (byte < kFirstToken || interpreter::tokens[byte] == charset::Token::Pi || topBitAt(kCommodoreQuoteFlag))
    listCharacter(byte);
  else
    printKeyword(byte);
}

extern "C" void tp_list(int32_t first, int32_t last) {
  if (run.interrupted()) return;
  for (Address line = findLine(first).address; tp_memory[line + 1] != 0 && !run.interrupted(); line = wordAt(line)) {
    machine->checkBreak();
    if (!run.interrupted()) machine->printNewline();
    const int number = wordAt(line + kLinkSize);
    if (number > last) break;
    machine->printLineNumber(number);
    (layout.isApple() ? listApplesoftText : listCommodoreText)(line);
    if (run.timeIsDue()) run.keepTime();
  }
  if (run.interrupted()) return;
  if (layout.isApple())
    machine->printNewline();
  else
    endProgram();
}

}  // namespace typein::microsoft
