// From grids to the escape sequences that draw them.
#pragma once

#include "runtime/host/native/terminal/grid.h"

#include <string>

namespace typein::host {

enum class Palette : std::uint8_t { Indexed, TrueColour };

// Turns a screen that shows `before` into one that shows `after`. If their sizes differ, it is cleared first.
std::string paintChanges(const Grid& before, const Grid& after, Palette palette);

// The grid as ordinary lines, from wherever the cursor is.
std::string paintLines(const Grid& grid, Palette palette);

}  // namespace typein::host
