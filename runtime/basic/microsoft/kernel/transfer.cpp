#include "runtime/basic/microsoft/kernel/transfer.h"

#include "runtime/basic/microsoft/kernel/array_copies.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/kernel.h"

#include <algorithm>

namespace typein::microsoft::kernel {
namespace {

using abi::Storage;
using basic::run;

// In the high half of a slot. It is a NaN to a double, and a kernel clears it when it writes an integer.
constexpr std::uint64_t kUnwritten = 0xffffffff00000000;
constexpr int kFirstPlainPage = 2;
constexpr int kEmptyDescriptor = sizeof tp_memory - kDescriptorSize;  // Nothing writes to the last spare bytes.

// One that POS or IF has left behind counts against the three.
bool hasTemporaries() {
  constexpr int kFirstTemporary = 3;
  return tp_memory[layout.nextTemporary] != layout.nextTemporary + kFirstTemporary;
}

bool isPlain(std::uint32_t begin, std::uint32_t end) {
  if (begin < wordAt(layout.arraysEnd) && end >= std::min(programBase, wordAt(layout.variables))) return false;
  for (std::uint32_t page = begin >> 8; page <= (end - 1) >> 8; ++page)
    if (page < kFirstPlainPage || !isPlainRam(static_cast<int>(page))) return false;
  return true;
}

bool stackIsReady(const abi::Kernel& kernel) {
  int depth = 0;
  for (const abi::KernelFrame& frame : kernel.adopted) {
    const std::optional<LoopFrame> loop = openLoop(depth++);
    if (!loop || loop->place != findVariable(frame.name) || loop->body != static_cast<int>(frame.statement) + 1)
      return false;
    tp_slots[frame.slot].real = loop->limit;
    tp_slots[frame.slot + 1].real = loop->step;
  }
  const int room = stackPointer() + depth * kLoopFrameSize - static_cast<int>(kernel.stackDepth) - layout.stackFloor;
  tp_slots[TP_STACK_ROOM_SLOT].whole = room;
  tp_slots[TP_CALLS_SLOT].whole = 0;
  for (; !kernel.loopNames.empty() && openLoop(depth); ++depth)
    for (const std::int32_t name : kernel.loopNames)
      if (findVariable(name) == openLoop(depth)->place) return false;
  return room >= 0;
}

bool codeIsReady(const abi::Kernel& kernel) {
  const auto isUnchanged = [](const abi::Span& text) {
    return textIsUnchanged(static_cast<int>(text.begin), static_cast<int>(text.end));
  };
  const auto isDefined = [](const abi::KernelFunction& function) {
    const Address place = findVariable(function.name);
    return place && wordAt(place) == programBase + function.body;
  };
  return std::ranges::all_of(kernel.text, isUnchanged) && std::ranges::all_of(kernel.functions, isDefined);
}

Readiness loadScalar(const abi::KernelScalar& scalar) {
  const Address place = findVariable(scalar.name);
  if (scalar.existsSlot != abi::kNone) tp_slots[scalar.existsSlot].whole = place != 0;
  if (!place && scalar.written && scalar.existsSlot == abi::kNone) return Readiness::NotYet;
  tp_slot& slot = tp_slots[scalar.slot];
  slot.bits = kUnwritten;
  if (scalar.storage == Storage::Address) slot.whole = place ? place : kEmptyDescriptor;
  if (scalar.storage == Storage::Address || !scalar.read) return Readiness::Ready;

  const double value = !place ? 0 : scalar.storage == Storage::Short ? loadInteger(place) : loadFloat(place);
  if (scalar.storage == Storage::Double)
    slot.real = value;
  else if (isInt(value))
    slot.bits = kUnwritten | static_cast<std::uint32_t>(static_cast<std::int32_t>(value));
  else
    return Readiness::WrongGuess;
  return Readiness::Ready;
}

void storeScalar(const abi::KernelScalar& scalar) {
  const tp_slot& slot = tp_slots[scalar.slot];
  const Address place = findVariable(scalar.name);
  if (!scalar.written || !place || scalar.storage == Storage::Address || (slot.bits & kUnwritten) == kUnwritten) return;
  if (scalar.storage == Storage::Short) return assignInteger(place, slot.whole);
  storeFloat(place, scalar.storage == Storage::Int ? slot.whole : slot.real);
}

// A header that was POKEd may claim more elements than there is room for.
bool isSound(Address header, const abi::KernelArray& array) {
  if (dimensionsOf(header) != std::ssize(array.sizes)) return false;
  std::int64_t bytes = elementSize(array.name);
  for (int dimension = 0; dimension < dimensionsOf(header) && bytes < kMemorySize; ++dimension)
    bytes *= sizeOf(header, dimension);
  return bytes > 0 &&
         firstElement(header) + bytes <= std::min<int>(header + wordAt(header + 2), wordAt(layout.arraysEnd));
}

Readiness loadArray(const abi::KernelArray& array) {
  const Address header = findArray(array.name);
  if (header ? !isSound(header, array) : array.sizes.front() != 0) return Readiness::NotYet;
  tp_slots[array.slot].whole = header ? firstElement(header) : 0;
  for (int dimension = 0; dimension < std::ssize(array.sizes); ++dimension) {
    const int size = header ? sizeOf(header, dimension) : 0;
    if (array.sizes[dimension] != 0 && array.sizes[dimension] != size) return Readiness::WrongGuess;
    tp_slots[array.slot + 1 + dimension].whole = size;
  }
  return !header || array.storage == Storage::Address || holdArray(array, header) ? Readiness::Ready
                                                                                  : Readiness::WrongGuess;
}

void loadFixedSlots(const abi::Kernel& kernel) {
  tp_slots[TP_CYCLES_SLOT].bits = run.cycles;
  tp_slots[TP_DEADLINE_SLOT].bits = run.kernelDeadline();
  tp_slots[TP_PROGRAM_SLOT].whole = programBase;
  tp_slots[TP_STRINGS_SLOT].whole = wordAt(layout.strings);
  tp_slots[TP_ARRAYS_END_SLOT].whole = wordAt(layout.arraysEnd);
  tp_slots[TP_ROM_SLOT].whole = layout.isApple();
  if (kernel.usesRandom) tp_slots[TP_SEED_SLOT].real = number::unpack(tp_memory + layout.seed);
  for (int page = 0; kernel.testsPages && page < kPageCount; ++page)
    tp_plain_pages[page] = isPlain(page << 8, (page + 1) << 8);
}

void push(const abi::KernelFrame& frame) {
  const abi::Statement& statement = run.program().statements[frame.statement];
  if (!frame.isLoop) return pushGosub(statement);
  pushLoop(statement, findVariable(frame.name), tp_slots[frame.slot].real, tp_slots[frame.slot + 1].real);
}

}  // namespace

Readiness prepare(const abi::Kernel& kernel) {
  if (!stackIsReady(kernel) || !codeIsReady(kernel)) return Readiness::NotYet;
  // A zero that the ROM has computed keeps stray bytes, which only the plain code leaves in a variable.
  if (kernel.testsPages && variablesArePeeked) return Readiness::NotYet;
  if (kernel.usesStrings && hasTemporaries()) return Readiness::NotYet;
  for (const abi::KernelScalar& scalar : kernel.scalars)
    if (const Readiness readiness = loadScalar(scalar); readiness != Readiness::Ready) return readiness;
  for (const abi::Span& addresses : kernel.plainMemory)
    if (!isPlain(addresses.begin, addresses.end)) return Readiness::WrongGuess;
  for (const abi::KernelArray& array : kernel.arrays)
    if (const Readiness readiness = loadArray(array); readiness != Readiness::Ready) return readiness;

  for (const abi::KernelArray& array : kernel.arrays)
    lendArray(array);
  loadFixedSlots(kernel);
  stackPointer() += kernel.adopted.size() * kLoopFrameSize;
  return Readiness::Ready;
}

void writeBack(const abi::Kernel& kernel, const abi::KernelExit& exit) {
  run.cycles = tp_slots[TP_CYCLES_SLOT].bits;
  for (const abi::KernelScalar& scalar : kernel.scalars)
    storeScalar(scalar);
  if (kernel.usesStrings) setWord(layout.strings, tp_slots[TP_STRINGS_SLOT].whole);
  if (kernel.usesRandom) std::ranges::copy(number::pack(tp_slots[TP_SEED_SLOT].real), tp_memory + layout.seed);
  for (int depth = 0; depth < std::ssize(exit.frames); ++depth) {
    push(exit.frames[depth]);
    for (int call = 0; depth + 1 == exit.recursionAfter && call < tp_slots[TP_CALLS_SLOT].whole; ++call)
      std::ranges::for_each(kernel.recursions[tp_calls[call]], push);
  }
}

}  // namespace typein::microsoft::kernel
