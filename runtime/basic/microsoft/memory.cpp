#include "runtime/basic/microsoft/memory.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/hooks.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

std::uint8_t tp_memory[65536 + 512];

namespace typein::microsoft {
namespace {

using basic::run;

constexpr int kWaitCycles = 14;

void exposeIfTouched(Address address) {
  if (!arrayCopies) return;
  const bool isPointer = address >= layout.variables && address <= layout.arraysEnd + 1;
  if (isPointer || (address >= wordAt(layout.arrays) && address < wordAt(layout.arraysEnd))) arrayCopies->expose();
}

}  // namespace

std::array<std::uint8_t, kPageCount> pageKinds;
bool variablesArePeeked = false;

std::uint8_t peek(Address address) {
  if (address >= wordAt(layout.variables) && address < wordAt(layout.arrays)) variablesArePeeked = true;
  exposeIfTouched(address);
  return pageKinds[address >> 8] & page::kReadsDevice ? machine->readDevice(address) : tp_memory[address];
}

void poke(Address address, std::uint8_t value) {
  exposeIfTouched(address);
  if (pageKinds[address >> 8] & page::kWritesDevice)
    machine->writeDevice(address, value);
  else
    tp_memory[address] = value;
}

extern "C" {

double tp_peek(int32_t address) {
  if (run.interrupted()) return 0;
  const Address kept = wordAt(layout.lineArgument);
  setWord(layout.lineArgument, address);
  const std::uint8_t value = peek(address);
  setWord(layout.lineArgument, kept);
  return value;
}

void tp_poke(int32_t address, int32_t value) {
  if (run.interrupted()) return;
  setWord(layout.lineArgument, address);
  leaveInAccumulator(value);
  poke(address, value);
  if (isInterpreterHook(address)) refuseInterpreterHooks();
}

void tp_wait(int32_t address, int32_t mask, int32_t flip) {
  if (run.interrupted()) return;
  setWord(layout.lineArgument, address);
  setWord(layout.targetPlace, mask | flip << 8);
  while (((peek(address) ^ flip) & mask) == 0 && !run.interrupted()) {
    run.cycles += kWaitCycles;
    if (run.timeIsDue()) run.keepTime();
  }
}

}  // extern "C"
}  // namespace typein::microsoft
