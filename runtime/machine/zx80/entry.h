// What is typed for INPUT is an expression over the program's variables. This is the only evaluator in the runtime.
#pragma once

#include "runtime/machine/zx80/layout.h"

#include <optional>

namespace typein::zx80 {

// Where the entry in the work space goes wrong, if it does. The cursor may be anywhere in it.
std::optional<Address> checkEntry(bool numeric);

// Of an entry that has passed the check, and no longer has the cursor. For a string, its address.
Word evaluateEntry();

}  // namespace typein::zx80
