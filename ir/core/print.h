// The IR's text form, as --emit ir writes it.
#pragma once

#include "ir/core/program.h"

#include <string>

namespace typein::ir {

std::string print(const Module& module);

// A, A$(), FN A
std::string displayName(const Variable& variable);

}  // namespace typein::ir
