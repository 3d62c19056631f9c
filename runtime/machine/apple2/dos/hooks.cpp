#include "runtime/machine/apple2/dos/hooks.h"

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/commands.h"
#include "runtime/machine/apple2/dos/files.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"

namespace typein::apple2::dos {

using microsoft::processor;

namespace {

// What the next character that is printed is taken for.
enum class State : std::uint8_t {
  LineStart,
  Command,
  PlainLine,
  Echo,  // Of a key. After GET, which has no echo, it is whatever is printed next: so CTRL-D is missed there.
  Writing,
  WritingAtLineStart,
  FileEcho,
};

constexpr int kCyclesPerIntercept = 265;
constexpr int kStackInTransfer = 8;

void enter(State state) {
  ram(kOutputState) = static_cast<std::uint8_t>(state);
}

// DOS's own output, and all that it passes on, goes to the hooks that it displaced.
void beginIntercept() {
  disconnect();
  stackInUse = kStackInTransfer;
  run.cycles += kCyclesPerIntercept;
}

void showIfMonitored(std::uint8_t kind, std::uint8_t character) {
  if (ram(kMonitored) & kind) monitor::output(character);
}

void runCommandLine() {
  const bool wasPrinted = ram(kLineBuffer) == ram(kCommandCharacter);
  run.awaitCommand(false);
  if (!performCommandLine()) {
    if (wasPrinted)
      fail(Error::Syntax);
    else
      monitor::output(kReturn);
    return;
  }
  // A line from an EXEC file that was DOS's reaches BASIC empty.
  if (ram(kLineBuffer) != ram(kCommandCharacter)) {
    if (!run.interrupted()) run.commandSucceeded();
    ram(kLineBuffer) = kReturn;
    processor.x = 0;
  }
  showIfMonitored(shown::kCommands, kReturn);
}

void collectCommand(std::uint8_t character) {
  ram(kLineBuffer + ram(kCommandLength)++) = character;
  if (character == kReturn)
    runCommandLine();
  else
    showIfMonitored(shown::kCommands, character);
}

void passOn(std::uint8_t character) {
  enter(character == kReturn ? State::LineStart : State::PlainLine);
  monitor::output(character);
}

void startLine(std::uint8_t character) {
  if (ram(kReading) != 0 && (character == high('?') || character == ram(kPrompt))) {
    enter(State::LineStart);
    return character == high('?') ? showIfMonitored(shown::kInput, character) : monitor::output(character);
  }
  if (character != ram(kCommandCharacter)) return passOn(character);
  enter(State::Command);
  ram(kCommandLength) = 0;
  collectCommand(character);
}

void echo(std::uint8_t character) {
  enter(State::LineStart);
  const bool fromExec = ram(kExecActive) != 0;
  if (character == kReturn && (fromExec || !programIsRunning())) {
    ram(kCommandLength) = processor.x;
    collectCommand(character);
  } else if (fromExec) {
    showIfMonitored(shown::kInput, character);
  } else {
    monitor::output(character);
  }
}

// Text files are for programs only.
bool abandonFileAtPrompt() {
  if (programIsRunning() && files.current) return false;
  files.close(files.current);
  endReadAndWrite();
  return true;
}

void write(std::uint8_t character, State next) {
  enter(character == kReturn ? State::WritingAtLineStart : next);
  if (abandonFileAtPrompt()) return;
  if (const Error error = files.current->write(character); error != Error::None) return abandon(files.current, error);
  showIfMonitored(shown::kOutput, character);
}

// Small letters lose bit 7 for as long as the monitor would make capitals of them.
std::uint8_t hideSmallLetter(std::uint8_t character) {
  if (processor.x != 0) ram(kLineBuffer + processor.x - 1) |= kHighBit;
  return character >= high('`') ? character & ~kHighBit : character;
}

// A zero is the end of the data, which closes the file. Gives 0 then.
std::uint8_t readFrom(OpenFile* file) {
  std::uint8_t character = 0;
  const Error error = file->read(character);
  if (error == Error::Io) abandon(file, error);
  if (error != Error::Io && character == 0) files.close(file);
  return character;
}

std::uint8_t readFileCharacter(std::uint8_t covered) {
  window::store(wordAt(kTextRow) + processor.y, covered);
  if (abandonFileAtPrompt()) return covered;
  enter(State::FileEcho);
  const std::uint8_t character = readFrom(files.current);
  if (character != 0) return hideSmallLetter(character);
  if (!run.interrupted()) fail(Error::EndOfData);
  return 0;
}

std::uint8_t readExecOrKey(std::uint8_t covered) {
  enter(State::Echo);
  if (ram(kExecActive) != 0 && files.exec) {
    if (const std::uint8_t character = readFrom(files.exec)) return hideSmallLetter(character);
  }
  return monitor::input(covered);
}

}  // namespace

void disconnect() {
  setWord(kOutputHook, wordAt(kTrueOutputHook));
  setWord(kInputHook, wordAt(kTrueInputHook));
}

void connect() {
  if (ram(kInputHook + 1) != ram(kIntercepts + 1)) {
    setWord(kTrueInputHook, wordAt(kInputHook));
    setWord(kInputHook, wordAt(kIntercepts));
  }
  if (ram(kOutputHook + 1) != ram(kIntercepts + 3)) {
    setWord(kTrueOutputHook, wordAt(kOutputHook));
    setWord(kOutputHook, wordAt(kIntercepts + 2));
  }
}

void interceptOutput(std::uint8_t character) {
  if (wordAt(kTrueOutputHook) == kOutputIntercept) return run.refuse("DOS's output has been hooked to DOS itself");
  beginIntercept();
  processor.a = character;
  switch (static_cast<State>(ram(kOutputState))) {
  case State::LineStart:
    startLine(character);
    break;
  case State::Command:
    collectCommand(character);
    break;
  case State::Echo:
    echo(character);
    break;
  case State::Writing:
    write(character, State::Writing);
    break;
  case State::WritingAtLineStart:
    if (character == ram(kCommandCharacter))
      startLine(character);
    else
      write(character, character == kLineFeed ? State::WritingAtLineStart : State::Writing);
    break;
  case State::FileEcho:
    enter(State::LineStart);
    showIfMonitored(shown::kInput, character);
    break;
  default:
    passOn(character);
  }
  connect();
}

std::uint8_t interceptInput(std::uint8_t covered) {
  if (wordAt(kTrueInputHook) == kInputIntercept) {
    run.refuse("DOS's input has been hooked to DOS itself");
    return 0;
  }
  beginIntercept();
  const std::uint8_t character = ram(kReading) != 0 ? readFileCharacter(covered) : readExecOrKey(covered);
  connect();
  return character;
}

void performGivenCommand() {
  beginIntercept();
  runCommandLine();
  connect();
}

void beginRead() {
  ram(kReading) = 1;
}

void beginWrite() {
  enter(State::WritingAtLineStart);
}

void endReadAndWrite() {
  ram(kReading) = 0;
  enter(State::LineStart);
}

bool programIsRunning() {
  return ram(microsoft::layout.currentLine + 1) != microsoft::kTypedCommand && ram(kPrompt) != high(']');
}

}  // namespace typein::apple2::dos
