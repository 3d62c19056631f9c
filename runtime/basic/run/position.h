// Telling the user where in the listing something happened.
#pragma once

#include "runtime/abi/manifest.h"

#include <string>
#include <string_view>

namespace typein::basic {

// The statement's row of the source, or else its line number.
std::string rowOf(const abi::Program& program, const abi::Statement& statement);

// "FILE:ROW:COLUMN: LABEL: MESSAGE", the row, and a caret under the statement, with no newline at the end.
std::string describe(const abi::Program& program, const abi::Statement& statement, std::string_view label,
                     std::string_view message);

}  // namespace typein::basic
