#include "ir/passes/specialise/statement.h"

#include <algorithm>

namespace typein::passes {

using ir::Op;

static constexpr int kLargestByte = 0xff;
static constexpr int kLargestAddress = 0xffff;

Statement::Statement(KernelBuilder& build, Numbers& numbers, Variables& variables, const ir::Block& source,
                     Arguments arguments)
    : build(build), numbers(numbers), variables(variables), strings(build), arguments(std::move(arguments)),
      expectations(build.subject.expectations.valuesOf(source)) {
  strings.makeRoomFor(source);
  for (const ir::Instruction& instruction : source.instructions)
    results.push_back(translate(instruction, expectations[results.size()]));
}

Statement::Result Statement::translate(const ir::Instruction& instruction, const Expected& expected) {
  const Op op = instruction.op;
  const auto operand = [&](std::size_t i) { return number(instruction.operands[i]); };
  if (op >= Op::GetFloat && op <= Op::StoreString) return variableOperation(instruction);
  if (op >= Op::Literal && op <= Op::Val) return stringOperation(instruction);
  switch (op) {
  case Op::ConstInt:
  case Op::ConstFloat:
    return numbers.constant(instruction.constant);
  case Op::ToByte:
    cutFraction = cutFraction || !operand(0).isWhole();
    return Number::whole(numbers.within(operand(0), 0, kLargestByte));
  case Op::ToSubscript:
    return Number::whole(numbers.floored(operand(0)));
  case Op::ToAddress:
  case Op::Peek:
  case Op::Poke:
    return memoryOperation(instruction);
  case Op::Compare:
    return Number::truth(numbers.compare(operand(0), *build.constantOf(operand(2).value), operand(1)));
  case Op::IsTrue:
    return Number::truth(numbers.isTrue(operand(0)));
  case Op::Rnd:
    return random();
  case Op::CallFunction:
    return callFunction(instruction);
  case Op::NeedStack:
    deepest = std::max(deepest, *build.constantOf(operand(0).value));
    return {};
  default:
    break;
  }
  // What is left with no result keeps the FOR and GOSUB stack, which the loop's graph stands for.
  if (instruction.type == ir::Type::Void) return {};
  if (instruction.operands.size() == 1) return numbers.unary(op, operand(0), expected);
  return numbers.binary(op, operand(0), operand(1), expected);
}

Statement::Result Statement::variableOperation(const ir::Instruction& instruction) {
  const auto place = [&] { return std::get<Place>(results[instruction.operands.front()]); };
  switch (instruction.op) {
  case Op::GetFloat:
  case Op::GetInteger:
    return arguments.contains(instruction.variable) ? arguments.at(instruction.variable)
                                                    : variables.load({instruction.variable});
  case Op::GetString:
    return strings.load(variables.descriptor({instruction.variable}));
  case Op::Variable:
    return variables.forWriting(instruction.variable);
  case Op::Element:
  case Op::Target: {
    std::vector<Value> subscripts;
    subscripts.reserve(instruction.operands.size());
    for (const Value operand : instruction.operands)
      subscripts.push_back(integer(operand));
    return variables.element(instruction.variable, subscripts);
  }
  case Op::LoadFloat:
  case Op::LoadInteger:
    return variables.load(place());
  case Op::LoadString:
    return strings.load(variables.descriptor(place()));
  case Op::StoreFloat:
  case Op::StoreInteger:
    variables.store(place(), number(instruction.operands[1]));
    return {};
  case Op::StoreString:
    strings.store(variables.descriptor(place()), std::get<Text>(results[instruction.operands[1]]));
    return {};
  default:
    return {};
  }
}

Statement::Result Statement::stringOperation(const ir::Instruction& instruction) {
  const auto text = [&](std::size_t i) { return std::get<Text>(results[instruction.operands[i]]); };
  const auto whole = [&](std::size_t i) { return integer(instruction.operands[i]); };
  switch (instruction.op) {
  case Op::Literal:
    return strings.literal(whole(0), whole(1));
  case Op::Concatenate:
    return strings.concatenate(text(0), text(1));
  case Op::CompareStrings:
    return Number::truth(strings.compare(text(0), *build.constantOf(whole(2)), text(1)));
  case Op::Chr:
    return afterBytes(strings.character(whole(0)));
  case Op::Str:
    return strings.digits(numbers.unrounded(number(instruction.operands[0])));
  case Op::Val:
    return Number{.form = Number::Form::Wide, .value = strings.parse(text(0)), .mayBeFault = true};
  case Op::Len:
    return Number::whole(strings.length(text(0)));
  case Op::Asc:
    return Number::whole(strings.firstCode(text(0)));
  default:
    return afterBytes(
        strings.substring(instruction.op, text(0), whole(1), instruction.op == Op::Mid ? whole(2) : ir::kNone));
  }
}

Text Statement::afterBytes(Text text) {
  if (cutFraction) text.hazard = build.integer(kLargestAddress);
  return text;
}

Statement::Result Statement::memoryOperation(const ir::Instruction& instruction) {
  const Number& first = number(instruction.operands.front());
  if (instruction.op == Op::ToAddress) {
    const bool wraps = build.subject.program.traits->negativeAddresses && first.isWhole();
    const Value address = numbers.within(first, wraps ? -kLargestAddress : 0, kLargestAddress);
    return Number::whole(wraps ? build.emit(Op::IntAnd, {address, build.integer(kLargestAddress)}) : address);
  }
  build.kernel.contract.testsPages = true;
  build.guard(build.call(TYPEIN_CALLEE(tp_is_plain), {first.value}));
  if (instruction.op == Op::Peek) return Number::whole(build.call(TYPEIN_CALLEE(tp_byte_at), {first.value}));
  build.call(TYPEIN_CALLEE(tp_set_byte), {first.value, integer(instruction.operands[1])});
  return {};
}

Number Statement::callFunction(const ir::Instruction& instruction) {
  const Expectations::Function& function = build.subject.expectations.function(instruction.variable);
  const abi::KernelFunction inlined{build.subject.program.variables[instruction.variable].key,
                                    static_cast<std::uint16_t>(function.body->range.begin)};
  abi::Kernel& contract = build.kernel.contract;
  if (std::ranges::find(contract.functions, inlined.name, &abi::KernelFunction::name) == contract.functions.end()) {
    contract.functions.push_back(inlined);
    contract.text.push_back({function.body->range.begin, function.body->range.end + 1});
  }
  Arguments inner = arguments;
  inner[function.parameter] = numbers.settled(number(instruction.operands[0]));
  const Statement body(build, numbers, variables, *function.body, std::move(inner));
  deepest = std::max(deepest, *build.constantOf(integer(instruction.operands[1])) + body.stackDepth());
  return body.number(function.body->instructions.back().operands.front());
}

Number Statement::random() {
  build.kernel.contract.usesRandom = true;
  const LocalId seed = build.fixedLocal(TP_SEED_SLOT, "seed", ir::Type::Float);
  build.set(seed, build.call(TYPEIN_CALLEE(tp_next_random), {build.get(seed)}));
  return Number::stored(build.get(seed));
}

}  // namespace typein::passes
