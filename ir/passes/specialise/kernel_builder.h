// Builds a kernel's blocks and locals.
//
// A guard that fails hands its whole statement back to the plain code. So a statement's writes to locals are held back
// until endBlock, and its one store to memory must come after its last guard.
#pragma once

#include "ir/core/builder.h"
#include "ir/passes/specialise/specialise.h"
#include "typein/kernel.h"

#include <map>

namespace typein::passes {

using ir::Value;
using LocalId = std::int32_t;

class KernelBuilder : public ir::Builder {
public:
  explicit KernelBuilder(const Subject& subject) : Builder(block), subject(subject) {}

  const Subject& subject;
  ir::Kernel kernel;
  bool isBold() const { return subject.guessing == Guessing::Bold; }

  // `exit` is where the block's guards leave to.
  void beginBlock(const ir::Block& source, abi::KernelExit exit);
  void endBlock(ir::BlockId id, ir::Terminator terminator, std::uint32_t tick = 0);
  ir::BlockId reserveBlock();

  std::int32_t newSlots(int count);
  bool slotsRanOut() const { return nextSlot > TP_SLOTS; }
  LocalId newLocal(ir::Local local);
  LocalId fixedLocal(std::int32_t slot, const char* name, ir::Type type = ir::Type::Int);
  Value get(LocalId local);
  void set(LocalId local, Value value);

  void guard(Value condition);         // Fails where the machine has an error, or more to do than a kernel can.
  void guess(Value condition);         // Fails where a kernel that guesses less would have done better.
  void guardOnApple(Value condition);  // For a fault that only that ROM has.
  Value checked(ir::Op op, Value left, Value right);
  void poll();

  std::optional<std::int32_t> constantOf(Value value) const;
  Value compare(Value left, int relation, Value right);
  Value inRange(Value value, std::int32_t least, std::int32_t most);
  Value add(Value left, Value right) { return emit(ir::Op::IntAdd, {left, right}); }
  Value subtract(Value left, Value right) { return emit(ir::Op::IntSubtract, {left, right}); }
  Value select(Value condition, Value ifTrue, Value ifFalse) {
    return emit(ir::Op::Select, {condition, ifTrue, ifFalse});
  }
  Value smaller(Value one, Value other) { return select(compare(one, ir::kLess, other), one, other); }

private:
  Value leaving(ir::Op op, std::vector<Value> operands, bool isGuess);
  std::int32_t exitFor(bool isGuess);

  ir::Block block;
  abi::KernelExit blockExit;
  std::int32_t exits[2] = {ir::kNone, ir::kNone};
  std::map<LocalId, Value> values;
  std::vector<LocalId> changed;
  std::map<std::int32_t, LocalId> fixedLocals;
  std::int32_t nextSlot = TP_FIRST_FREE_SLOT;
};

}  // namespace typein::passes
