// The state of one run: where the program is, the clock, and the event that is pending.
#pragma once

#include "runtime/abi/manifest.h"
#include "runtime/basic/run/machine.h"
#include "runtime/host/host.h"
#include "typein/program.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein::basic {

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
  void enterProgram(int index);  // Follow it with a jump.

  int statementFrom(int offset) const;  // The first that begins there or later; at worst the one that ends the program.
  int statementFromLine(int line) const;  // The start of the first line with that number or a higher one; likewise.
  const abi::Thunk* findThunk(abi::Reader reader, int offset) const;
  void call(const abi::Thunk& thunk) const { code->functions[thunk.function](0); }

  // Events. The first one stands, except that an end replaces a jump or an error.
  bool interrupted() const { return pending != Event::None; }
  bool hasEnded() const { return pending == Event::End; }
  host::Ending ending() const { return outcome.ending; }
  void jump(int statement);
  void fail(int errorCode);  // For Machine::handleError.
  // Ends the run. A message is told on standard error, after the position of the current statement.
  void end(host::Ending ending, std::string_view message = {}, std::string report = {});
  void refuse(std::string_view what) { end(host::Ending::NotEmulated, what); }
  // Takes back a pending error, for a ROM routine that catches it.
  std::optional<int> takeError();

  // Keys. Both end the run when input has run out or the player has quit, so look at interrupted() after no key.
  std::optional<std::uint8_t> pollKey();
  std::optional<std::uint8_t> waitKey();  // Time goes on meanwhile. Also gives no key if that leaves an event pending.

  // Time, in the machine's cycles. Whatever runs long inside one statement calls keepTime when timeIsDue.
  std::uint64_t cycles = 0;
  bool timeIsDue() const { return cycles >= deadline; }
  std::uint64_t nextDeadline() const { return deadline; }
  std::uint64_t kernelDeadline() const;  // Later than nextDeadline, since leaving a kernel is slow.
  void keepTime();
  void wakeBy(std::uint64_t cycle);  // A timer was set: Machine::advance is wanted no later than this.

  bool begin(int index);  // tp_begin
  int settle();           // tp_settle

private:
  enum class Event : std::uint8_t { None, Jump, Error, End };

  void trampoline();
  void handleErrors();
  std::string explain(host::Ending ending, std::string_view message) const;
  std::optional<std::uint8_t> accept(host::KeyAnswer answer);

  const tp_application* code = nullptr;
  abi::Manifest contents;
  Machine* machine = nullptr;
  host::Host* world = nullptr;
  class Meter* meter = nullptr;

  const abi::Program* currentProgram = nullptr;
  int currentStatement = 0;
  bool programChanged = false;  // Since the trampoline last called into it.
  std::vector<std::uint32_t> statementAtOffset;

  Event pending = Event::None;
  int pendingValue = 0;
  host::Outcome outcome;

  std::uint64_t deadline = 0;
  std::uint64_t hostDeadline = 0;
  bool advancing = false;
  std::int64_t linesBegun = 0;
  bool kernelsAllowed = false;
};

extern Run run;

}  // namespace typein::basic
