// Simple variables, and loading and storing the value at any place.
#include "runtime/basic/microsoft/variables.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/native/variables.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/run/run.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <cstring>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr int kSearchCyclesPerByte = timing::kVariablePassed / kVariableSize;
constexpr int kMoveCyclesPerByte = 16;
constexpr int kCreationCycles = 240;

// Where in the table each name was last found. It is only a hint: the entry there must still have the name.
std::uint16_t lastFound[0x10000];

// Under --math fast: the double that was last stored at each address.
double fullValues[kMemorySize];

Address searchVariables(int name) {
  const int first = wordAt(layout.variables);
  const int end = wordAt(layout.arrays);
  for (int entry = first; entry < end; entry += kVariableSize) {
    if (wordAt(entry) != name) continue;
    lastFound[name] = entry - first;
    return entry + kNameSize;
  }
  return 0;
}

// The ROM searches from the start every time. Only a search that succeeds is counted here.
Address lookUp(int name) {
  const Address place = findVariable(name);
  setWord(layout.variableName, name);
  if (!place) return 0;
  run.cycles += (place - kNameSize - wordAt(layout.variables)) * kSearchCyclesPerByte;
  setWord(layout.variablePlace, place);
  return place;
}

Address createVariable(int name) {
  const Address entry = wordAt(layout.arrays);
  const Address end = wordAt(layout.arraysEnd);
  if (!makeRoom(end + kVariableSize)) return 0;
  const int arraysSize = std::max(end - entry, 0);
  moveValues(entry + kVariableSize, entry, arraysSize);
  run.cycles += kCreationCycles + Address(entry - wordAt(layout.variables)) * kSearchCyclesPerByte +
                arraysSize * kMoveCyclesPerByte;
  setWord(layout.arrays, entry + kVariableSize);
  setWord(layout.arraysEnd, end + kVariableSize);

  std::memset(tp_memory + entry, 0, kVariableSize);
  setWord(entry, name);
  native::arraysMoved(kVariableSize);
  setWord(layout.variablePlace, entry + kNameSize);
  return entry + kNameSize;
}

// What an assignment leaves in FAC and FORPNT.
void noteStore(Address place, double value) {
  leaveInAccumulator(value);
  setWord(layout.targetPlace, place);
}

}  // namespace

void exposeVariables() {
  native::release();
  doubtText();
}

bool holdsBasic(int begin, int end) {
  const bool meetsVariables = begin < wordAt(layout.arraysEnd) && end > wordAt(layout.variables);
  const bool meetsProgram = begin < programBase + std::ssize(run.program().image) && end > programBase;
  return meetsVariables || meetsProgram;
}

void exposeMemory(int begin, int end) {
  if (holdsBasic(begin, end)) exposeVariables();
}

Address findVariable(int name) {
  const int entry = wordAt(layout.variables) + lastFound[name];
  return entry < wordAt(layout.arrays) && wordAt(entry) == name ? entry + kNameSize : searchVariables(name);
}

Address variablePlace(int name) {
  if (const Address place = lookUp(name)) return place;
  if (layout.isApple()) return createVariable(name);
  if (name == kClockStringName) return layout.missingVariable;
  if (name != kClockName && name != kStatusName) return createVariable(name);
  fail(Error::Syntax);
  return 0;
}

double integerInMemory(Address place) {
  return static_cast<std::int16_t>(tp_memory[place] << 8 | tp_memory[place + 1]);
}

double floatInMemory(Address place) {
  if (fastMath &&
      std::ranges::equal(packNearest(fullValues[place]), std::span(tp_memory + place, sizeof(number::Packed))))
    return fullValues[place];
  return tp_float_at(place);
}

void putInteger(Address place, int value) {
  tp_memory[place] = value >> 8;
  tp_memory[place + 1] = value;
}

void putFloat(Address place, double rounded) {
  if (!fastMath) return tp_set_float(place, rounded);
  fullValues[place] = rounded;
  std::ranges::copy(packNearest(rounded), tp_memory + place);
}

double loadInteger(Address place) {
  native::beforeRead(place);
  return integerInMemory(place);
}

double loadFloat(Address place) {
  native::beforeRead(place);
  if (tp_memory[place] == 0) std::copy_n(tp_memory + place, newestZero.size(), newestZero.begin());
  return floatInMemory(place);
}

void storeFloat(Address place, double rounded) {
  putFloat(place, rounded);
  if (native::isHeld(place)) native::takeFloat(place, rounded);
}

void moveValues(Address to, Address from, int size) {
  size = std::min(size, kMemorySize - std::max(to, from));
  std::memmove(tp_memory + to, tp_memory + from, size);
  if (fastMath) std::memmove(fullValues + to, fullValues + from, size * sizeof(double));
}

void assignFloat(Address place, double value) {
  value = rounded(value);
  if (run.interrupted()) return;
  storeFloat(place, value);
  if (value == 0) std::ranges::copy(newestZero, tp_memory + place);
  noteStore(place, value);
}

void assignInteger(Address place, double value) {
  const int whole = toInteger(rounded(value)) - (!fastMath && tp_exact_stores_one_less(value) ? 1 : 0);
  if (run.interrupted()) return;
  putInteger(place, whole);
  native::afterStore(place);
  noteStore(place, value);
}

extern "C" {

double tp_get_float(int32_t name) {
  const Address place = run.interrupted() ? 0 : lookUp(name);
  return place ? loadFloat(place) : 0;
}

double tp_get_integer(int32_t name) {
  const Address place = run.interrupted() ? 0 : lookUp(name);
  return place ? loadInteger(place) : 0;
}

int32_t tp_get_string(int32_t name) {
  if (run.interrupted()) return 0;
  const Address place = lookUp(name);
  return place ? place : layout.missingVariable;
}

int32_t tp_variable(int32_t name) {
  return run.interrupted() ? 0 : variablePlace(name);
}

double tp_load_float(int32_t place) {
  if (run.interrupted()) return 0;
  return loadFloat(place);
}

double tp_load_integer(int32_t place) {
  if (run.interrupted()) return 0;
  return loadInteger(place);
}

int32_t tp_load_string(int32_t place) {
  return place;
}

void tp_store_float(int32_t place, double value) {
  assignFloat(place, value);
}

void tp_store_integer(int32_t place, double value) {
  assignInteger(place, value);
}

void tp_store_string(int32_t place, int32_t string) {
  if (!run.interrupted()) assignString(place, string);
}

}  // extern "C"
}  // namespace typein::microsoft
