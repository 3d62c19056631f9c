// Which machine a text listing is for.
#pragma once

#include "frontend/tokenise/listing.h"

#include <span>

namespace typein::frontend {

struct Detection {
  ir::Dialect dialect = ir::Dialect::C64;
  std::string doubt;  // If the listings fit another machine too: which was taken, why, and how to choose.
};

// The listings are one application. Throws ir::InputError for one that is plainly for a machine that we do not have.
Detection detectDialect(std::span<const Listing> listings);

}  // namespace typein::frontend
