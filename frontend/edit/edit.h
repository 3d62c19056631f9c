// What the edits have in common. Each reads its own result, and gives it only if that is the same program.
#pragma once

#include "frontend/edit/replacement.h"
#include "frontend/index/document.h"

#include <exception>

namespace typein::frontend {

struct Edit {
  std::vector<Replacement> replacements;
  std::vector<Message> notes;
};

// Why an edit is not made.
struct Refusal : std::exception {
  Refusal(ir::Position where, std::string reason, bool isDoubt = false)
      : position(where), why(std::move(reason)), canBeForced(isDoubt) {}
  const char* what() const noexcept override { return why.c_str(); }

  ir::Position position;
  std::string why;
  bool canBeForced;
};

// What else an edit may take into account.
struct Setting {
  std::vector<ir::Source> neighbours;  // The other programs of the application.
  std::vector<Bytes> disks;
  std::string ownName;  // By which they know this one.
  bool force = false;   // Where the program might notice the edit, warn and go on.
};

// Refuses a listing with errors, since part of its text is not in its program.
void requireWhole(const Document& document);

// The replacements may be in included files too.
Document withReplacements(const Document& document, const std::vector<Replacement>& replacements);

// The first line, as an index, at which two programs differ in more than blanks, line numbers and the choice of names.
std::optional<std::size_t> firstDifference(const Document& before, const Document& after);

// Refuses an edit that has changed the program, saying `how` it may have, or that has made a line too long to type.
void requireSameProgram(const Document& before, const Document& after, std::string_view how);

// Of the lines that nobody could type in, as indexes.
std::vector<std::size_t> linesTooLong(const Document& document);

// The rows, with each line that LIST has wrapped joined again: an edit would spoil the widths that show the wrapping.
std::vector<std::string> unwrappedRows(const Document& document);

ir::Position placeOfLine(const Document& document, std::size_t line);

// In lower case if the listing takes capitals for shifted letters, and otherwise in capitals.
std::string inCaseOfListing(const Document& document, std::string_view text);

}  // namespace typein::frontend
