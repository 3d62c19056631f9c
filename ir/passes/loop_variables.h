// How a loop uses its simple variables. Each table is indexed by ir::VariableId.
#pragma once

#include "ir/passes/loop_graph.h"

namespace typein::passes {

struct LoopVariables {
  LoopVariables(const ir::Program& program, const Expectations& expectations, const LoopGraph& graph);

  std::vector<bool> readFirst;  // Some path from the head reads it before writing it.
  std::vector<bool> written;
  std::vector<bool> alwaysWritten;  // On every way round the loop, so that it exists after one pass.
  std::vector<bool> onlyCounts;     // Nothing but FOR and NEXT writes it.
};

}  // namespace typein::passes
