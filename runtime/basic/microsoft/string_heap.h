// The string heap and the three temporaries. A string is the address of its descriptor: a length and a pointer.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <span>

namespace typein::microsoft {

using Text = std::span<const std::uint8_t>;

constexpr int kDescriptorSize = 3;
constexpr int kLongestString = 255;

inline Text textOf(Address string) {
  return {tp_memory + wordAt(string + 1), tp_memory[string]};
}

// FRETMP: frees the string if it is the newest temporary. Its text lasts until the next string is made.
Text takeString(Address string);

// A temporary with a copy of some text from outside the heap. These give 0 after an error.
Address makeString(Text text);
Address allocateString(int length);               // GETSPA: room in the heap.
Address pushTemporary(int length, Address text);  // PUTNEW

// LET: text in the program is shared, a temporary's is taken over, and another variable's is copied.
void assignString(Address place, Address string);

void resetTemporaries();
void collectGarbage();

}  // namespace typein::microsoft
