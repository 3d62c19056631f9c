// The services that print, read typed lines, and make and free strings.
#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"

#include <algorithm>
#include <cstring>

namespace typein::microsoft::services {
namespace {

using basic::run;

void printKeepingRegisters(std::uint8_t character) {
  const Address kept = addressInXY();
  machine->print(character);
  loadXY(kept);
  loadA(layout.isApple() ? character & 0x7f : character);
}

void giveScanned(std::uint8_t delimiter, std::uint8_t otherDelimiter) {
  tp_memory[layout.delimiters] = delimiter;
  tp_memory[layout.delimiters + 1] = otherDelimiter;
  const Scanned scanned = scanString(addressInAY(), delimiter, otherDelimiter);
  if (run.interrupted()) return;
  giveString(scanned.string);
  setWord(scratchWord(), scanned.end);
}

void giveText(Text text) {
  const Address address = text.data() - tp_memory;
  setWord(layout.index, address);
  loadXY(address);
  loadA(text.size());
}

void pointAtBuffer() {
  loadXY(kInputBuffer - 1);
}

}  // namespace

void printCharacter() {
  printKeepingRegisters(processor.a);
}

void printBlank() {
  if (layout.isApple())
    printSpace();
  else
    machine->printAfterNumber();
}

void printSpace() {
  printKeepingRegisters(' ');
}

void printQuestionMark() {
  printKeepingRegisters('?');
}

void printNewline() {
  const Address kept = addressInXY();
  machine->printNewline();
  loadXY(kept);
}

// The ROM makes a string of it, which leaves its marks in the zero page. The text may also be in ROM.
void printTextAt() {
  const Address text = addressInAY();
  if (!(pageKinds[text >> 8] & page::kReadsDevice) && text >> 8 > kInputBuffer >> 8) {
    makeLiteral();
    return printString();
  }
  for (int i = 0; i < kLongestString && !run.interrupted(); ++i) {
    const std::uint8_t character = peek(text + i);
    if (character == 0 || character == '"') break;
    machine->print(character);
  }
}

void printString() {
  freeHeldString();
  if (!run.interrupted()) printCounted();
}

void printCounted() {
  printText({reinterpret_cast<const char*>(tp_memory + wordAt(layout.index)), processor.a});
  processor.x = 0;
}

void printXCharacters() {
  processor.a = processor.x;
  printCounted();
}

void printWord() {
  printWhole(processor.x | processor.a << 8);
}

void printCurrentLine() {
  machine->printMessage(" IN ");
  printWhole(wordAt(layout.currentLine));
}

// The C64's writes the sign at 255 plus Y, and prints from 256. Arithmetic leaves Y at 0.
void printAccumulator() {
  printText(formatNumber(accumulator()).substr(layout.isApple() || processor.y == 1 ? 0 : 1));
}

void readLine() {
  machine->readLine();
  pointAtBuffer();
}

void terminateLine() {
  tp_memory[kInputBuffer + processor.x] = 0;
  for (int i = 0; i < processor.x; ++i)
    tp_memory[kInputBuffer + i] &= 0x7f;
  processor.a = 0;
  pointAtBuffer();
}

void readKey() {
  loadA(machine->readKey() & 0x7f);
}

void makeLiteral() {
  giveScanned('"', '"');
}

void makeDelimitedByX() {
  giveScanned(processor.x, processor.x);
}

void skipScannedText() {
  loadXY(wordAt(scratchWord()));
  moveText(addressInXY());
}

// STRNG1, which shares its place with ARISGN, points at a descriptor.
void copyDescribedText() {
  const Address string = wordAt(layout.signsDiffer);
  processor.a = tp_memory[string];
  loadXY(wordAt(string + 1));
  copyText();
}

void makeDelimited() {
  giveScanned(tp_memory[layout.delimiters], tp_memory[layout.delimiters + 1]);
}

void reserveForString() {
  reserveText();
  tp_memory[layout.accumulator] = processor.a;
  setWord(layout.accumulator + 1, addressInXY());
}

void reserveText() {
  const Address text = allocateString(processor.a);
  setWord(layout.newString, text);
  loadXY(text);
  loadA(processor.a);
}

void copyText() {
  setWord(layout.index, addressInXY());
  copyIndexedText();
}

void copyIndexedText() {
  const Address to = wordAt(layout.newString);
  for (int i = processor.a - 1; i >= 0; --i)
    poke(to + i, peek(wordAt(layout.index) + i));
  setWord(layout.newString, to + processor.a);
}

void pushString() {
  const Address string = pushTemporary(tp_memory[layout.accumulator], wordAt(layout.accumulator + 1));
  if (string) giveString(string);
}

void freeCheckedString() {
  requireString();
  freeHeldString();
}

void freeHeldString() {
  if (!run.interrupted()) giveText(takeString(heldString()));
}

void freeGivenString() {
  giveText(takeString(addressInAY()));
}

void freeDescriptor() {
  processor.setFlag(cpu::Mos6502::kZero, releaseTemporary(addressInAY()));
}

void measureString() {
  freeCheckedString();
  processor.x = 0;
  processor.y = processor.a;
  tp_memory[layout.valueType] = 0;
}

void assignHeldString() {
  assignString(wordAt(layout.targetPlace), heldString());
}

void adoptHeldString() {
  const Address string = layout.isApple() ? heldString() : addressInAY();
  releaseTemporary(string);
  std::memmove(tp_memory + wordAt(layout.targetPlace), tp_memory + string, kDescriptorSize);
}

void collect() {
  collectGarbage();
}

void parseIndexedText() {
  setAccumulator(parseNumber({tp_memory + wordAt(layout.index), processor.a}).value);
}

}  // namespace typein::microsoft::services
