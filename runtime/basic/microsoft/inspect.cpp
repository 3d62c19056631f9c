// Variables as a debugger sees them.
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/position.h"
#include "runtime/basic/run/run.h"
#include "typein/debug.h"

#include <map>
#include <string>
#include <utility>

namespace typein::microsoft {

static Address findPlace(int name, int count, const int32_t* subscripts) {
  if (count == 0) return findVariable(name);
  const Address header = findArray(name);
  if (!header || rankOf(header) != count) return 0;
  int position = 0;
  for (int dimension = count - 1; dimension >= 0; --dimension) {
    const int size = sizeOf(header, dimension);
    if (subscripts[dimension] < 0 || subscripts[dimension] >= size) return 0;
    position = position * size + subscripts[dimension];
  }
  return firstElement(header) + position * elementSize(name);
}

extern "C" {

double tp_inspect_number(int32_t variable, int32_t count, const int32_t* subscripts) {
  const Address place = findPlace(variable, count, subscripts);
  if (!place) return 0;
  return isIntegerName(variable) ? loadInteger(place) : loadFloat(place);
}

// The machine's own codes are kept: for plain text they are ASCII, and the debugger shows the rest as numbers.
const char* tp_inspect_string(int32_t variable, int32_t count, const int32_t* subscripts) {
  static std::map<std::pair<int, int>, std::string> texts;
  const Address place = findPlace(variable, count, subscripts);
  const Text text = place ? textOf(place) : Text();
  return texts[{variable, count}].assign(text.begin(), text.end()).c_str();
}

const char* tp_inspect_gosubs() {
  return basic::listGosubs(basic::run.program(), gosubLines(stackPointer()));
}

}  // extern "C"
}  // namespace typein::microsoft
