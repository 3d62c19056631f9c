// READ, INPUT and GET, which the ROM serves with one routine. They differ in where the next items come from.
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <cstring>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr Address kBeforeBuffer = kInputBuffer - 1;
constexpr int kScanCyclesPerByte = 19;
constexpr int kScanCyclesPerStatement = 125;
constexpr int kStringCyclesPerByte = 22;

enum class Origin : std::uint8_t { Line = 0, Key = 0x40, Data = 0x98 };

Origin origin() {
  return static_cast<Origin>(tp_memory[layout.inputFlag]);
}

bool readsFile() {
  return layout.channel && tp_memory[layout.channel] != 0;
}

void begin(Origin kind, Address pointer) {
  tp_memory[layout.inputFlag] = static_cast<std::uint8_t>(kind);
  setWord(layout.inputPointer, pointer);
}

void promptAndReadLine() {
  if (!readsFile()) {
    machine->printMessage("?");
    if (!run.interrupted()) machine->printAfterNumber();
  }
  if (!run.interrupted()) machine->readLine();
}

void skipStatement() {
  continueAfter(endOfStatement(textPointer()));
}

// An empty answer leaves the variables as they are. In a file, empty lines are passed over.
void readCommodoreLine() {
  constexpr std::uint8_t kReadTimedOut = 0x02;
  for (promptAndReadLine(); !run.interrupted(); promptAndReadLine()) {
    if (readsFile() && (machine->fileStatus() & kReadTimedOut)) {
      machine->restoreChannels();
      return skipStatement();
    }
    if (tp_memory[kInputBuffer] != 0) return;
    if (!readsFile()) return skipStatement();
    if (run.timeIsDue()) run.keepTime();
  }
}

void readApplesoftLine(bool hadPrompt) {
  constexpr std::uint8_t kControlC = 3;
  if (!hadPrompt) machine->printMessage("?");
  requireProgram();
  if (!run.interrupted()) machine->readLine();
  if (tp_memory[kInputBuffer] == kControlC) breakProgram();
}

// Gives the address of the next DATA token.
Address searchForData(Address text) {
  do {
    const int distance = distanceToStatementEnd(tp_memory + text);
    run.cycles += kScanCyclesPerStatement + distance * kScanCyclesPerByte;
    const int end = text + distance;
    const bool endsLine = tp_memory[end] == 0;
    const int link = end + 1;  // Of the next line, if this one ends.
    if ((endsLine && tp_memory[link + 1] == 0) || link + kLineHeaderSize >= kMemorySize) {
      fail(Error::OutOfData);
      return 0;
    }
    if (endsLine) setWord(layout.dataLine, wordAt(link + kLinkSize));
    text = end + 1 + (endsLine ? kLineHeaderSize : 0);
    if (!layout.isApple()) text = skipBlanks(text);
  } while (tp_memory[text] != layout.dataToken);
  return text;
}

// After RESTORE the search passes the whole program, so the last long one is remembered while the text is unchanged.
Address findData(Address text) {
  constexpr int kLongSearch = 64;  // Bytes.
  static struct {
    std::uint32_t edition = 0;
    Address from = 0;
    Address found = 0;
    Address line = 0;
    std::uint64_t cycles = 0;
  } last;
  if (!textIsInDoubt && last.edition == textEdition() && last.from == text) {
    setWord(layout.dataLine, last.line);
    run.cycles += last.cycles;
    return last.found;
  }
  const std::uint64_t began = run.cycles;
  const Address found = searchForData(text);
  const auto end = std::min<std::ptrdiff_t>(programBase + std::ssize(run.program().image), wordAt(layout.variables));
  const bool isWatched = !textIsInDoubt && text + 1 >= programBase && found < end;
  const bool passesLine = found > text && std::memchr(tp_memory + text, 0, found - text);
  if (isWatched && passesLine && found - text >= kLongSearch)
    last = {textEdition(), text, found, wordAt(layout.dataLine), run.cycles - began};
  return found;
}

