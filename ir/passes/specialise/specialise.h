// Turns a loop into a kernel, with every check in place as a guard. Later passes remove those that cannot fail.
#pragma once

#include "ir/passes/loop_graph.h"

namespace typein::passes {

enum class Guessing : std::uint8_t {
  Bold,      // What starts as a whole number stays one that fits 32 bits, and so is what the program reads in.
  Cautious,  // Only what is expected to be small and whole is an integer.
};

struct Subject {
  const ir::Program& program;
  const Expectations& expectations;
  const LoopGraph& graph;
  Guessing guessing = Guessing::Bold;
  bool fastMath = false;
};

// Until the kernel joins a module, the `copy` of each array, and the `index` of each access, is its ir::VariableId.
// Gives nothing if the loop has more variables than there are slots.
std::optional<ir::Kernel> specialise(const Subject& subject);

}  // namespace typein::passes
