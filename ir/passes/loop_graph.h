// One loop, unfolded so that the FOR and GOSUB stack is known at every step. A subroutine appears once for each call.
#pragma once

#include "ir/passes/expectations.h"

#include <optional>
#include <vector>

namespace typein::passes {

struct Frame {
  ir::BlockId block = ir::kNone;        // The FOR or the GOSUB.
  ir::VariableId variable = ir::kNone;  // A FOR's.
  ir::BlockId callee = ir::kNone;       // A GOSUB's.

  bool isLoop() const { return variable != ir::kNone; }
  auto operator<=>(const Frame&) const = default;
};

using Stack = std::vector<Frame>;  // The frames opened since the loop was entered, outermost first.
using StepId = std::int32_t;

struct Edge {
  StepId to = ir::kNone;
  std::int32_t recursion = ir::kNone;  // The recursive call that this makes or, from a RETURN, ends.
};

// A statement with the stack that it starts on.
struct Step {
  ir::BlockId block = ir::kNone;
  Stack stack;
  bool leaves = false;  // The plain code must run it, or it does not lead back.
  // Branch: taken, not taken. On: each target, then none. Next: again, done. Return: the usual one, then the recursive.
  std::vector<Edge> edges;
  std::int32_t loopFrame = ir::kNone;  // The place in the stack of the frame that a FOR opens or a NEXT steps.
  bool startsCycle = false;
};

// A GOSUB to a subroutine that is already open. It goes back to that one's steps, and a native stack notes the call.
struct Recursion {
  Stack root;    // Up to the first call.
  Stack frames;  // The GOSUBs since, and this one.
};

struct LoopGraph {
  std::vector<Step> steps;  // From the head, in reverse postorder.
  std::vector<Recursion> recursions;

  std::size_t size() const;  // The steps that do not leave.
  const Recursion* recursionUnder(const Stack& stack) const;
};

const ir::Instruction* findInstruction(const ir::Block& block, ir::Op op);  // The first, or null.

// Whether a kernel can run each block.
std::vector<bool> findKernelBlocks(const ir::Program& program, const Expectations& expectations);

// `head` follows the FOR `opener`, or with no opener is the target of a jump. Gives nothing if no path that a kernel
// can run leads back to it.
std::optional<LoopGraph> unfoldLoop(const ir::Program& program, const std::vector<bool>& kernelBlocks, ir::BlockId head,
                                    ir::BlockId opener);

}  // namespace typein::passes
