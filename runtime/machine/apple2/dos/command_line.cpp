#include "runtime/machine/apple2/dos/command_line.h"

#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/state.h"

#include <algorithm>
#include <array>
#include <optional>

namespace typein::apple2::dos {

namespace {

struct Option {
  char letter = 0;
  Address variable = 0;
  int least = 0;
  int most = 0;
};

constexpr std::array<Option, 7> kOptions = {{
    {'V', kVolume, 0, 254},
    {'D', kDrive, 1, 2},
    {'S', kSlot, 1, 7},
    {'L', kLength, 1, 32767},
    {'R', kRecord, 0, 32767},
    {'B', kByte, 0, 32767},
    {'A', kAddress, 0, 65535},
}};

constexpr int kMostBuffers = 16;
constexpr int kSlots = 8;

Address rangeOf(const Option& option) {
  return kOptionRanges + 2 * (option.variable - kVolume);
}

// Blanks count only inside names.
void skipBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
}

bool takeWord(std::string_view& text, std::string_view word) {
  std::string_view rest = text;
  for (const char letter : word) {
    skipBlanks(rest);
    if (rest.empty() || (rest.front() & ~kHighBit) != letter) return false;
    rest.remove_prefix(1);
  }
  text = rest;
  return true;
}

// Up to the next comma, which is passed over.
std::string_view takeField(std::string_view& text) {
  skipBlanks(text);
  const std::string_view field = text.substr(0, text.find(','));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

// A name begins with a letter, or with a character that comes after the letters.
std::optional<std::string> takeName(std::string_view& text) {
  std::string name(takeField(text).substr(0, disk::Dos33::kNameLength));
  if (!name.empty() && static_cast<std::uint8_t>(name.front()) < '@') return std::nullopt;
  return name.erase(name.find_last_not_of(' ') + 1);
}

// No digits at all is 0.
std::optional<int> numberIn(std::string_view field) {
  const bool hexadecimal = takeWord(field, "$");
  const std::string_view digits = hexadecimal ? "0123456789ABCDEF" : "0123456789";
  int value = 0;
  for (const char character : field) {
    if (character == ' ') continue;
    const std::size_t digit = digits.find(character);
    if (digit == std::string_view::npos) return std::nullopt;
    value = static_cast<int>(value * digits.size() + digit);
    if (value > UINT16_MAX && !hexadecimal) return std::nullopt;
    value &= UINT16_MAX;
  }
  return value;
}

bool takeNames(std::string_view& text, Operand operand, Arguments& arguments) {
  const std::optional<std::string> name = takeName(text);
  if (!name) return false;
  arguments.name = *name;
  for (std::size_t i = 0; i < disk::Dos33::kNameLength; ++i)
    ram(kFileName + i) = i < name->size() ? (*name)[i] ^ kHighBit : kBlank;
  if (operand == Operand::TwoNames) {
    arguments.secondName = takeName(text).value_or("");
    if (arguments.secondName.empty()) return false;
  }
  return !name->empty() || operand == Operand::OptionalName;
}

// These give false for a line that is not DOS's after all.
bool takeOperand(std::string_view& text, Operand operand, CommandLine& line) {
  if (operand == Operand::None) return true;
  if (operand != Operand::Slot && operand != Operand::BufferCount) return takeNames(text, operand, line.arguments);
  const std::optional<int> number = numberIn(takeField(text));
  if (!number)
    line.error = Error::Syntax;
  else if (*number > kMostBuffers || (operand == Operand::BufferCount && *number == 0))
    line.error = Error::Range;
  else
    line.arguments.number = *number;
  return operand != Operand::Slot || line.arguments.number < kSlots;
}

Error takeOption(std::string_view& text, Arguments& arguments) {
  const char letter = text.front();
  text.remove_prefix(1);
  arguments.options += letter;
  if (const std::size_t kind = std::string_view("CIO").find(letter); kind != std::string_view::npos) {
    arguments.monitored |= kCommands >> kind;
    return Error::None;
  }
  const auto option = std::ranges::find(kOptions, letter, &Option::letter);
  const std::optional<int> value = numberIn(takeField(text));
  if (option == kOptions.end() || !value) return Error::Syntax;
  if (*value < wordAt(rangeOf(*option)) || *value > wordAt(rangeOf(*option) + 2)) return Error::Range;
  setWord(option->variable, *value);
  return Error::None;
}

bool takeOptions(std::string_view text, std::string_view allowed, CommandLine& line) {
  for (const Address forgotten : {kVolume, kLength, kByte})
    setWord(forgotten, 0);
  while (line.error == Error::None) {
    text.remove_prefix(std::min(text.find_first_not_of(" ,"), text.size()));
    if (text.empty()) return line.arguments.options.find_first_not_of(allowed) == std::string::npos;
    line.error = takeOption(text, line.arguments);
  }
  return true;
}

}  // namespace

void initialiseOptionRanges() {
  for (const Option& option : kOptions) {
    setWord(rangeOf(option), option.least);
    setWord(rangeOf(option) + 2, option.most);
  }
}

CommandLine parseCommandLine(std::string_view text, std::span<const Command> commands) {
  const auto command = std::ranges::find_if(commands, [&](const Command& each) { return takeWord(text, each.word); });
  if (command == commands.end()) return {};
  if (command->onlyInPrograms && !programIsRunning()) return {.error = Error::NotDirect};
  CommandLine line = {.command = &*command};
  if (!takeOperand(text, command->operand, line)) return {};
  if (line.error == Error::None && !takeOptions(text, command->options, line)) return {};
  return line;
}

}  // namespace typein::apple2::dos
