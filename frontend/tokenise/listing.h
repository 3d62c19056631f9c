// A text file's program, once titles, prompts and wrapping are gone. No dialect has been chosen yet.
#pragma once

#include "frontend/tokenise/text.h"
#include "ir/core/traits.h"

namespace typein::frontend {

struct TextLine {
  std::optional<std::uint32_t> number;  // None in a listing with labels.
  ir::Position position;                // Of the number, or else of the first character.
  Text text;                            // After the number and its blanks.
};

// Rows that begin with `#`, which `typein list` writes for what lines alone cannot say.
struct Directives {
  std::optional<ir::Dialect> dialect;
  bool asWritten = false;       // Lines keep their order and their numbers, whatever those are.
  std::optional<Bytes> before;  // The image up to the first line.
  std::optional<Bytes> after;   // The image from the end of the last line.
};

struct Listing {
  std::string file;
  std::vector<std::string> rows;
  std::vector<TextLine> lines;
  Directives directives;
  std::vector<std::string> notes;
};

// "FILE:ROW:COLUMN: KIND: TEXT", safe for a terminal. Row 0 leaves the place out.
std::string diagnostic(std::string_view file, ir::Position where, std::string_view kind, std::string_view text);

// These throw ir::InputError.
[[noreturn]] void refuse(std::string_view file, ir::Position where, std::string_view why);
[[noreturn]] void refuse(std::string_view file, std::string_view why);

}  // namespace typein::frontend
