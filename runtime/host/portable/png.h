// --screenshot: a PNG file, made without zlib so that programs do not come to need it.
#pragma once

#include "runtime/host/console.h"

#include <cstdint>
#include <vector>

namespace typein::host {

std::vector<std::uint8_t> encodePng(const Picture& picture);

}  // namespace typein::host
