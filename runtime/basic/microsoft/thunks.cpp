#include "runtime/basic/microsoft/thunks.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <string>

namespace typein::microsoft {
namespace {

using basic::run;

// A function is a variable that holds these.
constexpr int kBodyOffset = 0;
constexpr int kParameterOffset = 2;
constexpr int kFirstByteOffset = 4;

constexpr int kValueSize = 5;
constexpr int kSavedPointersSize = 4;  // Pushed after the parameter's old value.

Yield yielded;

void rejectText(abi::Reader reader, Address text) {
  const int offset = text - programBase;
  const abi::Statement& statement = run.statement();
  if (reader != abi::Reader::Function && offset >= statement.begin && offset <= statement.end)
    fail(Error::Syntax);
  else
    run.refuse("BASIC is asked to evaluate the text at address " + std::to_string(text) + ", which was not compiled");
}

}  // namespace

std::optional<Yield> readText(abi::Reader reader, Address& text) {
  text = skipBlanks(text);
  const abi::Thunk* thunk = run.findThunk(reader, text - programBase);
  if (!thunk) rejectText(reader, text);
  if (run.interrupted() || !requireUnchanged(thunk->begin, thunk->end + 1)) return std::nullopt;
  run.call(*thunk);
  if (run.interrupted()) return std::nullopt;
  text = programBase + thunk->end;
  return yielded;
}

extern "C" {

void tp_yield_float(double value) {
  yielded = {.number = value};
}

void tp_yield_string(int32_t string) {
  yielded = {.string = static_cast<Address>(string)};
}

void tp_yield_variable(int32_t name, int32_t place) {
  yielded = {.name = name, .place = static_cast<Address>(place)};
}

void tp_define(int32_t function, int32_t parameter, int32_t offset) {
  if (run.interrupted()) return;
  const Address body = skipBlanks(programBase + offset);
  setWord(function + kBodyOffset, body);
  setWord(function + kParameterOffset, parameter);
  tp_memory[function + kFirstByteOffset] = tp_memory[body];
}

// An error leaves the parameter overwritten, and its old value on the stack.
double tp_call_function(int32_t name, double argument, int32_t depth) {
  const Address function = run.interrupted() ? 0 : variablePlace(name);
  if (!function) return 0;
  const Address parameter = wordAt(function + kParameterOffset);
  if (parameter >> 8 == 0) fail(Error::UndefinedFunction);
  argument = rounded(argument);
  if (run.interrupted() || !stackHasRoom(depth)) return 0;

  const std::uint8_t outerStack = stackPointer();
  const int outerDepth = statementDepth;
  statementDepth = depth;
  abandonStatement();
  statementDepth = 0;
  const Address saved = kStackPage + stackPointer() + 1 + kSavedPointersSize;
  moveValues(saved, parameter, kValueSize);
  storeFloat(parameter, argument);

  Address body = wordAt(function + kBodyOffset);
  const std::optional<Yield> result = readText(abi::Reader::Function, body);
  if (!result) return 0;
  moveValues(parameter, saved, kValueSize);
  stackPointer() = outerStack;
  statementDepth = outerDepth;
  return result->number;
}

}  // extern "C"
}  // namespace typein::microsoft