// Gives the address of the byte before the next item.
Address findItem() {
  const Address text = skipBlanks(wordAt(layout.inputPointer));
  if (!endsStatement(tp_memory[text])) return text;
  if (origin() == Origin::Data) return findData(text);
  if (origin() == Origin::Key) {
    tp_memory[kInputBuffer] = machine->readKey();
  } else {
    if (!readsFile()) machine->printMessage("?");
    promptAndReadLine();
  }
  return kBeforeBuffer;
}

void rejectItem() {
  constexpr int kNoLine = 0xff40;  // The ROM's mark for a typed command, over its flag for GET.
  if (origin() == Origin::Line) {
    if (readsFile() || errorsAreTrapped()) return fail(Error::BadInput);
    machine->printMessage(layout.redoMessage);
    return continueAfter(wordAt(layout.oldText));
  }
  setWord(layout.currentLine, origin() == Origin::Data ? wordAt(layout.dataLine) : kNoLine);
  fail(Error::Syntax);
}

void finishItem(Address text) {
  if (run.interrupted()) return;
  text = skipBlanks(text);
  if (endsStatement(tp_memory[text]) || tp_memory[text] == ',')
    setWord(layout.inputPointer, text);
  else
    rejectItem();
}

void readNumberInto(Address place, void (*assign)(Address, double)) {
  const Address start = run.interrupted() ? 0 : findItem();
  if (run.interrupted()) return;
  if (layout.isApple() && origin() == Origin::Line && tp_memory[kInputBuffer] == 0) return rejectItem();
  Address text = skipBlanks(start + 1);
  statementDepth += kReturnAddressSize;
  assign(place, readNumber(text));
  if (!run.interrupted()) statementDepth -= kReturnAddressSize;
  finishItem(text);
}

Scanned scanItem(Address before) {
  if (origin() == Origin::Key) return scanString(kInputBuffer, 0, 0);
  const Address text = skipBlanks(before + 1);
  return tp_memory[text] == '"' ? scanString(text + 1, '"', '"') : scanString(text, ':', ',');
}

}  // namespace

extern "C" {

void tp_begin_read() {
  if (!run.interrupted()) begin(Origin::Data, wordAt(layout.dataPointer));
}

void tp_begin_input(int32_t prompt) {
  if (prompt) tp_print_string(prompt);
  if (!layout.isApple()) requireProgram();
  if (run.interrupted()) return;
  tp_memory[kBeforeBuffer] = ',';
  if (layout.isApple())
    readApplesoftLine(prompt != 0);
  else
    readCommodoreLine();
  begin(Origin::Line, kBeforeBuffer);
}

void tp_begin_get() {
  requireProgram();
  if (run.interrupted()) return;
  statementDepth += kReturnAddressSize;
  tp_memory[kInputBuffer + 1] = 0;
  begin(Origin::Key, kInputBuffer + 1);
}

void tp_read_float(int32_t place) {
  readNumberInto(place, assignFloat);
}

void tp_read_integer(int32_t place) {
  readNumberInto(place, assignInteger);
}

void tp_read_string(int32_t place) {
  const Address start = run.interrupted() ? 0 : findItem();
  if (run.interrupted()) return;
  const Scanned item = scanItem(start);
  run.cycles += (item.end - start) * kStringCyclesPerByte;
  tp_store_string(place, item.string);
  finishItem(item.end);
}

void tp_end_read() {
  if (run.interrupted()) return;
  const Address text = wordAt(layout.inputPointer);
  if (origin() == Origin::Data)
    setWord(layout.dataPointer, text);
  else if (tp_memory[text] != 0 && !readsFile())
    machine->printMessage("?EXTRA IGNORED\r");
}

void tp_restore() {
  if (!run.interrupted()) setWord(layout.dataPointer, wordAt(layout.programStart) - 1);
}

}  // extern "C"
}  // namespace typein::microsoft
