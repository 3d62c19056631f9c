// BASIC run from a copy in RAM, which a program has changed. The interpreter obeys changed words, tables and a few
// well-known instructions. Any other change needs the ROM's own code around it, and then the processor runs all of
// BASIC.
#include "runtime/basic/microsoft/compiled_text.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/own_rom.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "runtime/host/roms.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/rom.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/machine.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace typein::c64 {
namespace {

using basic::run;
using microsoft::layout;
using microsoft::interpreter::Patches;

constexpr int kRomSize = 0x2000;
constexpr Address kEndOfBasic = 0xE4AC;  // It goes on into the KERNAL's chip.
constexpr Address kEmptyAscBranch = 0xB78F;
constexpr std::uint8_t kBranchToZero = 5;

struct Range {
  Address first;
  Address last;
};

constexpr Range kStatements = {kStatementTable, kFunctionTable - 1};
constexpr Range kFunctionsOfOneArgument = {kFunctionTable, 0xA079};
constexpr Range kStartOfGoto = {kGotoRoutine, kGotoRoutine + 2};

constexpr Range kObeyed[] = {
    {0xA004, 0xA00B},  // CBMBASIC
    kStatements,
    kFunctionsOfOneArgument,
    {kKeywords, 0xA389},  // The keywords and the messages
    kStartOfGoto,
    {kQuestionMark, kQuestionMark},
    {0xACFC, 0xAD1D},  // INPUT's messages
    {kDefaultDevice, kDefaultDevice},
    {0xE45F, 0xE4AB},  // The power-on message
    {kFirstTextColour, kFirstTextColour},
    {kFirstBorderColour, kFirstBackgroundColour},
};

// The places in BASIC's code at which the run has to be told what is happening.
enum Landmark : Address {
  kErrorIsPrinted = 0xA43A,
  kReadyIsPrinted = 0xA474,
  kCommandIsAwaited = 0xA483,
  kCommandIsRead = 0xA486,
  kLineIsStored = 0xA52A,
  kNextStatement = 0xA7AE,
  kLineBegins = 0xA7D8,
  kBreakIsPrinted = 0xA851,
};

std::vector<std::uint8_t> reviewedCopy;  // Empty while the ROM is switched in.
std::optional<Address> unknownPatch;
Patches knownPatches;

bool processorRunsBasic = false;
basic::Halt comingHalt = basic::Halt::End;
std::string comingMessage;

bool isChanged(Range range) {
  for (int address = range.first; address <= range.last; ++address)
    if (tp_memory[address] != romByte(address)) return true;
  return false;
}

std::optional<Address> changedEntry(Range table, int index) {
  const auto low = static_cast<Address>(table.first + 2 * index);
  const auto high = static_cast<Address>(low + 1);
  if (index < 0 || high > table.last || !isChanged({low, high})) return std::nullopt;
  return wordAt(low);
}

bool isObeyed(Address address) {
  if (address == kEmptyAscBranch) return tp_memory[address] == kBranchToZero;
  return std::ranges::any_of(kObeyed, [=](Range range) { return address >= range.first && address <= range.last; });
}

std::optional<Address> firstUnknownPatch(int begin, int end) {
  for (int address = begin; address < end; ++address)
    if (tp_memory[address] != romByte(address) && !isObeyed(address)) return address;
  return std::nullopt;
}

// One in the KERNAL comes first, since nothing can run that.
std::optional<Address> findUnknownPatch() {
  std::optional<Address> patch;
  if (!board.kernalVisible) patch = firstUnknownPatch(kEndOfBasic, microsoft::kMemorySize);
  if (!patch) patch = firstUnknownPatch(kBasicRom, kBasicRomEnd);
  if (!patch && !board.kernalVisible) patch = firstUnknownPatch(kKernalRom, kEndOfBasic);
  return patch;
}

std::vector<std::uint8_t> visibleCopy() {
  std::vector<std::uint8_t> copy;
  if (!board.basicVisible) copy.assign(tp_memory + kBasicRom, tp_memory + kBasicRom + kRomSize);
  if (!board.kernalVisible) copy.insert(copy.end(), tp_memory + kKernalRom, tp_memory + kKernalRom + kRomSize);
  return copy;
}

void reviewCopy() {
  unknownPatch = std::nullopt;
  knownPatches = {};
  if (board.basicVisible) return;
  unknownPatch = findUnknownPatch();
  knownPatches.routines = isChanged(kStatements) || isChanged(kFunctionsOfOneArgument);
  knownPatches.jumps = isChanged(kStartOfGoto) ? kGotoRoutine : 0;
  knownPatches.emptyAscIsZero = tp_memory[kEmptyAscBranch] == kBranchToZero;
}

void handOverToProcessor(Address patch) {
  const std::string what =
      "BASIC is to run from RAM, which is not a copy of the ROM at address " + std::to_string(patch);
  if (patch >= kEndOfBasic) return run.refuse(what);
  if (!microsoft::hasOwnRomAt(kBasicRom) || !microsoft::hasOwnRomAt(kKernalRom))
    return run.refuse(what + std::string(host::kRomWouldHelp));
  microsoft::exposeVariables();
  processorRunsBasic = true;
  microsoft::jumpToMachineCode(kNextStatement);
}

void passLandmark(Address address) {
  switch (address) {
  case kLineBegins:
    run.beginInterpreted(abi::kNone, wordAt(layout.currentLine), true);
    break;
  case kErrorIsPrinted:
    comingHalt = basic::Halt::Error;
    comingMessage = microsoft::describeError(microsoft::processor.x);
    break;
  case kBreakIsPrinted:
    comingHalt = basic::Halt::Break;
    break;
  case kReadyIsPrinted:
    run.reachPrompt(std::exchange(comingHalt, basic::Halt::End), std::exchange(comingMessage, {}), {},
                    microsoft::machine->hasCommandsWaiting());
    break;
  case kCommandIsAwaited:
  case kCommandIsRead:
    run.awaitCommand(address == kCommandIsAwaited);
    break;
  case kLineIsStored:
    run.commandSucceeded();
    break;
  }
}

}  // namespace

// After a change the statement begins again, since it may no longer be run as it was compiled.
void Machine::followRamCopy() {
  processorRunsBasic = false;
  if (board.basicVisible && reviewedCopy.empty()) return;
  if (std::vector<std::uint8_t> copy = visibleCopy(); copy != reviewedCopy) {
    reviewedCopy = std::move(copy);
    reviewCopy();
    microsoft::doubtText();
    return microsoft::interpreter::goOnAtText();
  }
  if (unknownPatch && !run.interrupted()) handOverToProcessor(*unknownPatch);
}

Patches Machine::patches() const {
  return knownPatches;
}

Address Machine::replacedStatement(std::uint8_t token) const {
  const std::optional<Address> entry = changedEntry(kStatements, token - microsoft::kFirstToken);
  return entry ? *entry + 1 : 0;
}

Address Machine::replacedFunction(std::uint8_t token) const {
  constexpr int kFirstFunction = 0xB4;
  return changedEntry(kFunctionsOfOneArgument, token - kFirstFunction).value_or(0);
}

bool Machine::runsAsWritten(Address address) {
  const bool isInBasic =
      (address >= kBasicRom && address < kBasicRomEnd) || (address >= kKernalRom && address < kEndOfBasic);
  if (!processorRunsBasic || board.basicVisible || !isInBasic) return false;
  passLandmark(address);
  return true;
}

}  // namespace typein::c64
