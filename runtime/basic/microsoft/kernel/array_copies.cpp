#include "runtime/basic/microsoft/kernel/array_copies.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"

#include <algorithm>
#include <cmath>

namespace typein::microsoft::kernel {
namespace {

using abi::Storage;

constexpr int kDimensionCountOffset = kArrayHeaderSize - 1;

struct Copy {
  std::int32_t name = 0;
  std::uint32_t index = 0;
  Storage storage = Storage::Int;
  int offset = 0;  // Of its header, from the start of the arrays, which moves whenever a simple variable is created.
  int count = 0;
  bool isDirty = false;
  std::int32_t least = INT32_MAX;  // No whole element lies outside these.
  std::int32_t most = INT32_MIN;

  Address header() const { return wordAt(layout.arrays) + offset; }
  void* elements() const { return basic::run.application().arrays[index]; }
  Address placeOf(int position) const { return firstElement(header()) + position * elementSize(name); }

  // From a position in the ROM's order, where the first subscript runs fastest.
  int nativeIndex(int position) const {
    int result = 0;
    const int last = dimensionsOf(header()) - 1;
    for (int dimension = 0; dimension < last; ++dimension) {
      const int size = sizeOf(header(), dimension);
      result = (result + position % size) * sizeOf(header(), dimension + 1);
      position /= size;
    }
    return result + position;
  }

  void writeBack(int position) const {
    const int at = nativeIndex(position);
    const Address place = placeOf(position);
    if (storage == Storage::Double) return storeFloat(place, static_cast<double*>(elements())[at]);
    if (storage == Storage::Int) return storeFloat(place, static_cast<std::int32_t*>(elements())[at]);
    const std::int16_t value = static_cast<std::int16_t*>(elements())[at];
    tp_memory[place] = value >> 8;
    tp_memory[place + 1] = value;
  }

  // Gives false if the copy cannot hold the element.
  bool readIn(int position) {
    const int at = nativeIndex(position);
    const double value = storage == Storage::Short ? loadInteger(placeOf(position)) : loadFloat(placeOf(position));
    if (storage == Storage::Double) {
      static_cast<double*>(elements())[at] = value;
      return true;
    }
    if (!isInt(value)) return false;
    const auto whole = static_cast<std::int32_t>(value);
    least = std::min(least, whole);
    most = std::max(most, whole);
    if (storage == Storage::Int) static_cast<std::int32_t*>(elements())[at] = whole;
    if (storage == Storage::Short) static_cast<std::int16_t*>(elements())[at] = static_cast<std::int16_t>(whole);
    return true;
  }

  // A kernel leaves only its promise about the elements, which may be looser than the next one needs.
  void measure() {
    least = INT32_MAX;
    most = INT32_MIN;
    for (int at = 0; at < count; ++at) {
      const std::int32_t whole = storage == Storage::Int ? static_cast<std::int32_t*>(elements())[at]
                                                         : static_cast<std::int16_t*>(elements())[at];
      least = std::min(least, whole);
      most = std::max(most, whole);
    }
  }

  void writeBackAllBut(int spared) const {
    for (int position = 0; isDirty && position < count; ++position)
      if (position != spared) writeBack(position);
  }
};

class Keeper final : public ArrayCopies {
public:
  bool hold(const abi::KernelArray& array, Address header) {
    const auto fits = [&](const Copy& copy) { return copy.least >= array.least && copy.most <= array.most; };
    const auto held = std::ranges::find(copies, array.name, &Copy::name);
    if (held != copies.end()) {
      if (held->index == array.copy && !fits(*held)) held->measure();
      if (held->index == array.copy) return fits(*held);
      drop(held, abi::kNone);
    }
    Copy copy{array.name, array.copy, array.storage, header - wordAt(layout.arrays), 1};
    for (int dimension = 0; dimension < dimensionsOf(header); ++dimension)
      copy.count *= sizeOf(header, dimension);
    for (int position = 0; position < copy.count; ++position)
      if (!copy.readIn(position)) return false;
    copies.push_back(copy);
    arrayCopies = this;
    return fits(copy);
  }

  void lend(const abi::KernelArray& array) {
    const auto held = std::ranges::find(copies, array.name, &Copy::name);
    if (held == copies.end() || !array.written) return;
    held->isDirty = true;
    held->least = array.least;
    held->most = array.most;
  }

  void beforeLoad(Address element) override {
    for (const Copy& copy : copies)
      if (const int position = positionIn(copy, element); position >= 0 && copy.isDirty) copy.writeBack(position);
  }

  void afterStore(Address element) override {
    for (auto copy = copies.begin(); copy != copies.end(); ++copy) {
      const int position = positionIn(*copy, element);
      if (position >= 0 && !copy->readIn(position)) return drop(copy, position);
    }
  }

  void expose() override {
    for (const Copy& copy : copies)
      copy.writeBackAllBut(abi::kNone);
    copies.clear();
    arrayCopies = nullptr;
  }

private:
  static int positionIn(const Copy& copy, Address element) {
    const int distance = element - copy.placeOf(0);
    return distance >= 0 && distance < copy.count * elementSize(copy.name) ? distance / elementSize(copy.name) : -1;
  }

  void drop(std::vector<Copy>::iterator copy, int spared) {
    copy->writeBackAllBut(spared);
    copies.erase(copy);
  }

  std::vector<Copy> copies;
};

Keeper keeper;

}  // namespace

int dimensionsOf(Address header) {
  return tp_memory[header + kDimensionCountOffset];
}

Address firstElement(Address header) {
  return header + kArrayHeaderSize + 2 * dimensionsOf(header);
}

// The sizes are stored last first, each with its high byte first.
int sizeOf(Address header, int dimension) {
  const Address size = firstElement(header) - 2 * (dimension + 1);
  return tp_memory[size] << 8 | tp_memory[size + 1];
}

bool holdArray(const abi::KernelArray& array, Address header) {
  return keeper.hold(array, header);
}

void lendArray(const abi::KernelArray& array) {
  keeper.lend(array);
}

bool isInt(double value) {
  return std::fabs(value) <= INT32_MAX && static_cast<std::int32_t>(value) == value;
}

}  // namespace typein::microsoft::kernel
