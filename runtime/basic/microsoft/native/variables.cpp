#include "runtime/basic/microsoft/native/variables.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/timing/microsoft.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace typein::microsoft::native {
namespace {

using abi::Storage;
using basic::run;

// Letting go and taking hold again must cost little beside what the plain code takes over this many cycles.
constexpr int kCyclesPerByteHeld = 1024;
constexpr std::uint64_t kBytesForAnyHolding = 256;

// One value, in its cell or in an array's copy.
class Slot {
public:
  explicit Slot(int cell)
      : storage(run.program().cells[cell].storage), whole(&tp_wholes[cell]), real(&tp_reals[cell]) {}

  Slot(const abi::Cell& array, int index) : storage(array.storage) {
    void* const* copies = run.application().arrays;
    if (storage == Storage::Whole) narrow = static_cast<std::int16_t*>(copies[array.wholes]) + index;
    if (storage == Storage::Tagged) whole = static_cast<std::int32_t*>(copies[array.wholes]) + index;
    if (storage == Storage::Tagged || storage == Storage::Real)
      real = static_cast<double*>(copies[array.reals]) + index;
  }

  // A zero keeps its stray bytes for as long as it is not changed.
  void writeTo(Address place) const {
    if (storage == Storage::Whole) putInteger(place, narrow ? *narrow : *whole);
    if (storage != Storage::Real && storage != Storage::Tagged) return;
    const double value = storage == Storage::Real ? *real : tp_untag(*whole, *real);
    if (value != 0 || tp_memory[place] != 0) putFloat(place, value);
  }

  // Gives the value as an integer, or TP_NOT_WHOLE.
  std::int32_t readFrom(Address place) const {
    if (storage == Storage::Place) return 0;
    return take(storage == Storage::Whole ? integerInMemory(place) : floatInMemory(place));
  }

  std::int32_t take(double value) const {
    const std::int32_t tag = tp_tag_of(value);
    if (narrow) *narrow = tag;
    if (whole) *whole = tag;
    if (real) *real = value;
    return tag;
  }

private:
  Storage storage;
  std::int16_t* narrow = nullptr;
  std::int32_t* whole = nullptr;
  double* real = nullptr;
};

struct HeldArray {
  int cell = 0;
  int first = 0;  // From the start of the arrays.
  int count = 0;
  int size = 0;  // Of an element.

  const abi::Cell& described() const { return run.program().cells[cell]; }

  // In memory the first subscript runs fastest.
  Slot slotOf(int position) const {
    const std::int32_t* sizes = &tp_sizes[cell * TP_MOST_DIMENSIONS];
    int index = 0;
    for (std::size_t dimension = 0; dimension + 1 < described().sizes.size(); ++dimension) {
      index = (index + position % sizes[dimension]) * sizes[dimension + 1];
      position /= sizes[dimension];
    }
    return {described(), index + position};
  }
};

bool isHolding = false;
bool hasGrown = false;
std::uint64_t worthHoldingAt = 0;

int arraysBegin = 0;
std::vector<int> scalars;  // The cell of each entry of the table that has been seen, or kNone.
std::vector<HeldArray> arrays;
int arraysSeen = 0;
int bytesOfArraysSeen = 0;

int cellOf(int name, bool isArray) {
  const std::vector<abi::Cell>& cells = run.program().cells;
  const auto found =
      std::ranges::find_if(cells, [&](const abi::Cell& cell) { return cell.name == name && cell.isArray == isArray; });
  const auto cell = static_cast<int>(found - cells.begin());
  // Of two entries with one name, the ROM sees only the first.
  return found == cells.end() || tp_places[cell] != 0 ? abi::kNone : cell;
}

Address placeOf(const HeldArray& array, int position) {
  return arraysBegin + array.first + position * array.size;
}

void readElement(const HeldArray& array, int position) {
  const std::int32_t tag = array.slotOf(position).readFrom(placeOf(array, position));
  const abi::Cell& cell = array.described();
  const bool guessesRange = cell.storage == Storage::Tagged || cell.storage == Storage::Whole;
  if (!guessesRange || (tag >= cell.least && tag <= cell.most) || tp_arrays[array.cell] != TP_AS_GUESSED) return;
  tp_arrays[array.cell] = TP_USABLE;
  run.disturbRoutines();
}

void holdNewScalars() {
  for (int entry = heldBegin + std::ssize(scalars) * kVariableSize; entry + kVariableSize <= arraysBegin;
       entry += kVariableSize) {
    const int cell = cellOf(wordAt(entry), false);
    if (cell != abi::kNone) {
      tp_places[cell] = entry + kNameSize;
      Slot(cell).readFrom(entry + kNameSize);
      run.setSearch(cell, scalars.size() * timing::kVariablePassed);
    }
    scalars.push_back(cell);
  }
}

// Gives the number of elements, or 0 if the array is not of the shape that was compiled for.
int takeShape(int cell, Address header) {
  const abi::Cell& expected = run.program().cells[cell];
  if (rankOf(header) != std::ssize(expected.sizes)) return 0;
  std::uint64_t count = 1;
  for (int dimension = 0; dimension < rankOf(header); ++dimension) {
    const int size = sizeOf(header, dimension);
    if (expected.sizes[dimension] != 0 && expected.sizes[dimension] != size) return 0;
    tp_sizes[cell * TP_MOST_DIMENSIONS + dimension] = size;
    count *= size;
  }
  const bool fits =
      count <= expected.capacity && firstElement(header) + static_cast<int>(count) * elementSize(expected.name) <=
                                        std::min(endOfArray(header), heldEnd);
  return fits ? static_cast<int>(count) : 0;
}

void holdArray(int cell, Address header) {
  tp_places[cell] = firstElement(header);
  run.setSearch(cell, arraysSeen * timing::kArrayPassed);
  const HeldArray array{cell, firstElement(header) - arraysBegin, takeShape(cell, header), elementSize(wordAt(header))};
  if (array.count == 0) return;
  tp_arrays[cell] = TP_AS_GUESSED;
  arrays.push_back(array);
  for (int position = 0; position < array.count && array.described().storage != Storage::Place; ++position)
    readElement(array, position);
}

void holdNewArrays() {
  for (const HeldArray& array : arrays)
    tp_places[array.cell] = placeOf(array, 0);
  for (int header = arraysBegin + bytesOfArraysSeen; header < heldEnd && endOfArray(header) > header; ++arraysSeen) {
    if (const int cell = cellOf(wordAt(header), true); cell != abi::kNone) holdArray(cell, header);
    header = endOfArray(header);
    bytesOfArraysSeen = header - arraysBegin;
  }
}

void forgetCells() {
  const std::size_t count = run.program().cells.size();
  std::fill_n(tp_wholes, count, 0);
  std::fill_n(tp_reals, count, 0);
  std::fill_n(tp_places, count, 0);
  std::fill_n(tp_arrays, count, TP_UNUSABLE);
  for (std::size_t cell = 0; cell < count; ++cell)
    run.setSearch(static_cast<int>(cell), 0);
}

// Gives the array that holds this address, and the position of its element.
const HeldArray* arrayAt(Address address, int& position) {
  for (const HeldArray& array : arrays) {
    const int offset = address - placeOf(array, 0);
    if (offset < 0 || offset >= array.count * array.size) continue;
    position = offset / array.size;
    return &array;
  }
  return nullptr;
}

int scalarAt(Address address) {
  const std::size_t entry = (address - heldBegin) / kVariableSize;
  return entry < scalars.size() ? scalars[entry] : abi::kNone;
}

}  // namespace

