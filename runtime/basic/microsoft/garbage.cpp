// The ROM packs the strings in use at the top of memory, highest first, and looks through every descriptor again for
// each one. Sorting once leaves the same bytes, and the ROM's time is charged all the same.
#include "runtime/basic/microsoft/garbage.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace typein::microsoft {
namespace {

constexpr int kCyclesPerPass = 280;
constexpr int kCyclesPerVariable = 62;
constexpr int kCyclesPerArray = 75;
constexpr int kCyclesPerEmptyString = 50;
constexpr int kCyclesPerString = 76;
constexpr int kCyclesPerByte = 16;

class Census {
public:
  Census() {
    for (int string = firstTemporary(); string < tp_memory[layout.nextTemporary]; string += kDescriptorSize)
      addString(string);
    addVariables();
    addArrays();
  }

  // A string's text in the high half and its descriptor in the low, since of two equals the ROM takes the later first.
  std::vector<std::uint32_t> inHeap;
  std::uint64_t cyclesPerPass = kCyclesPerPass;

private:
  void addString(Address string) {
    const std::uint32_t text = wordAt(string + 1);
    const bool isEmpty = tp_memory[string] == 0;
    cyclesPerPass += isEmpty ? kCyclesPerEmptyString : kCyclesPerString;
    if (!isEmpty && text >= arraysEnd) inHeap.push_back(text << 16 | string);
  }

  void addVariables() {
    for (int entry = wordAt(layout.variables); entry < wordAt(layout.arrays); entry += kVariableSize) {
      if (isStringName(wordAt(entry)))
        addString(entry + kNameSize);
      else
        cyclesPerPass += kCyclesPerVariable;
    }
  }

  void addArrays() {
    for (int header = wordAt(layout.arrays); header < arraysEnd && endOfArray(header) != header;) {
      const int end = std::min<int>(endOfArray(header), arraysEnd);
      const int first = firstElement(header);
      for (int string = first; isStringName(wordAt(header)) && string < end; string += kDescriptorSize)
        addString(string);
      cyclesPerPass += kCyclesPerArray;
      header = end;
    }
  }

  Address arraysEnd = wordAt(layout.arraysEnd);
};

}  // namespace

void collectGarbage() {
  Census census;
  std::ranges::sort(census.inHeap, std::greater());
  Address top = wordAt(layout.memoryTop);
  basic::run.cycles += census.cyclesPerPass;
  for (const std::uint32_t entry : census.inHeap) {
    const Address text = entry >> 16;
    const Address string = entry;
    if (text >= top) continue;
    // Applesoft takes a descriptor in the zero page for none, so it stops at the first temporary.
    if (layout.isApple() && string <= UINT8_MAX) break;
    const int length = tp_memory[string];
    top -= length;
    copyString(top, tp_memory + text, length);
    setWord(string + 1, top);
    basic::run.cycles += (collectionIsQuick ? kCyclesPerString : census.cyclesPerPass) + length * kCyclesPerByte;
  }
  setWord(layout.strings, top);
}

}  // namespace typein::microsoft
