#include "ir/passes/specialise/kernel_builder.h"

#include <algorithm>
#include <utility>

namespace typein::passes {

using ir::Op;

void KernelBuilder::beginBlock(const ir::Block& source, abi::KernelExit exit) {
  block = {.line = source.line, .range = source.range};
  range = source.range;
  blockExit = std::move(exit);
  std::ranges::fill(exits, ir::kNone);
  values.clear();
  changed.clear();
}

void KernelBuilder::endBlock(ir::BlockId id, ir::Terminator terminator, std::uint32_t tick) {
  for (const LocalId local : changed)
    append({.op = Op::SetLocal, .operands = {values[local]}, .access = ir::Access::Write, .index = local});
  if (terminator.flow == ir::Flow::Exit) block.exit = exitFor(false);
  block.terminator = std::move(terminator);
  block.tick = tick;
  kernel.blocks[id] = std::move(block);
}

ir::BlockId KernelBuilder::reserveBlock() {
  kernel.blocks.emplace_back();
  return static_cast<ir::BlockId>(kernel.blocks.size() - 1);
}

std::int32_t KernelBuilder::newSlots(int count) {
  return std::exchange(nextSlot, nextSlot + count);
}

LocalId KernelBuilder::newLocal(ir::Local local) {
  kernel.locals.push_back(std::move(local));
  return static_cast<LocalId>(kernel.locals.size() - 1);
}

LocalId KernelBuilder::fixedLocal(std::int32_t slot, const char* name, ir::Type type) {
  if (!fixedLocals.contains(slot)) fixedLocals[slot] = newLocal({name, type, slot, slot != TP_STACK_ROOM_SLOT});
  return fixedLocals[slot];
}

Value KernelBuilder::get(LocalId local) {
  if (!values.contains(local))
    values[local] = append({.op = Op::GetLocal, .type = kernel.locals[local].type, .index = local});
  return values[local];
}

void KernelBuilder::set(LocalId local, Value value) {
  values[local] = value;
  if (std::ranges::find(changed, local) == changed.end()) changed.push_back(local);
}

std::int32_t KernelBuilder::exitFor(bool isGuess) {
  std::int32_t& exit = exits[isGuess];
  if (exit != ir::kNone) return exit;
  exit = static_cast<std::int32_t>(kernel.contract.exits.size());
  kernel.contract.exits.push_back(blockExit);
  kernel.contract.exits.back().guessedWrong = isGuess;
  return exit;
}

Value KernelBuilder::leaving(Op op, std::vector<Value> operands, bool isGuess) {
  const Value value = emit(op, std::move(operands));
  block.instructions[value].index = exitFor(isGuess);
  return value;
}

void KernelBuilder::guard(Value condition) {
  leaving(Op::Guard, {condition}, false);
}

void KernelBuilder::guess(Value condition) {
  leaving(Op::Guard, {condition}, true);
}

void KernelBuilder::guardOnApple(Value condition) {
  const Value isOtherRom = compare(get(fixedLocal(TP_ROM_SLOT, "rom")), ir::kEqual, integer(0));
  guard(emit(Op::IntOr, {isOtherRom, condition}));
}

Value KernelBuilder::checked(Op op, Value left, Value right) {
  return leaving(op, {left, right}, true);
}

void KernelBuilder::poll() {
  leaving(Op::Poll, {}, false);
}

std::optional<std::int32_t> KernelBuilder::constantOf(Value value) const {
  const ir::Instruction& instruction = (*this)[value];
  if (instruction.op != Op::ConstInt) return std::nullopt;
  return static_cast<std::int32_t>(instruction.constant);
}

Value KernelBuilder::compare(Value left, int relation, Value right) {
  if (relation == (ir::kLess | ir::kEqual | ir::kGreater)) return integer(1);
  return emit(Op::IntCompare, {left, right, integer(relation)});
}

Value KernelBuilder::inRange(Value value, std::int32_t least, std::int32_t most) {
  return emit(Op::InRange, {value, integer(least), integer(most)});
}

}  // namespace typein::passes
