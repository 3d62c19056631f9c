#include "runtime/basic/microsoft/machine_code.h"

#include "runtime/basic/microsoft/accumulator.h"
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/own_rom.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/charset/filler.h"
#include "runtime/host/roms.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>

namespace typein::microsoft {
namespace {

using basic::run;
using Stop = cpu::Mos6502::Stop;

constexpr int kServiceCycles = 20;
constexpr int kC64UsrToken = 0xB7;
constexpr int kApplesoftUsrToken = 0xD5;

enum class Activity : std::uint8_t { Basic, Instructions, BetweenInstructions, Service };
Activity activity = Activity::Basic;

std::vector<Service> table;
bool redirected = false;  // The service that is running has called continueAt.

class DeviceBus final : public cpu::Mos6502::Bus {
public:
  std::uint8_t read(std::uint16_t address) override {
    const std::uint64_t deadline = beforeAccess();
    const std::uint8_t value = peek(address);
    afterAccess(deadline);
    return value;
  }

  void write(std::uint16_t address, std::uint8_t value) override {
    const std::uint64_t deadline = beforeAccess();
    poke(address, value);
    afterAccess(deadline);
  }

private:
  static std::uint64_t beforeAccess() {
    if (activity == Activity::Instructions) run.cycles = processor.cycles;
    return run.nextDeadline();
  }

