// The cycles that the ROM takes over a statement's text. What depends on the run is counted by the runtime: searches
// for lines and variables, moving the display file, printing, and powers.
#pragma once

#include "frontend/parse/tree.h"

#include <cstdint>

namespace typein::frontend::zx80 {

std::uint32_t cyclesOf(const Node& node);

}  // namespace typein::frontend::zx80
