#include "runtime/machine/apple2/dos/command_line.h"

#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/dos/state.h"

#include <algorithm>
#include <array>
#include <optional>

namespace typein::apple2::dos {

namespace {

struct Option {
  Address variable = 0;
  int least = 0;
  int most = 0;
};

constexpr std::array<Option, 7> kOptions = {{
    {kVolume, 0, 254},
    {kDrive, 1, 2},
    {kSlot, 1, 7},
    {kLength, 1, 32767},
    {kRecord, 0, 32767},
    {kByte, 0, 32767},
    {kAddress, 0, 65535},
}};

constexpr std::string_view kLetters = "VDSLRBACIO";  // The options, and then what MON shows.

Address rangeOf(const Option& option) {
  return kOptionRanges + 2 * (option.variable - kVolume);
}

std::uint8_t bitOf(std::size_t option) {
  return 0x40 >> option;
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
  const std::string_view digits = kHexDigits.substr(0, hexadecimal ? 16 : 10);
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

std::optional<int> takeCommand(std::string_view& text) {
  std::string word;
  int number = 0;
  for (Address next = kWords; next < kWords + 0x100 && (ram(next) != 0 || !word.empty()); ++next) {
    word += static_cast<char>(ram(next) & ~kHighBit);
    if (ram(next) < kHighBit) continue;
    if (takeWord(text, word)) return number;
    word.clear();
    ++number;
  }
  return std::nullopt;
}

bool takeNames(std::string_view& text, int allowed) {
  clearNames();
  const std::optional<std::string> name = takeName(text);
  if (!name) return false;
  putName(kFileName, *name);
  if (allowed & syntax::kSecondName) {
    putName(kSecondFileName, takeName(text).value_or(""));
    if (ram(kSecondFileName) == kBlank) return false;
  }
  return !name->empty() || (allowed & (syntax::kNothing | syntax::kElseBasics)) == syntax::kNothing;
}

// These give false for a line that is not DOS's after all.
bool takeOperand(std::string_view& text, int allowed, CommandLine& line) {
  if (allowed & syntax::kName) return takeNames(text, allowed);
  ram(kFileName) = 0;
  if ((allowed & (syntax::kSlotNumber | syntax::kFileCount)) == 0) return true;
  const bool isSlot = (allowed & syntax::kSlotNumber) != 0;
  const std::optional<int> number = numberIn(takeField(text));
  if (!number)
    line.error = Error::Syntax;
  else if (*number > kMostBuffers || (!isSlot && *number == 0))
    line.error = Error::Range;
  setWord(kNumber, number.value_or(0));
  return line.error != Error::None || !isSlot || ram(kNumber) < kSlots;
}

Error takeOption(std::string_view& text) {
  const std::string_view letters(reinterpret_cast<const char*>(&ram(kOptionLetters)), kLetters.size());
  const std::size_t place = letters.rfind(static_cast<char>(text.front() ^ kHighBit));
  text.remove_prefix(1);
  if (place == std::string_view::npos) return Error::Syntax;
  if (place >= kOptions.size()) {
    ram(kOptionsGiven) |= syntax::kMonitorLetters >> 8;
    ram(kLettersGiven) |= shown::kCommands >> (place - kOptions.size());
    return Error::None;
  }
  const Option& option = kOptions[place];
  ram(kOptionsGiven) |= bitOf(place);
  const std::optional<int> value = numberIn(takeField(text));
  if (!value) return Error::Syntax;
  if (*value < wordAt(rangeOf(option)) || *value > wordAt(rangeOf(option) + 2)) return Error::Range;
  setWord(option.variable, *value);
  return Error::None;
}

bool takeOptions(std::string_view text, int allowed, CommandLine& line) {
  ram(kOptionsGiven) = ram(kLettersGiven) = 0;
  for (const Address forgotten : {kVolume, kLength, kByte})
    setWord(forgotten, 0);
  while (line.error == Error::None) {
    text.remove_prefix(std::min(text.find_first_not_of(" ,"), text.size()));
    if (text.empty()) return (ram(kOptionsGiven) & ~(allowed >> 8)) == 0;
    line.error = takeOption(text);
  }
  return true;
}

}  // namespace

Arguments Arguments::inMemory() {
  return {nameAt(kFileName), nameAt(kSecondFileName), ram(kNumber), ram(kOptionsGiven), ram(kLettersGiven)};
}

bool Arguments::has(char option) const {
  return (options & bitOf(kLetters.find(option))) != 0;
}

void initialiseOptions() {
  std::ranges::transform(kLetters, &ram(kOptionLetters), high);
  for (const Option& option : kOptions) {
    setWord(rangeOf(option), option.least);
    setWord(rangeOf(option) + 2, option.most);
  }
}

std::string nameAt(Address address) {
  std::string name;
  for (std::size_t i = 0; i < disk::Dos33::kNameLength; ++i)
    name += static_cast<char>(microsoft::peek(address + i) ^ kHighBit);
  return name.erase(name.find_last_not_of(' ') + 1);
}

void putName(Address address, std::string_view name) {
  for (std::size_t i = 0; i < disk::Dos33::kNameLength; ++i)
    ram(address + i) = i < name.size() ? name[i] ^ kHighBit : kBlank;
}

void clearNames() {
  putName(kFileName, "");
  putName(kSecondFileName, "");
}

CommandLine parseCommandLine(std::string_view text) {
  CommandLine line = {.command = takeCommand(text)};
  if (!line.command) return {};
  ram(kCommandNumber) = 2 * *line.command;
  const int allowed = wordAt(kSyntax + ram(kCommandNumber));
  if ((allowed & syntax::kProgramOnly) && !programIsRunning()) return {.error = Error::NotDirect};
  // So a program is running, even after Applesoft's own RUN.
  if (ram(kCommandNumber) == kRunCommand) ram(kPrompt) = kRunCommand;
  if (!takeOperand(text, allowed, line)) return {};
  if (line.error == Error::None && !takeOptions(text, allowed, line)) return {};
  return line;
}

}  // namespace typein::apple2::dos
