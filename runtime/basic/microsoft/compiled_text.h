// Telling whether some bytes still mean what a program was compiled from. Links may differ, and so may the insides of
// REM, DATA and string literals, as long as each ends where it did.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace typein::microsoft {

class CompiledText {
public:
  CompiledText() = default;
  explicit CompiledText(std::span<const std::uint8_t> image);

  // With the two zeros that end the program, but not what a file may have after them.
  int size() const { return static_cast<int>(parts.size()); }

  // The first offset from `begin` up to `end` at which `other`, which ends in a zero somewhere, means something else.
  std::optional<int> firstChange(const std::uint8_t* other, int begin, int end) const;

private:
  enum class Part : std::uint8_t { Code, Link, Literal, Remark, Data };

  void addLine();
  bool allows(const std::uint8_t* other, int offset) const;

  std::span<const std::uint8_t> image;
  std::vector<Part> parts;  // One for each byte.
};

}  // namespace typein::microsoft
