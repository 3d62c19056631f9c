#include "ir/passes/specialise/loops.h"

namespace typein::passes {

using ir::Op;

// With the limit and the step below this, the last step cannot overflow.
static constexpr std::int32_t kLargestLimit = (1 << 30) - 1;

const Loops::Loop& Loops::loop(const Frame& frame, std::int32_t depth) {
  const auto [entry, isNew] = loops.try_emplace({frame.block, depth});
  Loop& made = entry->second;
  if (!isNew) return made;
  const ir::Block& opener = build.subject.program.blocks[frame.block];
  const std::string& name = build.subject.program.variables[frame.variable].name;
  made.slot = build.newSlots(2);
  made.limit = build.newLocal({name + ".limit", ir::Type::Float, made.slot, true});
  made.step = build.newLocal({name + ".step", ir::Type::Float, made.slot + 1, true});

  const Expected step = build.subject.expectations.valuesOf(opener)[findInstruction(opener, Op::For)->operands[2]];
  const bool isUnknown = step.least == -Expected::kUnbounded && step.most == Expected::kUnbounded;
  if (!variables.isWhole(frame.variable) || step.kind == Expected::Kind::Fraction) return made;
  if (step.least > 0 || (build.isBold() && (step.least == 0 || isUnknown) && step.most > 0)) made.direction = 1;
  if (step.most < 0) made.direction = -1;
  if (made.direction == 0) return made;
  made.wholeLimit = build.newLocal({name + ".last"});
  made.wholeStep = build.newLocal({name + ".stride"});
  if (step.least == step.most && step.isWithin(-kLargestLimit, kLargestLimit))
    made.constantStep = static_cast<std::int32_t>(step.least);
  return made;
}

abi::KernelFrame Loops::describe(const Frame& frame, std::int32_t depth) {
  const auto statement = static_cast<std::uint32_t>(frame.block);
  if (!frame.isLoop()) return {statement};
  return {statement, true, build.subject.program.variables[frame.variable].key,
          static_cast<std::uint32_t>(loop(frame, depth).slot)};
}

// Counting down, the limit is rounded up.
void Loops::countInIntegers(const Loop& counted, const Number& limit, Value step) {
  const std::int32_t least = counted.constantStep.value_or(counted.direction > 0 ? 1 : -kLargestLimit);
  const std::int32_t most = counted.constantStep.value_or(counted.direction > 0 ? kLargestLimit : -1);
  build.guess(build.inRange(step, least, most));
  const bool roundsUp = counted.direction < 0 && !limit.isWhole();
  Value last = numbers.floored(roundsUp ? numbers.unary(Op::Negate, limit, {}) : limit);
  build.guess(build.inRange(last, -kLargestLimit, kLargestLimit));
  if (roundsUp) last = build.subtract(build.integer(0), last);
  build.set(counted.wholeLimit, last);
  build.set(counted.wholeStep, step);
}

static Value exactlyWhole(KernelBuilder& build, Numbers& numbers, const Number& number) {
  const Value whole = numbers.floored(number);
  if (!number.isWhole()) build.guess(numbers.compare(number, ir::kEqual, Number::whole(whole)));
  return whole;
}

void Loops::open(const Frame& frame, std::int32_t depth, const Number& limit, const Number& step) {
  const Loop& opened = loop(frame, depth);
  const Number last = numbers.settledLimit(limit);
  const Number stride = numbers.settled(step);
  build.set(opened.limit, numbers.stored(last));
  build.set(opened.step, numbers.stored(stride));
  if (opened.direction != 0) countInIntegers(opened, last, exactlyWhole(build, numbers, stride));
}

void Loops::adopt(const Frame& frame) {
  const Loop& adopted = loop(frame, 0);
  build.kernel.contract.adopted = {describe(frame, 0)};
  if (adopted.direction == 0) return;
  countInIntegers(adopted, Number::stored(build.get(adopted.limit)),
                  exactlyWhole(build, numbers, Number::stored(build.get(adopted.step))));

  const ir::Block& opener = build.subject.program.blocks[frame.block];

  const Expected limit = build.subject.expectations.valuesOf(opener)[findInstruction(opener, Op::For)->operands[1]];
  if (build.isBold() && limit.isSmallWhole())
    build.guess(build.inRange(build.get(adopted.wholeLimit), static_cast<std::int32_t>(limit.least),
                              static_cast<std::int32_t>(limit.most)));
  // Only a first pass can start beyond the limit, and the plain code can make that one.
  if (const Number counter = variables.load({frame.variable}); counter.isWhole())
    build.guard(isWithinLimit(adopted, counter.value));
}

// Applesoft's RETURN can fail to pass a loop whose variable lies at the last address of a page. Whether it
// does depends on a pointer that only the plain code keeps.
void Loops::requireReturnToPass(ir::VariableId counter) {
  constexpr int kLastInPage = 0xff;
  const ir::Variable& variable = build.subject.program.variables[counter];
  const std::int32_t slot = build.newSlots(1);
  build.kernel.contract.scalars.push_back({variable.key, static_cast<std::uint32_t>(slot), abi::Storage::Address});
  const Value place = build.get(build.newLocal({variable.name + ".place", ir::Type::Int, slot}));
  const Value inPage = build.emit(Op::IntAnd, {place, build.integer(kLastInPage)});
  build.guardOnApple(build.compare(inPage, ir::kLess, build.integer(kLastInPage)));
}

Value Loops::isWithinLimit(const Loop& counted, Value counter) {
  return build.compare(counter, ir::kEqual | (counted.direction > 0 ? ir::kLess : ir::kGreater),
                       build.get(counted.wholeLimit));
}

Value Loops::next(const Frame& frame, std::int32_t depth) {
  const Loop& stepped = loop(frame, depth);
  const Place place{frame.variable};
  const Number before = variables.load(place);
  if (stepped.direction != 0 && before.isWhole()) {
    const Value after = build.checked(Op::CheckedAdd, before.value, build.get(stepped.wholeStep));
    variables.store(place, Number::whole(after));
    return isWithinLimit(stepped, after);
  }
  // The ROM compares signs, so STEP 0 ends the loop only when the variable equals the limit.
  const Number step = Number::stored(build.get(stepped.step));
  const Number after = numbers.settled(numbers.binary(Op::Add, before, step, {}));
  variables.store(place, after);
  const Number limit = Number::stored(build.get(stepped.limit));
  const Value side =
      build.subtract(numbers.compare(after, ir::kGreater, limit), numbers.compare(after, ir::kLess, limit));
  return build.compare(side, ir::kLess | ir::kGreater, numbers.unary(Op::Sgn, step, {}).value);
}

}  // namespace typein::passes
