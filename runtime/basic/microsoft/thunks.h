// Text that the ROM reads at run time was compiled as thunks: the bodies of functions, and machine code's arguments.
#pragma once

#include "runtime/abi/manifest.h"
#include "runtime/basic/microsoft/memory.h"

#include <optional>

namespace typein::microsoft {

// What a thunk gave: a number, a string, or a variable with its place.
struct Yield {
  double number = 0;
  Address string = 0;
  int name = 0;
  Address place = 0;
};

// Runs the thunk for the text at `text`, and moves `text` past it. Gives nothing if that leaves an event pending.
std::optional<Yield> readText(abi::Reader reader, Address& text);

}  // namespace typein::microsoft
