// A printer card in slot 1. The paper is a text file among the program's saves.
#pragma once

#include "runtime/machine/apple2/addresses.h"

#include <string>

namespace typein::apple2 {

class Printer {
public:
  static constexpr Address kOutputEntry = 0xC102;

  void start(std::uint8_t character);  // The first character after PR#1.
  void output(std::uint8_t character);
  void flush();  // Otherwise the paper gets a line at a time.

private:
  enum class State : std::uint8_t { Text, CardCommand, Escape };

  void obeyCardCommand(char character);
  void write(char character);

  std::string line;
  State state = State::Text;
  bool echoes = true;
  std::uint8_t column = 0;  // The monitor's, after the last character.
};

inline Printer printer;

}  // namespace typein::apple2
