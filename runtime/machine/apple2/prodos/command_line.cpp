#include "runtime/machine/apple2/prodos/command_line.h"

#include "runtime/machine/apple2/prodos/mli/volumes.h"
#include "runtime/machine/apple2/prodos/system_calls.h"

#include <algorithm>
#include <cctype>

namespace typein::apple2::prodos {

namespace {

constexpr std::size_t kLongestWord = 8;

struct Option {
  char letter = 0;
  int bit = 0;
  Address place = 0;
  int size = 0;
};

constexpr Option kOptions[] = {
    {'A', takes::kAddress, kAddress, 2}, {'B', takes::kByte, kByte, 3},     {'E', takes::kEnd, kEnd, 2},
    {'L', takes::kLength, kLength, 2},   {'S', takes::kDrive, kSlot, 1},    {'D', takes::kDrive, kDrive, 1},
    {'F', takes::kFields, kFields, 2},   {'R', takes::kRecord, kRecord, 2}, {'V', 0, kVolume, 1},
    {'@', takes::kLine, kLine, 2},
};

bool isAllowed(int anyOf) {
  return (wordAt(kAllowed) & anyOf) != 0;
}

void noteGiven(int bits) {
  setWord(kGiven, wordAt(kGiven) | bits);
}

bool endsField(char character) {
  return character == ',' || character == '\r';
}

// The slot and drive become the usual ones, even for a path that has its own volume.
bool startFromDrive() {
  std::string volume;
  if (!nameOfVolume((ram(kDrive) - 1) << 7 | ram(kSlot) << 4, volume)) return false;
  ram(kDefaultSlot) = ram(kSlot);
  ram(kDefaultDrive) = ram(kDrive);
  if (ram(kPath) != 0 && ram(kPath + 1) == '/') return true;
  for (const Address path : {kPath, kSecondPath}) {
    if (path == kSecondPath && !wasGiven(takes::kSecondName)) break;
    const std::string whole = '/' + volume + '/' + mli::textAt(path);
    if (whole.size() >= kLongestPath) return failWith(Error::Syntax);
    mli::putText(path, whole);
  }
  return true;
}

bool completePath() {
  if (!isAllowed(takes::kName) || !isAllowed(takes::kDrive)) return true;
  if (!wasGiven(takes::kName) && !isAllowed(takes::kPrefixForName))
    return isAllowed(takes::kNoName) || failWith(Error::Syntax);
  if (ram(kPath + 1) != '/' && ram(kHasPrefix) == 0) return startFromDrive();
  if (!wasGiven(takes::kDrive)) return true;
  if (!wasGiven(takes::kName)) setWord(kPath, 0);
  noteGiven(takes::kName);
  return startFromDrive();
}

}  // namespace

CommandLine::CommandLine() {
  for (int i = 0; i < 0x100 && (ram(kLineBuffer + i) | kHighBit) != kReturn; ++i)
    text += static_cast<char>(std::toupper(ram(kLineBuffer + i) & ~kHighBit));
}

std::string CommandLine::word() const {
  std::string letters = text.substr(0, text.find(','));
  std::erase(letters, ' ');
  return letters.substr(0, kLongestWord);
}

char CommandLine::upcoming() {
  at = std::min(text.find_first_not_of(' ', at), text.size());
  return at < text.size() ? text[at] : '\r';
}

char CommandLine::next() {
  const char character = upcoming();
  at += at < text.size();
  return character;
}

// A blank ends a name as a comma does.
std::string CommandLine::takeName() {
  const std::size_t end = std::min(text.find_first_of(" ,", at), text.size());
  std::string name = text.substr(at, end - at);
  at = end;
  return name;
}

bool CommandLine::takeNames() {
  if (upcoming() != '/' && upcoming() < 'A') return failWith(Error::Syntax);
  const std::string name = takeName();
  if (name.size() > kLongestPath) return failWith(Error::Syntax);
  mli::putText(kPath, name);
  mli::putText(kSecondPath, name);
  noteGiven(takes::kName);
  if (upcoming() == '\r') return true;
  if (!isAllowed(takes::kName)) return failWith(Error::Syntax);
  at += upcoming() == ',';
  if (!isAllowed(takes::kSecondName)) return takeOption();
  if (endsField(upcoming())) return failWith(Error::Syntax);
  mli::putText(kSecondPath, takeName().substr(0, kLongestPath));
  noteGiven(takes::kSecondName);
  return true;
}

bool CommandLine::takeNumber(int place, int size) {
  const std::string_view digits = kHexDigits.substr(0, upcoming() == '$' ? 16 : 10);
  at += upcoming() == '$';
  std::size_t value = 0;
  do {
    const std::size_t digit = digits.find(next());
    if (digit == std::string_view::npos) return failWith(Error::Syntax);
    value = value * digits.size() + digit;
    if (value > ProDos::kLargestFile) return failWith(Error::Range);
  } while (!endsField(upcoming()));
  if (value >> 8 * size != 0) return failWith(Error::Range);
  setNumber(place, value, size);
  return true;
}

bool CommandLine::takeType() {
  if (!isAllowed(takes::kType)) return failWith(Error::InvalidParameter);
  noteGiven(takes::kType);
  if (upcoming() < 'A') return takeNumber(kType, 1);
  const std::string name = {next(), next(), next()};
  for (int type = 0; type <= UINT8_MAX; ++type) {
    ram(kType) = type;
    if (ProDos::typeName(static_cast<FileType>(type)) == name) return true;
  }
  return failWith(Error::Syntax);
}

// A slot with no drive means its first.
bool CommandLine::takeOption() {
  const char letter = next();
  if (letter == 'T') return takeType();
  const Option* option = std::ranges::find(kOptions, letter, &Option::letter);
  if (option == std::end(kOptions)) return failWith(Error::Syntax);
  if (option->bit != 0 && !isAllowed(option->bit)) return failWith(Error::InvalidParameter);
  if (option->bit == takes::kDrive && !wasGiven(takes::kDrive)) ram(kDrive) = 1;
  noteGiven(option->bit);
  return takeNumber(option->place, option->size);
}

bool CommandLine::takeOperands() {
  if (isAllowed(takes::kSlotNumber) && upcoming() == 'A') return takeOption();
  if (isAllowed(takes::kSlotNumber)) {
    noteGiven(takes::kSlotNumber);
    return takeNumber(kHookSlot, 1) && (ram(kHookSlot) < kSlots || failWith(Error::Range));
  }
  if (isAllowed(takes::kPrefixForName)) callSystem(Call::GetPrefix);
  return endsField(upcoming()) || takeNames();
}

bool CommandLine::parse() {
  setWord(kGiven, 0);
  ram(kPath + 1) = ram(kSecondPath) = 0;
  ram(kSlot) = ram(kDefaultSlot);
  ram(kDrive) = ram(kDefaultDrive);
  for (int i = 0; i <= ram(kWordLength); ++i)
    next();
  if (ram(kAllowed) == 0) return true;
  // RUN with a line number is Applesoft's.
  if (isAllowed(takes::kLine) && isAllowed(takes::kNoName) && upcoming() != '/' && upcoming() != ',' &&
      upcoming() < 'A')
    return true;
  if (!takeOperands()) return false;
  while (upcoming() != '\r') {
    if (next() != ',') return failWith(Error::Syntax);
    if (!takeOption()) return false;
  }
  if (ram(kSlot) < 1 || ram(kSlot) >= kSlots || ram(kDrive) < 1 || ram(kDrive) > 2) return failWith(Error::Range);
  if (isAllowed(takes::kProgramOnly) && ram(kRunning) == 0) return failWith(Error::NotDirect);
  return completePath();
}

}  // namespace typein::apple2::prodos
