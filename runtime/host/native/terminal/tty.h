// Takes the terminal over, and gives it back however the process ends or is suspended. There is only one, and signal
// handlers need it, so it is not an object.
#pragma once

#include "runtime/host/portable/pacer.h"

#include <string>
#include <string_view>

namespace typein::host::tty {

struct Size {
  int columns = 80;
  int rows = 24;
};

bool take();      // False if there is no terminal to read keys from.
void giveBack();  // Safe in a signal handler, and when it has not been taken.
void suspend();

Size size();
bool takeDamage();  // Whether the screen was resized or lost since the last call.
void write(std::string_view text);

// Appends what has been typed, waiting at most `timeout` for some. Gives false when the terminal has gone.
bool read(std::string& input, Microseconds timeout);

}  // namespace typein::host::tty
