#include "runtime/machine/zx80/variables.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/lines.h"
#include "runtime/machine/zx80/memory.h"

#include <algorithm>
#include <array>
#include <forward_list>

namespace typein::zx80 {

using basic::run;

static constexpr std::uint8_t kLetterBits = 0x1F;
static constexpr std::uint8_t kShortNameBit = 0x20;
static constexpr std::uint8_t kLoopBit = 0x80;
static constexpr std::uint8_t kLastCharacterBit = 0x80;
static constexpr int kLoopSize = 4;  // The limit and the line, after the value.

// The bytes of stack in use when the ROM tests for room.
static constexpr int kDepthInLet = 8;
static constexpr int kDepthInReplacement = 10;
static constexpr int kDepthInFor = 12;

static constexpr int kCyclesToPassVariable = 270;
static constexpr int kCyclesToPassCharacter = 21;
static constexpr int kCyclesToCreate = 900;
static constexpr int kCyclesToCopyCharacter = 52;

static std::size_t nameLengthIn(std::span<const std::uint8_t> text) {
  return std::find_if_not(text.begin() + 1, text.end(), isAlphanumeric) - text.begin();
}

static std::uint8_t headerOf(std::span<const std::uint8_t> text) {
  using Kind = Variable::Kind;
  const std::uint8_t second = text.size() > 1 ? text[1] : kNewline;
  const Kind kind = isAlphanumeric(second)   ? Kind::LongNumber
                    : second == kDollar      ? Kind::String
                    : second == kOpenBracket ? Kind::Array
                                             : Kind::Number;
  return static_cast<std::uint8_t>(kind) | (text[0] & kLetterBits);
}

Variable::Variable(std::span<const std::uint8_t> text)
    : header(headerOf(text)), tail(text.begin() + 1, text.begin() + nameLengthIn(text)) {
  if (!tail.empty()) tail.back() |= kLastCharacterBit;
}

bool Variable::hasTail(std::span<const std::uint8_t> text) const {
  const auto isSame = [](std::uint8_t stored, std::uint8_t code) { return (stored & ~kLastCharacterBit) == code; };
  return tail.empty() || std::ranges::equal(tail, text.subspan(1, nameLengthIn(text) - 1), isSame);
}

Variable& variableNamed(std::span<const std::uint8_t> text) {
  static std::array<std::forward_list<Variable>, 256> known;  // By header.
  std::forward_list<Variable>& alike = known[headerOf(text)];
  for (Variable& variable : alike)
    if (variable.hasTail(text)) return variable;
  return alike.emplace_front(text);
}

Variable& variableAt(int offset) {
  static std::vector<Variable*> known(run.program().image.size());
  Variable*& variable = known[offset];
  if (!variable) variable = &variableNamed(std::span(run.program().image).subspan(offset));
  return *variable;
}

static Variable::Kind kindAt(Address address) {
  return static_cast<Variable::Kind>(memory[address] & ~kLetterBits);
}

static unsigned sizeAt(Address address) {
  const std::uint8_t header = memory[address];
  if (header < kEndOfLines) return static_cast<Address>(lineAfter(address) - address);
  if (kindAt(address) == Variable::Kind::String)
    return static_cast<Address>(memory.find(kQuote, address + 1) - address) + 1;
  if (kindAt(address) == Variable::Kind::Array) return 4 + 2 * memory[address + 1];
  unsigned name = 1;
  for (bool goesOn = (header & kShortNameBit) == 0; goesOn && address + name < memory.top(); ++name)
    goesOn = !memory.hasBits(address + name, kLastCharacterBit);
  return name + 2 + ((header & kLoopBit) != 0 ? kLoopSize : 0);
}

bool Variable::isLoopAt(Address place) const {
  return kind() == Kind::Number && memory.hasBits(place - 1, kLoopBit);
}

unsigned Variable::endAt(Address place) const {
  return place - nameLength() + sizeAt(place - nameLength());
}

bool Variable::isAt(Address address) const {
  if (((memory[address] ^ header) & ~kLoopBit) != 0) return false;
  return std::ranges::all_of(tail, [&](std::uint8_t code) { return memory[++address] == code; });
}

Address Variable::search() {
  searchCycles = 0;
  for (unsigned address = memory.word(kVars); address < memory.top() && (memory[address] & ~kEndOfVariables) != 0;) {
    if (isAt(address)) return address + nameLength();
    const unsigned size = std::max(sizeAt(address), 1U);
    const Kind passed = kindAt(address);
    const bool scanned = passed == Kind::String || passed == Kind::LongNumber;
    searchCycles += kCyclesToPassVariable + (scanned ? kCyclesToPassCharacter * (size - 1) : 0);
    address += size;
  }
  return 0;
}

Address Variable::find() {
  if (edition != memory.edition || contents == 0) {
    contents = search();
    edition = memory.edition;
  }
  run.cycles += searchCycles;
  return contents;
}

static Word lastResult() {
  return static_cast<Word>(memory.word(kResult));
}

Word Variable::get() {
  if (run.interrupted()) return 0;
  const Address address = find();
  if (address != 0) return memory.giveResult(kind() == Kind::String ? address : memory.word(address));
  memory.raise(Report::NoSuchVariable);
  return lastResult();
}

// Makes a variable of the end of the work space, from `room` on, which holds all but its first byte and has one to
// spare. The rest of the work space goes.
void Variable::adopt(Address room) {
  run.cycles += kCyclesToCreate;
  memory.dropWorkSpace(room);
  memory.setByte(memory.word(kELine) - 1, header);
  memory.setWord(kELine, memory.word(kDFile));
  memory.setByte(memory.word(kELine) - 1, kEndOfVariables);
}

// Gives the address of the value, or 0 after an error.
Address Variable::assign(Word value, int depth) {
  if (!mayStore()) return 0;
  Address address = find();
  if (address == 0) {
    const auto room = memory.reserve(tail.size() + 3, depth);
    if (!room) return 0;
    for (std::size_t index = 0; index < tail.size(); ++index)
      memory.setByte(*room + index, tail[index]);
    adopt(*room);
    address = memory.word(kELine) - 3;
  }
  memory.setWord(address, value);
  return address;
}

void Variable::set(Word value) {
  assign(value, kDepthInLet);
}

// The new copy is made before the old one goes, so there must be room for both.
void Variable::setString(Address text) {
  if (!mayStore()) return;
  const Address old = find();
  const Address length = memory.find(kQuote, text) - text;
  const int size = std::min(length + 2, 0xFFFF);
  run.cycles += kCyclesToCopyCharacter * size;
  if (const auto room = memory.reserve(size, old == 0 ? kDepthInLet : kDepthInReplacement)) {
    for (int index = size - 1; index >= 0; --index)
      memory.setByte(*room + index, memory[text + index]);
    adopt(*room);
  }
  if (old == 0) return;
  memory.remove(old - 1, sizeAt(old - 1));
  ++memory.edition;
}

Address Variable::findElement(Word subscript) {
  if (run.interrupted()) return 0;
  memory.giveResult(subscript);
  // The one report that replaces another: whatever went wrong before is put down to the subscript.
  if (memory.hasFailed()) {
    memory.setReport(Report::BadSubscript);
    return 0;
  }
  const Address bound = find();
  if (bound != 0 && subscript >= 0 && subscript <= memory[bound]) return bound + 1 + 2 * subscript;
  memory.raise(bound == 0 ? Report::NoSuchVariable : Report::BadSubscript);
  return 0;
}

Word Variable::getElement(Word subscript) {
  const Address address = findElement(subscript);
  return address == 0 ? subscript : memory.giveResult(memory.word(address));
}

void Variable::setElement(Word subscript, Word value) {
  const Address address = findElement(subscript);
  if (address != 0) memory.setWord(address, value);
}

// The ROM does not look for an older array, which goes on hiding the new one.
void Variable::dim(Word bound) {
  if (run.interrupted()) return;
  if (bound < 0 || bound > 255) return memory.raise(Report::BadSubscript);
  const int size = 2 * bound + 4;
  const auto room = memory.reserve(size, kDepthInLet);
  if (!room) return;
  run.cycles += kCyclesToPassCharacter * size;
  for (int index = 0; index < size; ++index)
    memory.setByte(*room + index, index == 0 ? bound : 0);
  adopt(*room);
}

void Variable::beginLoop(Word first, Word limit) {
  const Address value = assign(first, kDepthInFor);
  if (value == 0) return;
  if (!memory.hasBits(value - 1, kLoopBit)) {
    memory.setBits(value - 1, kLoopBit, true);
    memory.insert(value + kLoopLimit, kLoopSize);
    ++memory.edition;
  }
  memory.setWord(value + kLoopLimit, limit);
  memory.setWord(value + kLoopLine, memory.word(kPpc) + 1);
}

void Variable::endLoop() {
  if (!mayStore()) return;
  const Address value = find();
  if (value == 0) return memory.raise(Report::NoSuchVariable);
  if (!memory.hasBits(value - 1, kLoopBit)) return memory.raise(Report::NextWithoutFor);
  memory.setWord(value, memory.word(value) + 1);
  if (static_cast<Word>(memory.word(value)) <= static_cast<Word>(memory.word(value + kLoopLimit)))
    goTo(memory.word(value + kLoopLine));
}

bool mayStore() {
  return !run.interrupted() && !memory.hasFailed();
}

void clearVariables() {
  memory.remove(memory.word(kVars), memory.word(kELine) - 1 - memory.word(kVars));
  ++memory.edition;
}

}  // namespace typein::zx80
