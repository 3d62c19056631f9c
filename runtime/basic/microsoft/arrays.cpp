// The array table, which follows the simple variables.
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/native/variables.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft.h"

#include <cstdarg>
#include <cstring>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr int kLengthOffset = 2;
constexpr int kRankOffset = 4;
constexpr int kDefaultSize = 11;
constexpr int kClearCyclesPerByte = 11;

struct Search {
  Address header = 0;
  int passed = 0;
  bool isEndless = false;
  bool overflows = false;
};

// The ROM stops only exactly at the end of the table, so a spoilt length sends it on through memory.
Search searchArrays(int name) {
  Search search;
  const int end = wordAt(layout.arraysEnd);
  for (int header = wordAt(layout.arrays); header != end; ++search.passed) {
    if (wordAt(header) == name) {
      search.header = header;
      break;
    }
    const int length = wordAt(header + kLengthOffset);
    search.isEndless = length == 0;
    header += length;
    search.overflows = header >= kMemorySize;
    if (search.isEndless || search.overflows) break;
  }
  return search;
}

Address lookUpArray(int name) {
  const Search search = searchArrays(name);
  run.cycles += search.passed * timing::kArrayPassed;
  setWord(layout.variableName, name);
  if (search.isEndless) run.refuse("the arrays have been overwritten, and the machine might search them for ever");
  if (search.overflows) failInOperation(Error::BadSubscript, 0);
  return search.header;
}

// With no last subscripts given, each is 10.
Address createArray(int name, int rank, std::span<const int> lastSubscripts) {
  const Address header = wordAt(layout.arraysEnd);
  const int elements = header + kArrayHeaderSize + 2 * rank;
  if (!makeRoom(elements)) return 0;
  setWord(header, name);
  tp_memory[header + kRankOffset] = rank;

  int size = elementSize(name);
  for (int i = 0; i < rank && size < kMemorySize; ++i) {
    const int count = lastSubscripts.empty() ? kDefaultSize : lastSubscripts[rank - 1 - i] + 1;
    tp_memory[header + kArrayHeaderSize + 2 * i] = count >> 8;
    tp_memory[header + kArrayHeaderSize + 2 * i + 1] = count;
    size *= count;
  }
  if (size >= kMemorySize) fail(Error::OutOfMemory);
  if (run.interrupted() || !makeRoom(elements + size)) return 0;

  std::memset(tp_memory + elements, 0, size);
  run.cycles += size * kClearCyclesPerByte;
  setWord(layout.arraysEnd, elements + size);
  setWord(header + kLengthOffset, elements + size - header);
  native::arraysMoved(0);
  return header;
}

// The first subscript runs fastest, and the header has the last one's size first.
Address indexInto(Address header, int name, std::span<const int> subscripts) {
  const std::uint8_t* sizes = tp_memory + header + kArrayHeaderSize;
  bool fits = tp_memory[header + kRankOffset] == subscripts.size();
  Address index = 0;
  int deeper = 2;  // The subscripts wait on the stack.
  for (auto subscript = subscripts.rbegin(); fits && subscript != subscripts.rend(); ++subscript, sizes += 2) {
    deeper -= 2;
    const unsigned size = sizes[0] << 8 | sizes[1];
    fits = static_cast<unsigned>(*subscript) < size;
    index = index * size + *subscript;
  }
  if (!fits) {
    failInOperation(Error::BadSubscript, deeper);
    return 0;
  }
  const Address place = sizes - tp_memory + index * elementSize(name);
  setWord(layout.variablePlace, place);
  return place;
}

class Subscripts {
public:
  Subscripts(int count, std::va_list arguments) : count(count < kMostSubscripts ? count : kMostSubscripts) {
    for (int i = 0; i < this->count; ++i)
      values[i] = va_arg(arguments, int32_t);
  }

  std::span<const int> all() const { return {values, values + count}; }

private:
  int count;
  int values[kMostSubscripts];
};

}  // namespace

Address findArray(int name) {
  return searchArrays(name).header;
}

int rankOf(Address header) {
  return tp_memory[header + kRankOffset];
}

int sizeOf(Address header, int dimension) {
  const int size = header + kArrayHeaderSize + 2 * (rankOf(header) - 1 - dimension);
  return tp_memory[size] << 8 | tp_memory[size + 1];
}

Address firstElement(Address header) {
  return header + kArrayHeaderSize + 2 * rankOf(header);
}

int endOfArray(Address header) {
  return header + wordAt(header + kLengthOffset);
}

Address elementPlace(int name, std::span<const int> subscripts) {
  Address header = lookUpArray(name);
  if (!header && !run.interrupted()) header = createArray(name, static_cast<int>(subscripts.size()), {});
  return header ? indexInto(header, name, subscripts) : 0;
}

void dimension(int name, std::span<const int> lastSubscripts) {
  if (lookUpArray(name)) failInOperation(Error::RedimensionedArray, 2);
  if (!run.interrupted()) createArray(name, static_cast<int>(lastSubscripts.size()), lastSubscripts);
}

extern "C" {

int32_t tp_element(int32_t name, int32_t count, ...) {
  if (run.interrupted()) return 0;
  std::va_list arguments;
  va_start(arguments, count);
  const Subscripts subscripts(count, arguments);
  va_end(arguments);
  return elementPlace(name, subscripts.all());
}

void tp_dim(int32_t name, int32_t count, ...) {
  if (run.interrupted()) return;
  std::va_list arguments;
  va_start(arguments, count);
  const Subscripts subscripts(count, arguments);
  va_end(arguments);
  dimension(name, subscripts.all());
}

}  // extern "C"
}  // namespace typein::microsoft
