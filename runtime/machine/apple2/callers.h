// Applesoft's calls on its way to a hook, as the return addresses that they leave on the stack.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2::callers {

constexpr Address kNone = 0;
constexpr Address kPromptReader = 0xD443;  // Of INLIN. The others call OUTDO.
constexpr Address kNewlinePrinter = 0xDAFF;
constexpr Address kSpacePrinter = 0xDB37;
constexpr Address kStringPrinter = 0xDB4B;

// The one that is at work. Its calls are put on the stack only if machine code comes to run below them.
inline Address unpushed = kNone;

void pushCalls();

}  // namespace typein::apple2::callers
