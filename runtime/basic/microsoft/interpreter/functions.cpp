// The built-in functions, and calls of FN.
#include "runtime/basic/microsoft/accumulator.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/expressions.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

namespace typein::microsoft::interpreter {
namespace {

using basic::run;
using NumericFunction = double (*)(double);

NumericFunction numericFunction(Token token) {
  switch (token) {
  case Token::Abs:
    return tp_abs;
  case Token::Atn:
    return tp_atn;
  case Token::Cos:
    return tp_cos;
  case Token::Exp:
    return tp_exp;
  case Token::Int:
    return tp_int;
  case Token::Log:
    return tp_log;
  case Token::Rnd:
    return tp_rnd;
  case Token::Sgn:
    return tp_sgn;
  case Token::Sin:
    return tp_sin;
  case Token::Sqr:
    return tp_sqr;
  case Token::Tan:
    return tp_tan;
  default:
    return nullptr;
  }
}

Value argument(int depth) {
  next();
  const Value value = bracketed(depth + kKeptToken + kCall);
  operationDepth = depth + kCall;
  return value;
}

// The ROM converts the argument `deeper` bytes further down the stack than the function began.
int narrowed(int32_t (*conversion)(double), const Value& value, int deeper) {
  operationDepth += deeper;
  return conversion(requireNumber(value));
}

Value substring(Token token, int depth) {
  next();
  expect(Token::LeftBracket);
  const Value whole = expression(depth + kKeptToken);
  expect(Token::Comma);
  const Address text = requireString(whole);
  const int inner = depth + kKeptToken + kKeptString;
  const int first = byte(inner);
  const int length = token == Token::Mid && accept(Token::Comma) ? byte(inner + kCall) : kLongestString;
  expect(Token::RightBracket);
  operationDepth = depth + kCall;
  if (token == Token::Mid) return Value::text(tp_mid(text, first, length));
  return Value::text((token == Token::Left ? tp_left : tp_right)(text, first));
}

double userFunction(int depth) {
  next();
  const int key = functionName();
  const double value = requireNumber(bracketed(depth + kKeptFunction + kCall));
  return tp_call_function(key, value, depth + kKeptByFunction);
}

// USR, FRE and POS take an argument of either type. POS does not even free a temporary string.
double untyped(Token token, const Value& value) {
  if (token == Token::Pos) return tp_pos();
  if (token == Token::Usr) return value.isString ? tp_usr_string(value.string) : tp_usr(value.number);
  if (value.isString) tp_discard(value.string);
  return tp_fre();
}

Value replacement(Address routine, int depth) {
  const Value value = argument(depth);
  if (run.interrupted()) return {};
  if (value.isString)
    giveString(value.string);
  else
    giveNumber(value.number);
  callFunctionRoutine(routine);
  return resultOfMachineCode();
}

}  // namespace

Value function(Token token, int depth) {
  const Address routine = extensions.patches.routines ? machine->replacedFunction(tp_memory[textPointer()]) : 0;
  if (routine != 0) return replacement(routine, depth);
  if (const NumericFunction apply = numericFunction(token)) return {apply(requireNumber(argument(depth)))};
  switch (token) {
  case Token::Asc:
    return {tp_asc(requireString(argument(depth)))};
  case Token::Len:
    return {tp_len(requireString(argument(depth)))};
  case Token::Val:
    return {tp_val(requireString(argument(depth)))};
  case Token::Str:
    return Value::text(tp_str(requireNumber(argument(depth))));
  case Token::Chr:
    return Value::text(tp_chr(narrowed(tp_to_byte, argument(depth), kCall)));
  case Token::Peek:
    return {tp_peek(narrowed(tp_to_address, argument(depth), kKeptByPeek + kCall))};
  case Token::Left:
  case Token::Right:
  case Token::Mid:
    return substring(token, depth);
  case Token::Usr:
  case Token::Fre:
  case Token::Pos:
    return {untyped(token, argument(depth))};
  case Token::Fn:
    return {userFunction(depth)};
  default:
    return machine->interpretOperand(token, depth);
  }
}

}  // namespace typein::microsoft::interpreter
