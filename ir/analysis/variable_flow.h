// Control flow that lives in variables, as on the ZX80: where each computed jump can land, and which FOR each NEXT can
// serve. It follows the values through the program once for each subroutine, so that callers are not mixed up.
#pragma once

#include "ir/core/program.h"

namespace typein::analysis {

struct VariableFlow {
  struct UnsetRead {
    ir::BlockId block = ir::kNone;
    ir::Value instruction = ir::kNone;
  };

  std::vector<std::vector<ir::BlockId>> targets;  // For each block: where its computed jump can land.
  std::vector<std::vector<ir::BlockId>> loops;    // For each block: the FORs that its NEXT can serve.
  std::vector<UnsetRead> unsetReads;              // No path to these gives the variable a value.
  bool complete = true;                           // False if the program was too tangled to follow.
};

// A computed jump with no targets has no bound. Gives empty lists where loops are on the stack.
VariableFlow followVariables(const ir::Program& program);

// Whether the program's file holds variables as well as lines.
bool hasSavedVariables(const ir::Program& program);

}  // namespace typein::analysis
