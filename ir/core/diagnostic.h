// Messages about a listing, written as clang writes them.
#pragma once

#include "ir/core/source.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace typein::ir {

enum class Severity : std::uint8_t { Note, Warning, Error };

struct Note {
  std::string message;
  Range range;
};

struct Diagnostic {
  Severity severity = Severity::Warning;
  std::string rule;
  std::string message;
  Range range;
  std::vector<Note> notes;
};

std::string_view nameOf(Severity severity);

// The text of a range, as far as it lies on one row. An empty range is the point after the text before it.
Position locate(const Source& source, Range range);

// What the rows have at that place, which may not be safe to show.
std::string writtenText(const Source& source, Range range);

// FILE, or FILE(PROGRAM) for a program on a disk.
std::string displayName(const Source& source);

// The file that a row of the source is in, and its number there.
struct RowPlace {
  std::string file;
  std::uint32_t row = 0;
};
RowPlace placeOf(const Source& source, std::uint32_t row);

// The message, the row, a caret, then the same for each note. Ends with a newline.
std::string render(const Source& source, const Diagnostic& diagnostic, bool colour = false);

// The text with every control code, and every byte that is not UTF-8, replaced by one '?' a byte.
std::string printable(std::string_view text);

}  // namespace typein::ir
