// DOS sits in the monitor's input and output hooks, and watches what goes by.
#pragma once

#include "runtime/machine/apple2/addresses.h"

namespace typein::apple2::dos {

constexpr Address kInputIntercept = 0x9E81;
constexpr Address kOutputIntercept = 0x9EBD;

void connect();  // Takes the hooks, and remembers what was in them.
void disconnect();
void interceptOutput(std::uint8_t character);
std::uint8_t interceptInput(std::uint8_t covered);

void performGivenCommand();  // The line at 512, which machine code has put there.

void beginRead();
void beginWrite();
void endReadAndWrite();

// Programs pass for typed commands, and the other way round, by POKEing the line number and the prompt.
bool programIsRunning();

}  // namespace typein::apple2::dos
