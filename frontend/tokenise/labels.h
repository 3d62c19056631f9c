// Listings that have labels in place of line numbers.
#pragma once

#include "frontend/tokenise/language.h"

namespace typein::frontend {

// The NAME of a text that begins with `NAME:`; empty if it does not.
std::string_view labelAt(std::string_view text);

// Whether some line begins with a label that a jump names.
bool usesLabels(const Language& language, std::span<const TextLine> lines);

// Numbers every line, removes the labels, and puts numbers into the jumps. Gives remarks on unknown labels.
std::vector<TextRemark> resolveLabels(const Language& language, Listing& listing);

}  // namespace typein::frontend
