// The cycles of a kernel that have one way in and no other cycle inside them. Nearly all the time goes there.
#pragma once

#include "ir/core/program.h"

#include <optional>
#include <set>
#include <vector>

namespace typein::passes {

struct InnerLoop {
  ir::BlockId before = ir::kNone;  // The only block outside that leads in, and it leads nowhere else; or none.
  ir::BlockId header = ir::kNone;
  ir::BlockId latch = ir::kNone;  // The only block that leads back.
  std::set<ir::BlockId> blocks;
  std::set<ir::BlockId> everyPass;  // Those that no way round avoids.
};

std::vector<InnerLoop> findInnerLoops(const ir::Kernel& kernel);

// A local that the loop writes in one place only, by adding to it or subtracting from it.
struct Increment {
  std::int32_t local = 0;
  ir::BlockId block = ir::kNone;
  ir::Value sum = ir::kNone;
  ir::Value amount = ir::kNone;
};

std::vector<Increment> findIncrements(const ir::Kernel& kernel, const InnerLoop& loop);

std::vector<ir::BlockId> successorsOf(const ir::Block& block);

}  // namespace typein::passes