  static void afterAccess(std::uint64_t deadline) {
    if (activity == Activity::Instructions && (run.interrupted() || run.nextDeadline() < deadline))
      processor.requestStop();
  }
};

DeviceBus bus;

std::string inHexAndDecimal(Address address) {
  char text[sizeof "$FFFF (65535)"];
  std::snprintf(text, sizeof text, "$%04X (%u)", address, address);
  return text;
}

bool isRom(Address address) {
  return (pageKinds[address >> 8] & page::kRunsServices) != 0;
}

const Service* serviceAt(Address address) {
  if (!isRom(address) && tp_memory[address] != 0 && !isCopyOfOwnRom(address)) return nullptr;
  const auto found = std::ranges::lower_bound(table, address, {}, &Service::address);
  return found != table.end() && found->address == address ? &*found : nullptr;
}

void serve(const Service& service) {
  activity = Activity::Service;
  const bool outer = std::exchange(redirected, false);
  run.cycles += kServiceCycles;
  service.perform();
  if (!redirected && !run.interrupted()) processor.rts();
  redirected = outer;
}

void runInstructions() {
  activity = Activity::Instructions;
  processor.cycles = run.cycles;
  const Stop stop = processor.trapping[processor.pc >> 8] ? processor.step() : processor.run(run.nextDeadline());
  run.cycles = processor.cycles;
  activity = Activity::Service;
  noticeChanges();

  const Address address = processor.pc;
  if (stop == Stop::Break && address != kReturnToCaller && !serviceAt(address)) machine->breakInstruction(address);
  if (stop == Stop::Jam) run.refuse("machine code jams the processor at " + inHexAndDecimal(address));
  if (stop == Stop::Unstable)
    run.refuse("the opcode at " + inHexAndDecimal(address) + " works differently from one processor to the next");
}

// Goes on until the code returns to C++ or an event is pending.
void execute() {
  const Activity outer = activity;
  while (!run.interrupted() && processor.pc != kReturnToCaller) {
    const Service* service = machine->runsAsWritten(processor.pc) ? nullptr : serviceAt(processor.pc);
    if (run.interrupted()) break;
    if (service)
      serve(*service);
    else if (isRom(processor.pc) && !hasOwnRomAt(processor.pc))
      run.refuse("the ROM routine at " + inHexAndDecimal(processor.pc) + " is not one that typein provides" +
                 std::string(host::kRomWouldHelp));
    else
      runInstructions();
    activity = Activity::BetweenInstructions;
    if (run.timeIsDue() && !run.interrupted() && processor.pc != kReturnToCaller) run.keepTime();
  }
  activity = outer;
}

// `enter` sends the processor somewhere, in such a way that it will come back to where it was.
template <typename Enter>
void callWith(Enter enter) {
  run.catchUp();
  const Address resume = std::exchange(processor.pc, kReturnToCaller);
  const bool outer = redirected;
  enter();
  execute();
  processor.pc = resume;
  redirected = outer;
}

void executeInPlaceOfBasic() {
  execute();
  if (!run.interrupted()) run.refuse("machine code has lost its way back to BASIC");
}

void beginHandOver(int offset) {
  moveText(programBase + offset);
  processor.pushWord(layout.statementReturn);
  statementDepth = 0;
}

// The machine would run into the zero that ends the line, and stop with no word of why.
bool refusesUnfilledRem(Address address) {
  const Address start = wordAt(layout.programStart);
  const std::span text(tp_memory + start, std::max(wordAt(layout.variables), start) - start);
  if (!charset::isInUnfilledRem(text, address - start, layout.isApple() ? charset::kApplesoftRem : charset::kC64Rem))
    return false;
  run.refuse(charset::kUnfilledRem);
  return true;
}

double callUsr() {
  if (refusesUnfilledRem(wordAt(layout.usrJump + 1))) return 0;
  const Address text = skipBlanks(textPointer());
  // As the ROM's dispatch leaves them: the jump's page, and twice the token.
  processor.a = layout.usrJump >> 8;
  processor.y = 2 * (layout.isApple() ? kApplesoftUsrToken : kC64UsrToken) & 0xFF;
  callMachineCode(layout.usrJump);
  if (skipBlanks(textPointer()) != text && !run.interrupted()) machine->textWasMovedFrom(text);
  if (holdsString()) fail(Error::TypeMismatch);
  return run.interrupted() ? 0 : accumulator();
}

}  // namespace

cpu::Mos6502 processor(tp_memory, bus);

void installServices() {
  table = serviceTable(layout.rom, machine->services());
  processor.trapping[kReturnToCaller >> 8] = true;
}

bool isService(Address address) {
  return serviceAt(address) != nullptr;
}

void continueAt(Address address) {
  processor.pc = address;
  redirected = true;
}

void callMachineCode(Address address) {
  if (!run.interrupted()) callWith([address] { processor.jsr(address, kReturnToCaller); });
}

void callFunctionRoutine(Address address) {
  if (run.interrupted()) return;
  callWith([address] {
    processor.jsr(address, kReturnToCaller);
    processor.pushWord(kC64RequireNumber - 1);
  });
}

void jumpToMachineCode(Address address) {
  processor.pc = address;
  executeInPlaceOfBasic();
}

void takeInterrupt() {
  callWith([] { processor.irq(); });
}

void takeNonMaskableInterrupt() {
  callWith([] { processor.nmi(); });
}

bool isRunningInstructions() {
  return activity == Activity::Instructions || activity == Activity::BetweenInstructions;
}

void handOverStatement(Address address, int offset) {
  if (run.interrupted()) return;
  beginHandOver(offset);
  services::currentCharacter();
  jumpToMachineCode(address);
}

void Machine::sys(Address address) {
  continueAt(address);
}

void Machine::breakInstruction(Address address) {
  run.refuse("machine code reaches a BRK at " + inHexAndDecimal(address));
}

extern "C" {

void tp_sys(int32_t address, int32_t offset) {
  if (run.interrupted() || refusesUnfilledRem(address)) return;
  beginHandOver(offset);
  giveNumber(address);
  services::accumulatorToAddress();
  const std::uint8_t stack = processor.s + kReturnAddressSize;
  machine->sys(address);
  executeInPlaceOfBasic();
  // Code that has simply returned need not cost a fast routine its place.
  if (!run.isInterpreting() && processor.s == stack && textPointer() == programBase + run.statement().end)
    run.takeJump();
}

double tp_usr(double value) {
  if (run.interrupted()) return 0;
  giveNumber(value);
  return callUsr();
}

double tp_usr_string(int32_t string) {
  if (run.interrupted()) return 0;
  giveString(string);
  return callUsr();
}

}  // extern "C"
}  // namespace typein::microsoft