int heldBegin = 0;
int heldEnd = 0;

bool hold() {
  if (isHolding && !hasGrown) return true;
  if (!isHolding) {
    const int begin = wordAt(layout.variables);
    const int middle = wordAt(layout.arrays);
    const bool isSound = begin >= kInputBuffer && begin <= middle && middle <= wordAt(layout.arraysEnd) &&
                         (middle - begin) % kVariableSize == 0;
    if (run.cycles < worthHoldingAt || !isSound) return false;
    forgetCells();
    heldBegin = begin;
    arraysBegin = middle;
    heldEnd = wordAt(layout.arraysEnd);
    isHolding = true;
  }
  hasGrown = false;
  holdNewScalars();
  holdNewArrays();
  watchVariables(heldBegin, heldEnd);
  return true;
}

void release() {
  if (!isHolding) return;
  for (const int cell : scalars)
    if (cell != abi::kNone) Slot(cell).writeTo(tp_places[cell]);
  for (const HeldArray& array : arrays)
    for (int position = 0; position < array.count && array.described().storage != Storage::Place; ++position)
      array.slotOf(position).writeTo(placeOf(array, position));
  worthHoldingAt = run.cycles + (kBytesForAnyHolding + heldEnd - heldBegin) * kCyclesPerByteHeld;
  scalars.clear();
  arrays.clear();
  arraysSeen = bytesOfArraysSeen = heldBegin = heldEnd = 0;
  isHolding = false;
  watchVariables(0, 0);
  run.disturbRoutines();
}

void writeOut(Address address) {
  int position = 0;
  if (address < arraysBegin) {
    if (const int cell = scalarAt(address); cell != abi::kNone) Slot(cell).writeTo(tp_places[cell]);
  } else if (const HeldArray* array = arrayAt(address, position)) {
    array->slotOf(position).writeTo(placeOf(*array, position));
  }
}

void readIn(Address place) {
  int position = 0;
  if (place < arraysBegin) {
    if (const int cell = scalarAt(place); cell != abi::kNone) Slot(cell).readFrom(tp_places[cell]);
  } else if (const HeldArray* array = arrayAt(place, position)) {
    readElement(*array, position);
  }
}

void takeFloat(Address place, double value) {
  const int cell = place < arraysBegin ? scalarAt(place) : abi::kNone;
  const Storage storage = cell == abi::kNone ? Storage::Place : run.program().cells[cell].storage;
  if ((storage == Storage::Real || storage == Storage::Tagged) && tp_places[cell] == place)
    Slot(cell).take(value);
  else
    readIn(place);
}

void write(Address address, std::uint8_t byte) {
  int position = 0;
  const bool isOfScalar = address < arraysBegin;
  const bool isOfValue =
      isOfScalar ? (address - heldBegin) % kVariableSize >= kNameSize : arrayAt(address, position) != nullptr;
  if (isOfValue)
    writeOut(address);
  else
    release();
  if (std::exchange(tp_memory[address], byte) == byte || !isOfValue) return;
  readIn(address);
  if (isOfScalar) run.disturbRoutines();
}

void arraysMoved(int distance) {
  if (!isHolding) return;
  arraysBegin += distance;
  heldEnd = wordAt(layout.arraysEnd);
  hasGrown = true;
  watchVariables(heldBegin, heldEnd);
  run.disturbRoutines();
}

void noticePointers() {
  const bool areKept = wordAt(layout.variables) == heldBegin && wordAt(layout.arrays) == arraysBegin &&
                       wordAt(layout.arraysEnd) == heldEnd;
  if (!areKept) release();
}

}  // namespace typein::microsoft::native
