// -O2: gives the loops that are likeliest to be hot a kernel each. The plain code stays as it is.
#pragma once

#include "ir/core/program.h"

namespace typein::passes {

void optimise(ir::Module& module);

}  // namespace typein::passes
