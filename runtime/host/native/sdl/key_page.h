// The key map as a picture.
#pragma once

#include "runtime/host/console.h"

namespace typein::host {

// Takes the keys that fit off the front of the list.
Picture drawKeyPage(std::span<const KeyHelp>& keys, int width, int height);

}  // namespace typein::host
