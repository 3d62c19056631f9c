// The syntax of DOS's commands.
#pragma once

#include "runtime/machine/apple2/dos/errors.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace typein::apple2::dos {

struct Arguments {
  std::string name;
  std::string secondName;
  int number = 0;
  std::string options;         // The letters of those that were given. Their values go to DOS's variables.
  std::uint8_t monitored = 0;  // From the letters C, I and O.

  bool has(char option) const { return options.find(option) != std::string::npos; }
};

enum class Operand : std::uint8_t { None, Name, OptionalName, TwoNames, Slot, BufferCount };

struct Command {
  std::string_view word;
  Operand operand = Operand::None;
  std::string_view options;  // The letters that it allows.
  void (*perform)(const Arguments&) = nullptr;
  int stackInUse = 0;  // While it opens its file.
  bool onlyInPrograms = false;
};

// With neither a command nor an error, the line is not DOS's.
struct CommandLine {
  const Command* command = nullptr;
  Arguments arguments;
  Error error = Error::None;
};

void initialiseOptionRanges();  // They are in memory, where programs POKE them to BSAVE more than 32K.

// `text` is without its CTRL-D and RETURN, and has bit 7 flipped. The first command whose word fits is taken.
CommandLine parseCommandLine(std::string_view text, std::span<const Command> commands);

}  // namespace typein::apple2::dos
