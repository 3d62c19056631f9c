#pragma once

#include "ir/core/traits.h"

#include <span>

namespace typein::lint {

// The ROM addresses that the machine's runtime serves, read from its own tables.
std::span<const int> romServices(const ir::Traits& traits);

}  // namespace typein::lint
