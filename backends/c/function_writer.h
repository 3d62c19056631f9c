// A region, a thunk or a kernel as a C function.
#pragma once

#include "backends/c/block_writer.h"
#include "ir/core/layout.h"

#include <string>

namespace typein::backend::c {

// The scope need only name the variables and arrays.
std::string writeFunction(const ir::Function& function, Scope scope);

}  // namespace typein::backend::c
