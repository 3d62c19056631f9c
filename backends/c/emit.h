// The C back end: a module as one C file, which is built against the installed runtime.
#pragma once

#include "ir/core/program.h"

#include <string>

namespace typein::backend {

std::string emitC(const ir::Module& module);

}  // namespace typein::backend
