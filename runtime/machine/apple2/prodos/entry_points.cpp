#include "runtime/machine/apple2/prodos/entry_points.h"

#include "runtime/basic/microsoft/garbage.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/drives.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/power_on.h"
#include "runtime/machine/apple2/prodos/commands.h"
#include "runtime/machine/apple2/prodos/hooks.h"
#include "runtime/machine/apple2/prodos/mli/pages.h"
#include "runtime/machine/apple2/prodos/mli/volumes.h"
#include "runtime/machine/apple2/prodos/system_calls.h"
#include "runtime/machine/apple2/system.h"

#include <algorithm>

namespace typein::apple2::prodos {

using microsoft::layout;
using microsoft::processor;

namespace {

constexpr Address kReturnAtOnce = 0xBE9E;
constexpr Address kEmptySlot = 0x9AEE;

constexpr std::pair<Address, Address> kJumps[] = {
    {kWarmStartJump, kWarmStart},
    {kColdStartJump, kWarmStart},
    {kAmpersandJump, kObeyCommand},
    {kControlYJump, kWarmStart},
    {kWarmStart, 0xAC09},
    {kObeyCommand, 0xA685},
    {kAddedCommands, kReturnAtOnce},
    {0xBE09, 0x9AF0},  // ERROUT
    {0xBE0C, 0x9F90},  // PRINTERR
    {0xBEF5, 0xA2BD},  // GETBUFR
    {0xBEF8, 0xA309},  // FREEBUFR
};

void giveOutcome(bool succeeded) {
  processor.a = succeeded ? 0 : static_cast<std::uint8_t>(failure);
  processor.setFlag(cpu::Mos6502::kCarry, !succeeded);
}

void reserve() {
  int page = 0;
  giveOutcome(reservePages(processor.a, page));
  if (page != 0) processor.a = page;
}

void release() {
  freeReservedPages();
  giveOutcome(true);
}

void warmStart() {
  microsoft::clearVariables();
  returnToPrompt();
}

void callWithOwnList() {
  giveOutcome(callSystem(static_cast<Call>(processor.a)));
}

void translateError() {
  giveOutcome(failWith(errorFor(static_cast<mli::Error>(processor.a))));
}

// A replay has no printer, as the machine that traces are taken from has none.
void initialiseSlots() {
  if (!run.host().isReplay()) ram(kSlotsInUse) |= 1 << 1;
  for (int slot = 1; slot < kSlots; ++slot) {
    const Address card = ram(kSlotsInUse) & 1 << slot ? slotRom(slot) : kEmptySlot;
    setWord(kOutputSlots + 2 * slot, card);
    setWord(kInputSlots + 2 * slot, card);
  }
  setWord(kOutputSlots, kScreenOutput);
  setWord(kInputSlots, kKeyboardInput);
}

template <auto routine>
void underProDos() {
  if (system::require(system::Kind::ProDos)) routine();
}

constexpr microsoft::Service kServices[] = {
#define SERVICE(address, name, description, ...) {address, underProDos<__VA_ARGS__>},
#include "runtime/machine/apple2/prodos/services.def"
#undef SERVICE
};

}  // namespace

void initialise() {
  std::fill(&ram(kFirstByte), &ram(kDevices), 0);
  microsoft::collectionIsQuick = true;
  mli::initialise();
  markPages(kFirstByte >> 8, (kAfterCode - kFirstByte) >> 8, true);
  markPages(kWarmStart >> 8, 1, true);
  for (const auto& [place, target] : kJumps)
    placeJump(place, target);
  ram(kReturnAtOnce) = kReturnOpcode;
  setWord(kResetVector, kWarmStart);
  approveResetVector();
  initialiseSlots();
  initialiseLists();
  ram(kDefaultSlot) = ram(kSlot) = kDriveSlot;
  ram(kDefaultDrive) = ram(kDrive) = 1;
  ram(kBootMemoryTop) = layout.firstMemoryTop >> 8;
  ram(microsoft::applesoft::kTracing) = kOwnTraceFlag;
  setWord(kIntercepts, kOutputIntercept);
  setWord(kIntercepts + 2, kInputIntercept);
  connect();
  beginProgram();
}

void boot() {
  closeAllFiles();
  closeExec();
  monitor::selectOutput(0);
  monitor::selectInput(0);
  initialise();
  window::showText();
  window::home();
  setWord(layout.memoryTop, layout.firstMemoryTop);
  resetProgramStart();
  mli::putText(kPath, "STARTUP");
  setWord(kGiven, takes::kName);
  if (!getInformation() || !loadAndRun()) microsoft::interpreter::halt(basic::Halt::End);
}

std::span<const microsoft::Service> services() {
  return kServices;
}

}  // namespace typein::apple2::prodos
