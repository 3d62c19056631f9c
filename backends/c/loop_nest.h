// Puts a kernel's blocks in an order to be read, with the cycles among them as nested loops.
#pragma once

#include "ir/core/program.h"

#include <vector>

namespace typein::backend::c {

struct Nest {
  ir::BlockId block = ir::kNone;  // The first that runs.
  std::vector<Nest> body;         // Empty for a lone block. A loop's starts with its head.
};

// Only the blocks that can be reached. A loop with several ways in is still a loop: C lets a goto enter it.
std::vector<Nest> nestLoops(const ir::Kernel& kernel);

}  // namespace typein::backend::c
