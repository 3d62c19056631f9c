#include "runtime/basic/microsoft/string_heap.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/run/run.h"
#include "runtime/timing/microsoft.h"

#include <algorithm>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr int kTemporaryCount = 3;

bool roundsUp[0x100];  // By the address of a temporary.

Address lastTemporary() {
  return layout.nextTemporary + 1;
}

// TI$ is HHMMSS, and the digits are not checked against the length of a day.
void setClock(Text digits) {
  constexpr std::size_t kClockDigits = 6;
  constexpr int kSixty = 60;
  if (digits.size() != kClockDigits || !std::ranges::all_of(digits, isDigit)) return fail(Error::IllegalQuantity);
  std::uint32_t jiffies = 0;
  for (std::size_t i = 0; i < kClockDigits; i += 2)
    jiffies = (jiffies + (digits[i] - '0') * 10 + (digits[i + 1] - '0')) * kSixty;
  machine->setClock(jiffies & 0xffffff);
}

}  // namespace

Address firstTemporary() {
  return layout.nextTemporary + 3;
}

void resetTemporaries() {
  tp_memory[layout.nextTemporary] = firstTemporary();
}

bool releaseTemporary(Address string) {
  if (string != wordAt(lastTemporary())) return false;
  tp_memory[layout.nextTemporary] = string;
  tp_memory[lastTemporary()] = string - kDescriptorSize;
  return true;
}

Text takeString(Address string) {
  const Text text = textOf(string);
  const Address lowest = wordAt(layout.strings);
  if (releaseTemporary(string) && text.data() == tp_memory + lowest)
    setWord(layout.strings, lowest + static_cast<int>(text.size()));
  return text;
}

Address allocateString(int length) {
  const auto fits = [length] { return wordAt(layout.strings) - length >= wordAt(layout.arraysEnd); };
  if (!fits()) collectGarbage();
  if (!fits()) fail(Error::OutOfMemory);
  if (run.interrupted()) return 0;
  const Address text = wordAt(layout.strings) - length;
  setWord(layout.strings, text);
  setWord(layout.newString, text + length);
  run.cycles += length * timing::kStringByte;
  return text;
}

Address pushTemporary(int length, Address text) {
  const Address string = tp_memory[layout.nextTemporary];
  if (string == firstTemporary() + kTemporaryCount * kDescriptorSize) fail(Error::FormulaTooComplex);
  if (run.interrupted()) return 0;
  tp_memory[layout.accumulator] = length;
  roundsUp[string] = layout.isApple() && length != 0 && topBitAt(layout.roundingByte);
  tp_memory[string] = length;
  setWord(string + 1, text);
  tp_memory[lastTemporary()] = string;
  tp_memory[layout.nextTemporary] = string + kDescriptorSize;
  return string;
}

Address setAside(Address string) {
  return string < std::size(roundsUp) && roundsUp[string] ? string + 0x100 : string;
}

Address makeString(Text text) {
  const int length = static_cast<int>(text.size());
  const Address copy = allocateString(length);
  if (run.interrupted()) return 0;
  std::ranges::copy(text, tp_memory + copy);
  return pushTemporary(length, copy);
}

Scanned scanString(Address text, std::uint8_t delimiter, std::uint8_t otherDelimiter) {
  const std::uint8_t* begin = tp_memory + text;
  const std::uint8_t* end = std::find_if(begin, begin + kLongestString, [=](std::uint8_t byte) {
    return byte == 0 || byte == delimiter || byte == otherDelimiter;
  });
  const bool isFleeting = text >> 8 == 0 || isInInputBuffer(text);
  const Address string = isFleeting ? makeString({begin, end}) : pushTemporary(static_cast<int>(end - begin), text);
  return {string, static_cast<Address>(end - tp_memory + (*end == '"'))};
}

void assignString(Address place, Address string) {
  setWord(layout.targetPlace, place);
  if (place == layout.missingVariable) return setClock(takeString(string));

  const int length = static_cast<int>(textOf(string).size());
  Address text = textOf(string).data() - tp_memory;
  if (text >= wordAt(layout.strings) && string >= wordAt(layout.variables)) {
    text = allocateString(length);
    if (run.interrupted()) return;
    tp_memory[layout.accumulator] = length;
    // Collecting garbage may have moved the source.
    copyString(text, textOf(string).data(), length);
  }
  releaseTemporary(string);
  tp_memory[place] = length;
  setWord(place + 1, text);
}

bool makeRoom(int end) {
  if (end >= wordAt(layout.strings) && end < kMemorySize) collectGarbage();
  if (end < wordAt(layout.strings)) return true;
  fail(Error::OutOfMemory);
  return false;
}

}  // namespace typein::microsoft
