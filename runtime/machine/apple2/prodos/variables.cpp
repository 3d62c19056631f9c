#include "runtime/machine/apple2/prodos/variables.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/prodos/errors.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace typein::apple2::prodos {

using microsoft::layout;

namespace {

constexpr int kCyclesPerString = 200;

// The descriptors of those that are not empty, in the order of their variables.
std::vector<Address> allStrings() {
  using namespace microsoft;
  exposeVariables();
  std::vector<Address> strings;
  const int end = wordAt(layout.arraysEnd);
  for (int entry = wordAt(layout.variables); entry < wordAt(layout.arrays); entry += kVariableSize) {
    if (isStringName(wordAt(entry))) strings.push_back(entry + 2);
  }
  for (int header = wordAt(layout.arrays); header < end && wordAt(header + 2) != 0; header += wordAt(header + 2)) {
    const int first = header + kArrayHeaderSize + 2 * ram(header + kArrayHeaderSize - 1);
    const int last = isStringName(wordAt(header)) ? std::min(header + wordAt(header + 2), end) : first;
    for (int string = first; string < last; string += kDescriptorSize)
      strings.push_back(string);
  }
  std::erase_if(strings, [](Address string) { return ram(string) == 0; });
  run.cycles += kCyclesPerString * strings.size();
  return strings;
}

// Copies the strings that lie in these pages to just below `top`. Gives false if they do not fit.
bool gather(int firstPage, int endPage, int top) {
  std::vector<Address> strings = allStrings();
  std::erase_if(strings, [=](Address string) { return ram(string + 2) < firstPage || ram(string + 2) >= endPage; });
  std::vector<std::uint8_t> reversed;
  for (const Address string : strings) {
    const microsoft::Text text = microsoft::textOf(string);
    reversed.insert(reversed.end(), text.rbegin(), text.rend());
  }
  if (top - std::ssize(reversed) < wordAt(layout.arraysEnd)) return failWith(Error::NoBuffers);
  std::ranges::reverse_copy(reversed, &ram(top - reversed.size()));
  for (const Address string : strings) {
    top -= ram(string);
    setWord(string + 1, top);
  }
  setWord(layout.strings, top);
  return true;
}

// Strings in the program's text stay where they are.
void relocateStrings(int pages) {
  for (const Address string : allStrings()) {
    if (ram(string + 2) > ram(layout.variables + 1)) ram(string + 2) += pages;
  }
}

void moveBytes(int to, int from, int count) {
  if (count > 0 && to >= 0 && std::max(to, from) + count <= kDevices) std::memmove(&ram(to), &ram(from), count);
}

void moveStrings(int pages) {
  const Address bottom = wordAt(layout.strings);
  moveBytes(bottom + pages * 0x100, bottom, wordAt(layout.memoryTop) - bottom);
  relocateStrings(pages);
  ram(layout.memoryTop + 1) += pages;
}

}  // namespace

void collectGarbage() {
  const int top = wordAt(layout.memoryTop);
  gather(ram(layout.strings + 1), (top + 0xFF) >> 8, top);
}

bool lowerMemoryTop(int pages) {
  collectGarbage();
  if (ram(layout.strings + 1) - ram(layout.arraysEnd + 1) < pages) return failWith(Error::NoBuffers);
  moveStrings(-pages);
  ram(layout.strings + 1) -= pages;
  return true;
}

// The room below the strings is not taken back until garbage is next collected.
void raiseMemoryTop(int pages) {
  collectGarbage();
  moveStrings(pages);
}

bool packVariables(PackedVariables& packed) {
  collectGarbage();
  if (!gather(ram(layout.programStart + 1), ram(layout.strings + 1), wordAt(layout.strings))) return false;
  const Address variables = wordAt(layout.variables);
  packed.size = wordAt(layout.arraysEnd) - variables;
  packed.simpleSize = wordAt(layout.arrays) - variables;
  packed.start = wordAt(layout.strings) - packed.size;
  packed.topPage = ram(layout.memoryTop + 1);
  moveBytes(packed.start, variables, packed.size);
  return true;
}

void unpackVariables(const PackedVariables& packed) {
  const Address variables = wordAt(layout.variables);
  moveBytes(variables, packed.start, packed.size);
  setWord(layout.arrays, variables + packed.simpleSize);
  setWord(layout.arraysEnd, variables + packed.size);
  setWord(layout.strings, packed.start + packed.size);
  relocateStrings(ram(layout.memoryTop + 1) - packed.topPage);
}

}  // namespace typein::apple2::prodos
