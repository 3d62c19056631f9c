// FOR and NEXT in a kernel. A frame's limit and step are locals.
#pragma once

#include "ir/passes/specialise/statement.h"

namespace typein::passes {

class Loops {
public:
  Loops(KernelBuilder& build, Numbers& numbers, Variables& variables)
      : build(build), numbers(numbers), variables(variables) {}

  // `depth` is the frame's place in the stack.
  abi::KernelFrame describe(const Frame& frame, std::int32_t depth);
  void open(const Frame& frame, std::int32_t depth, const Number& limit, const Number& step);
  void adopt(const Frame& frame);                      // The runtime has put its limit and step in their slots.
  Value next(const Frame& frame, std::int32_t depth);  // Gives whether the loop goes on.

  // In the first block, for a loop that a RETURN may drop.
  void requireReturnToPass(ir::VariableId counter);

private:
  struct Loop {
    std::int32_t slot = 0;
    LocalId limit = ir::kNone;
    LocalId step = ir::kNone;
    // A loop that counts in integers in a known direction has these too.
    int direction = 0;
    LocalId wholeLimit = ir::kNone;
    LocalId wholeStep = ir::kNone;
    std::optional<std::int32_t> constantStep;
  };

  const Loop& loop(const Frame& frame, std::int32_t depth);
  Value isWithinLimit(const Loop& counted, Value counter);
  void countInIntegers(const Loop& counted, const Number& limit, Value step);

  KernelBuilder& build;
  Numbers& numbers;
  Variables& variables;
  std::map<std::pair<ir::BlockId, std::int32_t>, Loop> loops;
};

}  // namespace typein::passes
