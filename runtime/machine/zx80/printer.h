// Printing into the display file, which holds only what was printed.
#pragma once

#include "runtime/machine/zx80/layout.h"

#include <cstdint>

namespace typein::zx80 {

// The ROM prints from registers, and stores the position only when a whole item has fitted. Each function gives false
// when the rows or the memory have run out. `stack` is the Z80's stack pointer on entry to the ROM's routine.
struct Printer {
  Address position = 0;
  std::uint8_t columnsLeft = 0;  // One more than will fit, or 0 after a newline.
  std::uint8_t rowsLeft = 0;
  bool isOutput = true;  // The host is told, as it is not of a listing or of typing.

  static Printer load();
  static Printer clearScreen();
  void store() const;
  void finishItem(bool fitted) const;  // Stores the position, or raises report 5.

  bool cell(std::uint8_t code, Address stack);       // Or a newline.
  bool character(std::uint8_t code, Address stack);  // The same, but a word after it gets its leading space.
  bool token(std::uint8_t code, Address stack);
  bool number(Word value, Address stack);
  bool string(Address text, Address stack);
  bool comma(Address stack);
  void padRows();  // Ends every row that is left, so that a picture can be made, and sets DF_END.
};

}  // namespace typein::zx80
