// Telling the user where in the listing something happened.
#pragma once

#include "runtime/abi/manifest.h"

#include <string>
#include <string_view>
#include <vector>

namespace typein::basic {

// False where typein has made the line's number up, so that the author has never seen it.
bool hasWrittenNumber(const abi::Program& program, const abi::Statement& statement);

// A machine's message without the " IN 130" or "/130" that names the statement's line.
std::string withoutLineNumber(std::string message, const abi::Statement& statement);

// " in LABEL", for the nearest label at or above the statement; empty if there is none.
std::string inLabel(const abi::Program& program, const abi::Statement& statement);

// The line's row of the source. If that shows no number, its row and label come first.
std::string captionOf(const abi::Program& program, const abi::Statement& statement);

// The places of the GOSUBs in these lines, on one row, for a debugger. The text lasts until the next call.
const char* listGosubs(const abi::Program& program, const std::vector<int>& lines);

// "FILE:ROW:COLUMN: LABEL: MESSAGE", the row, and a caret under the statement, with no newline at the end.
std::string describe(const abi::Program& program, const abi::Statement& statement, std::string_view label,
                     std::string_view message);

}  // namespace typein::basic
