// Going into fast routines, and what is learnt from the way that they come back.
#include "runtime/basic/run/run.h"

#include <algorithm>
#include <utility>

uint8_t tp_routines[TP_ROUTINES];
int32_t tp_wholes[TP_CELLS];
double tp_reals[TP_CELLS];
int32_t tp_places[TP_CELLS];
int32_t tp_sizes[TP_CELLS * TP_MOST_DIMENSIONS];
uint8_t tp_arrays[TP_CELLS];
uint8_t tp_pages[256];
uint32_t tp_charges[TP_CHARGES];
uint64_t tp_cycles;
uint64_t tp_horizon;
int64_t tp_lines_left;
int32_t tp_stack;
int32_t tp_deferred = -1;

namespace typein::basic {
namespace {

// With nobody watching, a routine runs for longer than the host asks: from 1 to 50 ms. It counts in 32 bits.
constexpr std::uint64_t kUnwatchedStride = std::uint64_t{1} << 31;

// Each variable is missing once, so that counts for little. Nor does a failure after a long run.
constexpr int kMostFailures = 1024;
constexpr int kWeightOfWrongGuess = 128;
constexpr std::uint64_t kLongRun = std::uint64_t{1} << 26;
constexpr int kGivenUp = -1;

}  // namespace

bool Run::tryRoutines(int index) {
  const std::vector<abi::Statement>& statements = currentProgram->statements;
  if (!routinesAllowed || tp_routines[statements[index].routine] == TP_DROPPED || !machine->enterRoutines())
    return false;
  isDisturbed = false;
  tp_horizon = cycles + kUnwatchedStride;
  if (world->isLive()) tp_horizon = std::min(tp_horizon, hostDeadline);
  const std::uint64_t began = cycles;
  int result = index;
  do {
    result = code->functions[currentProgram->routines[statements[result].routine].function](result);
    if (result != TP_RETURNED) continue;
    machine->followReturn();
    result = takeJump().value_or(0);
  } while (!interrupted() && !isDisturbed && result <= TP_STATEMENT_BITS && statements[result].isEntry &&
           cycles < tp_horizon);
  if (interrupted()) return true;

  const int next = result & TP_STATEMENT_BITS;
  const bool hasReason = next != result;  // For leaving that statement to the plain code.
  const bool ranOutOfTime = cycles >= tp_horizon && cycles > began;
  if (hasReason && !ranOutOfTime) declined = next;
  if (hasReason) noteFailure(result, cycles - began);
  machine->leaveRoutines(statements[next]);
  jump(next);
  return true;
}

void Run::noteFailure(int result, std::uint64_t lasted) {
  const int reason = result & ~TP_STATEMENT_BITS;
  const int routine = currentProgram->statements[result & TP_STATEMENT_BITS].routine;
  if (reason == TP_PLAIN || lasted > kLongRun || routine == abi::kNone) return;
  if (!currentProgram->routines[routine].hasFallback || failures[routine] == kGivenUp) return;
  failures[routine] += reason == TP_WRONG ? kWeightOfWrongGuess : 1;
  if (failures[routine] < kMostFailures) return;
  failures[routine] = kGivenUp;
  if (tp_routines[routine] == TP_BOLD) tp_routines[routine] = TP_CAUTIOUS;
}

void Run::enterFromRoutine(int index) {
  currentStatement = index;
  currentLine = statement().line;
  isInListing = true;
  machine->enterFromRoutine(statement());
}

void Run::catchUp() {
  if (tp_deferred >= 0) enterFromRoutine(std::exchange(tp_deferred, -1));
}

void Run::disturbRoutines() {
  catchUp();
  isDisturbed = true;
}

bool Run::routineMustLeave() {
  if (!machine->letsRoutineGoOn()) isDisturbed = true;
  return isDisturbed || interrupted();
}

void Run::resetRoutines() {
  const abi::Program& program = *currentProgram;
  failures.assign(program.routines.size(), 0);
  searchCycles.assign(program.cells.size(), 0);
  searchers.assign(program.cells.size(), {});
  for (std::uint32_t charge = 0; charge < program.charges.size(); ++charge) {
    tp_charges[charge] = program.charges[charge].cycles;
    for (const std::uint16_t cell : program.charges[charge].searches)
      searchers[cell].push_back(charge);
  }
}

void Run::restoreRoutines() {
  for (std::size_t routine = 0; routine < failures.size(); ++routine)
    tp_routines[routine] = failures[routine] == kGivenUp ? TP_CAUTIOUS : TP_BOLD;
}

void Run::setSearch(int cell, std::uint32_t search) {
  const std::uint32_t change = search - std::exchange(searchCycles[cell], search);
  for (std::size_t index = 0; change != 0 && index < searchers[cell].size(); ++index)
    tp_charges[searchers[cell][index]] += change;
}

// Any routine may hold a copy of a function's body.
void Run::dropRoutinesOf(int index) {
  const abi::Statement& changed = currentProgram->statements[index];
  if (changed.routine != abi::kNone) tp_routines[changed.routine] = TP_DROPPED;
  const auto& bodies = currentProgram->definitions;
  const auto body = std::ranges::lower_bound(bodies, changed.begin, {}, &abi::Definition::begin);
  if (body != bodies.end() && body->begin <= changed.end) std::fill_n(tp_routines, failures.size(), TP_DROPPED);
}

}  // namespace typein::basic

void tp_enter(int32_t statement) {
  typein::basic::run.enterFromRoutine(statement);
}

int32_t tp_is_disturbed() {
  return typein::basic::run.routineMustLeave();
}
