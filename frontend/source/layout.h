// Finds the program in a text file, among titles, prompts, comments and Markdown.
#pragma once

#include "frontend/tokenise/listing.h"

namespace typein::frontend {

// Throws ir::InputError if the rows hold no BASIC, or if it is unclear what one of them is.
// A user who has named the dialect has said that this is BASIC, so less of it needs to look so.
Listing findListing(const std::string& file, std::vector<std::string> rows, bool dialectNamed);

}  // namespace typein::frontend
