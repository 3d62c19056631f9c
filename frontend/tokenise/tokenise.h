// From text to the bytes that the ROM would hold, and back.
#pragma once

#include "frontend/tokenise/listing.h"

namespace typein::frontend {

// Throws ir::InputError for what the machine would not take in.
ir::Source tokenise(ir::Dialect dialect, Listing listing);

// A source whose rows are a listing of the image, from which `tokenise` makes the same image again.
ir::Source detokenise(ir::Dialect dialect, Bytes image);

}  // namespace typein::frontend
