#include "ir/passes/specialise/variables.h"

#include <algorithm>
#include <cmath>

namespace typein::passes {

using abi::Storage;
using ir::Op;

static constexpr int kDescriptorSize = 3;

static std::int32_t toInt(double bound) {
  return static_cast<std::int32_t>(std::clamp<double>(bound, INT32_MIN, INT32_MAX));
}

bool Variables::isWhole(ir::VariableId variable) const {
  if (about(variable).type == ir::VariableType::Integer) return true;
  if (floats.contains(variable)) return false;
  // What the rest of the program puts in it matters only if the loop reads that.
  if (!about(variable).isArray && !uses.readFirst[variable]) return true;
  const Expected& expected = build.subject.expectations.of(variable);
  if (build.isBold()) return expected.kind != Expected::Kind::Fraction;
  return expected.isSmallWhole() ||
         (expected.kind == Expected::Kind::Whole && uses.written[variable] && uses.onlyCounts[variable]);
}

Storage Variables::storageOf(ir::VariableId variable) const {
  if (about(variable).type == ir::VariableType::String) return Storage::Address;
  if (about(variable).type == ir::VariableType::Integer) return Storage::Short;
  return isWhole(variable) ? Storage::Int : Storage::Double;
}

const Variables::Scalar& Variables::scalar(ir::VariableId variable) {
  if (const auto known = scalars.find(variable); known != scalars.end()) return known->second;
  const Storage storage = storageOf(variable);
  const std::int32_t slot = build.newSlots(1);
  abi::KernelScalar contract{about(variable).key, static_cast<std::uint32_t>(slot), storage, uses.readFirst[variable],
                             uses.written[variable]};
  Scalar made{
      build.newLocal({about(variable).name, storage == Storage::Double ? ir::Type::Float : ir::Type::Int, slot, true})};
  if (uses.written[variable] && !uses.alwaysWritten[variable]) {
    contract.existsSlot = build.newSlots(1);
    made.exists = build.newLocal({about(variable).name + ".exists", ir::Type::Int, contract.existsSlot});
  }
  build.kernel.contract.scalars.push_back(contract);
  return scalars[variable] = made;
}

const Variables::Array& Variables::array(ir::VariableId variable, std::size_t dimensions) {
  if (const auto known = arrays.find(variable); known != arrays.end()) return known->second;
  const std::int32_t slot = build.newSlots(1 + static_cast<int>(dimensions));
  abi::KernelArray contract{.name = about(variable).key,
                            .copy = static_cast<std::uint32_t>(variable),
                            .storage = storageOf(variable),
                            .slot = static_cast<std::uint32_t>(slot),
                            .sizes = build.subject.expectations.sizesOf(variable)};
  Array made{build.kernel.contract.arrays.size()};
  if (contract.storage == Storage::Address)
    made.address = build.newLocal({about(variable).name + "()", ir::Type::Int, slot});
  if (contract.sizes.empty() || !build.isBold()) {
    contract.sizes.assign(dimensions, 0);
    for (std::int32_t i = 1; i <= std::ssize(contract.sizes); ++i)
      made.sizes.push_back(
          build.newLocal({about(variable).name + ".size" + std::to_string(i), ir::Type::Int, slot + i}));
  }
  build.kernel.contract.arrays.push_back(contract);
  return arrays[variable] = made;
}

// Creating a variable moves the arrays, so that is left to the plain code.
Place Variables::forWriting(ir::VariableId variable) {
  if (const LocalId exists = scalar(variable).exists; exists != ir::kNone) build.guard(build.get(exists));
  return {variable};
}

Place Variables::element(ir::VariableId variable, const std::vector<Value>& subscripts) {
  const Array& known = array(variable, subscripts.size());
  Value index = ir::kNone;
  for (std::size_t step = 0; step < subscripts.size(); ++step) {
    // Strings stay in the ROM's order, in which the first subscript runs fastest.
    const std::size_t i = known.address == ir::kNone ? step : subscripts.size() - 1 - step;
    const Value size = known.sizes.empty() ? build.integer(build.kernel.contract.arrays[known.inContract].sizes[i])
                                           : build.get(known.sizes[i]);
    if (const auto constant = build.constantOf(size)) {
      build.guard(build.inRange(subscripts[i], 0, *constant - 1));
    } else {
      build.guard(build.compare(subscripts[i], ir::kGreater | ir::kEqual, build.integer(0)));
      build.guard(build.compare(subscripts[i], ir::kLess, size));
    }
    index = step == 0 ? subscripts[i] : build.add(build.emit(Op::IntMultiply, {index, size}), subscripts[i]);
  }
  return {variable, index};
}

Number Variables::load(const Place& place) {
  const bool whole = isWhole(place.variable);
  const ir::Type type = whole ? ir::Type::Int : ir::Type::Float;
  const Value value =
      place.index == ir::kNone
          ? build.get(scalar(place.variable).local)
          : build.append({.op = Op::LoadArray, .type = type, .operands = {place.index}, .index = place.variable});
  // In a kernel that is to be built again, a variable may have changed its type after it was made.
  return build.typeOf(value) == ir::Type::Int ? Number::whole(value) : Number::stored(value);
}

void Variables::store(const Place& place, const Number& number) {
  const bool isExpectedWhole =
      build.isBold() && build.subject.expectations.of(place.variable).kind == Expected::Kind::Foreign;
  if (number.form == Number::Form::Quotient && isExpectedWhole && isWhole(place.variable)) {
    build.guess(numbers.dividesExactly(number));
    return store(place, Number::whole(numbers.floored(number)));
  }
  const bool isShort = about(place.variable).type == ir::VariableType::Integer;
  if (!isShort && !number.isWhole() && isWhole(place.variable)) floats.insert(place.variable);
  Value value = ir::kNone;
  if (isShort)
    value =
        numbers.within(number.form == Number::Form::Quotient ? number : numbers.settled(number), -INT16_MAX, INT16_MAX);
  else
    value = isWhole(place.variable) ? numbers.whole(number) : numbers.stored(number);
  if (place.index == ir::kNone) return build.set(scalar(place.variable).local, value);
  build.kernel.contract.arrays[arrays.at(place.variable).inContract].written = true;
  build.append({.op = Op::StoreArray, .operands = {place.index, value}, .index = place.variable});
}

Value Variables::descriptor(const Place& place) {
  if (place.index == ir::kNone) return build.get(scalar(place.variable).local);
  const Value offset = build.emit(Op::IntMultiply, {place.index, build.integer(kDescriptorSize)});
  return build.add(build.get(arrays.at(place.variable).address), offset);
}

void Variables::guessFirstValues() {
  for (const auto& [variable, known] : scalars) {
    const Expected& expected = build.subject.expectations.of(variable);
    if (!build.isBold() || !uses.readFirst[variable] || storageOf(variable) == Storage::Address || !isWhole(variable))
      continue;
    // One that the loop writes may not have been set yet.
    const bool mayBeZero = uses.written[variable] && !uses.onlyCounts[variable];
    const std::int32_t least = toInt(std::floor(mayBeZero ? std::min(expected.least, 0.0) : expected.least));
    const std::int32_t most = toInt(std::ceil(mayBeZero ? std::max(expected.most, 0.0) : expected.most));
    if (least != INT32_MIN || most != INT32_MAX) build.guess(build.inRange(build.get(known.local), least, most));
  }
  for (const auto& [variable, known] : arrays)
    for (const LocalId size : known.sizes)
      build.guard(build.inRange(build.get(size), 0, INT16_MAX));
}

}  // namespace typein::passes
