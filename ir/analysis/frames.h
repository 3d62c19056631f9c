// The ways in which a program can misuse the GOSUB stack.
#pragma once

#include "ir/analysis/routines.h"
#include "ir/analysis/search.h"

namespace typein::analysis {

// What runs with no GOSUB open.
struct TopLevel {
  TopLevel(const ir::Program& program, const ControlFlow& flow, const Routines& routines);

  struct Fall {
    ir::BlockId from = ir::kNone;  // The last statement that is code, before any comments.
    ir::BlockId entry = ir::kNone;
  };

  Search search;  // It stops where the main program runs on into a subroutine.
  std::vector<Fall> falls;
};

// A GOSUB that can run again while its frame is open, other than by recursion.
struct Leak {
  ir::BlockId gosub = ir::kNone;
  std::vector<Edge> path;  // From the GOSUB back to itself.
};

std::vector<Leak> findLeaks(const ControlFlow& flow, const Routines& routines);

}  // namespace typein::analysis
