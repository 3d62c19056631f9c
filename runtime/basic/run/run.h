// The state of one run: where the program is, the clock, and the event that is pending.
#pragma once

#include "runtime/abi/manifest.h"
#include "runtime/basic/run/machine.h"
#include "runtime/host/host.h"
#include "typein/routine.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein::basic {

// Why a program has come back to the prompt. STOP counts as a break, and after an empty line it is idle.
enum class Halt : std::uint8_t { Idle, End, Break, Error };

class Run {
public:
  // A machine's tp_main is `return run.main(*application, machine, argc, argv)`. Manifest and host are ready by the
  // time Machine::start is called, and the manifest before the host asks anything of the machine.
  int main(const tp_application& compiled, Machine& emulated, int argc, char** argv);

  const abi::Manifest& manifest() const { return contents; }
  const tp_application& application() const { return *code; }
  host::Host& host() const { return *world; }

  // Where the program is.
  const abi::Program& program() const { return *currentProgram; }
  int programIndex() const { return static_cast<int>(currentProgram - contents.programs.data()); }
  const abi::Statement& statement() const { return currentProgram->statements[currentStatement]; }
  int line() const { return currentLine; }
  void enterProgram(int index);  // Follow it with a jump.

  int statementFrom(int offset) const;  // The first that begins there or later; at worst the one that ends the program.
  int statementFromLine(int line) const;  // The start of the first line with that number or a higher one; likewise.
  const abi::Definition* findDefinition(int offset) const;
  void call(const abi::Definition& body) const { code->functions[body.function](0); }

  // Compiled statements are a cache of the text. One that has been dropped is interpreted.
  bool isCompiled(int statement) const { return !dropped[statement]; }
  void dropStatement(int statement);
  void restoreStatements();
  bool isInterpreting() const { return interprets; }

  // The interpreter's tp_begin, less the statement's cycles. `statement` is the compiled one that was written at this
  // place, or kNone; `line` is kNone for a typed command. Gives true if the statement must not run.
  bool beginInterpreted(int statement, int line, bool startsLine);

  // Events. The first one stands, except that an end replaces a jump or an error.
  bool interrupted() const { return pending != Event::None; }
  bool hasEnded() const { return pending == Event::End; }
  host::Ending ending() const { return outcome.ending; }
  void jump(int statement);
  void interpret();      // Goes on in the interpreter, at the machine's own place.
  bool takeInterpret();  // For the interpreter: takes that event back, if it is the one that is pending.
  std::optional<int> takeJump();
  void fail(int errorCode);  // For Machine::handleError.
  // Ends the run. A message is told on standard error, after the position of the current statement.
  void end(host::Ending ending, std::string_view message = {}, std::string report = {});
  void refuse(std::string_view what) { end(host::Ending::NotEmulated, what); }
  // Takes back a pending error, for a ROM routine that catches it.
  std::optional<int> takeError();

  // The prompt: prompt.cpp. In place of `end`, where the machine would show it. Gives true if the run goes on there,
  // because someone is to type or because the program has left work, such as keys in a buffer.
  bool reachPrompt(Halt halt, std::string_view message = {}, std::string report = {}, bool hasWork = false);
  bool startsAtPrompt() const { return contents.settings.startsAtPrompt; }
  void awaitCommand(bool awaits) { awaitsCommand = awaits; }  // Around the reading of a line at the prompt.
  void commandSucceeded();                                    // One that does not come back through reachPrompt.
  // Call this before waiting for a key. If only the program's own work was to be typed, the run ends.
  bool mayWaitForKey();

  // Keys. Both end the run when input has run out or the player has quit, so look at interrupted() after no key.
  std::optional<std::uint8_t> pollKey();
  std::optional<std::uint8_t> waitKey();  // Time goes on meanwhile. Also gives no key if that leaves an event pending.

  // Time, in the machine's cycles. Whatever runs long inside one statement calls keepTime when timeIsDue.
  static constexpr std::uint64_t& cycles = tp_cycles;
  bool timeIsDue() const { return cycles >= deadline; }
  std::uint64_t nextDeadline() const { return deadline; }
  void keepTime();
  void wakeBy(std::uint64_t cycle);  // A timer was set: Machine::advance is wanted no later than this.

  // Fast routines: routines.cpp.
  void catchUp();          // With a statement that was deferred, before anything that depends on where the program is.
  void disturbRoutines();  // Something that they take for known has changed.
  void setSearch(int cell, std::uint32_t cycles);  // What it costs the machine to find this variable.
  void enterFromRoutine(int index);                // tp_enter
  bool routineMustLeave();                         // tp_is_disturbed

  bool begin(int index);  // tp_begin
  int settle();           // tp_settle

private:
  enum class Event : std::uint8_t { None, Jump, Interpret, Error, End };

  void trampoline();
  void handleErrors();
  bool leaveIfDropped(int index);
  void countLine();
  bool tryRoutines(int index);
  void noteFailure(int result, std::uint64_t lasted);
  void resetRoutines();
  void restoreRoutines();
  void dropRoutinesOf(int statement);
  void switchTier(bool toInterpreter);
  std::string statistics();
  void giveHint(Halt halt) const;
  std::string explain(host::Ending ending, std::string_view message) const;
  std::optional<std::uint8_t> accept(host::KeyAnswer answer);

  const tp_application* code = nullptr;
  abi::Manifest contents;
  Machine* machine = nullptr;
  host::Host* world = nullptr;
  class Meter* meter = nullptr;

  const abi::Program* currentProgram = nullptr;
  int currentStatement = 0;
  bool isInListing = true;  // Otherwise the interpreter is in text that was not compiled, and only its line is known.
  int currentLine = 0;
  bool programChanged = false;  // Since the trampoline last called into it.
  std::vector<std::uint32_t> statementAtOffset;

  std::vector<std::uint8_t> dropped;
  bool onlyInterprets = false;

  bool interprets = false;
  std::uint64_t tierBegan = 0;
  std::uint64_t tierCycles[2] = {};  // Compiled, and interpreted.

  std::optional<bool> wantsPrompt;  // Nothing, unless the build or an option has said.
  bool someoneTypes = false;
  bool awaitsCommand = false;
  bool programRan = false;  // Since the last prompt.

  Event pending = Event::None;
  int pendingValue = 0;
  host::Outcome outcome;

  std::uint64_t deadline = 0;
  std::uint64_t hostDeadline = 0;

  bool routinesAllowed = false;
  bool isDisturbed = false;
  int declined = abi::kNone;                          // The statement that a routine has just left to the plain code.
  std::vector<int> failures;                          // Of each routine, by weight.
  std::vector<std::uint32_t> searchCycles;            // By cell.
  std::vector<std::vector<std::uint32_t>> searchers;  // By cell: the charges.
};

extern Run run;

}  // namespace typein::basic
