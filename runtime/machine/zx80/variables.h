// Variables, which live in memory in the ROM's layout and in the order of their creation.
#pragma once

#include "runtime/machine/zx80/layout.h"

#include <cstdint>
#include <span>
#include <vector>

namespace typein::zx80 {

// FOR keeps these after the value of its variable. They count from that value.
constexpr int kLoopLimit = 2;
constexpr int kLoopLine = 4;

// A name, with what the last search for it found.
class Variable {
public:
  // The top three bits of a variable's first byte. FOR sets the highest in a Number.
  enum class Kind : std::uint8_t { LongNumber = 0x40, Number = 0x60, String = 0x80, Array = 0xA0 };

  // From text that begins with the name. What follows that tells the kind.
  explicit Variable(std::span<const std::uint8_t> text);

  Kind kind() const { return static_cast<Kind>(header & 0xE0); }
  std::size_t nameLength() const { return 1 + tail.size(); }
  bool hasTail(std::span<const std::uint8_t> text) const;  // The name there goes on as this one does.

  Word get();  // For a string, its address.
  void set(Word value);
  void setString(Address text);
  Word getElement(Word subscript);
  void setElement(Word subscript, Word value);
  void dim(Word bound);
  void beginLoop(Word first, Word limit);
  void endLoop();

  Address search();  // What follows the name in memory, or 0. It has no effect on the machine.
  std::uint32_t cyclesOfSearch() const { return searchCycles; }
  bool isLoopAt(Address place) const;  // These two take what a search gave.
  unsigned endAt(Address place) const;

private:
  Address find();
  bool isAt(Address address) const;
  Address findElement(Word subscript);
  Address assign(Word value, int depth);
  void adopt(Address room);

  std::uint8_t header = 0;
  std::vector<std::uint8_t> tail;  // The rest of a long name, as it is stored.

  std::uint64_t edition = 0;
  Address contents = 0;  // Just after the name; 0 if there is no such variable.
  std::uint32_t searchCycles = 0;
};

// The one Variable of the name that the text begins with.
Variable& variableNamed(std::span<const std::uint8_t> text);
Variable& variableAt(int offset);  // In the compiled image.

bool mayStore();  // After an error, assignments, POKEs and PRINT items are skipped.
void clearVariables();

}  // namespace typein::zx80
