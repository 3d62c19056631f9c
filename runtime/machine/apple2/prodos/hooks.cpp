#include "runtime/machine/apple2/prodos/hooks.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/prodos/catalogue.h"
#include "runtime/machine/apple2/prodos/commands.h"
#include "runtime/machine/apple2/prodos/mli/files.h"
#include "runtime/machine/apple2/prodos/system_calls.h"
#include "runtime/machine/apple2/prodos/variables.h"
#include "typein/applesoft.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace typein::apple2::prodos {

using charset::Token;
using microsoft::processor;
using microsoft::applesoft::kTracing;

namespace {

// The monitor's prompt character is borrowed, to hold the statement's token or one of these.
constexpr std::uint8_t kPrinting = 0;
constexpr std::uint8_t kListing = 1;
constexpr std::uint8_t kCalling = 2;
constexpr std::uint8_t kAssigning = 0xFF;
constexpr std::uint8_t kReadingLine = 0x80;
constexpr std::uint8_t kAtPrompt = high(']');

constexpr std::uint8_t kInputToken = 0x84;
constexpr std::uint8_t kLetToken = 0xAA;
constexpr std::uint8_t kGetToken = 0xBE;

constexpr std::uint8_t kRunningState = 4;
constexpr std::uint8_t kDelete = 0xFF;
constexpr int kCyclesPerIntercept = 190;

enum class State : std::uint8_t { Text, FirstOfPrint, Command };
State state = State::Text;
int commandLength = 0;

TextFile current;  // Of READ or WRITE.
std::optional<int> readLength;

// What is written is held until there are 256 bytes or the next command, so an error comes only then.
std::uint8_t heldBytes = 0;
Error heldError = Error::None;

bool releaseHeldBytes() {
  heldBytes = 0;
  const Error error = std::exchange(heldError, Error::None);
  if (error != Error::None) raise(error);
  return error == Error::None;
}

void writeToFile(std::uint8_t character) {
  mli::OpenFile* file = mli::openFile(current.number);
  character &= ~kHighBit;
  if (heldError == Error::None) heldError = file ? errorFor(file->write({&character, 1})) : Error::FileNotOpen;
  if (++heldBytes == 0) releaseHeldBytes();
}

void hideTraceFlag() {
  if (ram(kTracing) != kOwnTraceFlag) ram(kUserTraces) = std::exchange(ram(kTracing), kOwnTraceFlag);
}

void traceLine() {
  disconnect();
  monitor::outputText('#' + std::to_string(wordAt(microsoft::layout.currentLine)) + ' ');
  connect();
}

void show(std::uint8_t character) {
  disconnect();
  monitor::output(character);
  if (character == kReturn) hideTraceFlag();
  connect();
}

// After an empty line or a command, the new line before the prompt is left out.
void showAtPrompt(std::uint8_t character) {
  const bool isRepeated = std::exchange(ram(kLastPrinted), character) == character;
  if (!isRepeated || character != kReturn || ram(kCursorColumn) != 0 || ram(kPath + 1) >= '?') show(character);
}

void warnOfOpenFiles() {
  if (ram(kOpenCount) == 0 || !releaseHeldBytes()) return;
  setFlag(kWriting, false);
  disconnect();
  printError(Error::FilesStillOpen);
  connect();
}

// An error in an assignment ends WRITE, by the new line before its message.
void printWhileWriting(std::uint8_t character) {
  if (ram(kPrompt) <= kCalling) return writeToFile(character);
  if (character == kReturn && ram(kPrompt) == kAssigning && releaseHeldBytes()) setFlag(kWriting, false);
  show(character);
}

// INPUT's prompt and echo are hidden. Two new lines together must be an error's, which is not.
void printWhileReading(std::uint8_t character) {
  if (ram(kPrompt) != kInputToken && ram(kPrompt) != kReadingLine) return show(character);
  if (std::exchange(ram(kLastPrinted), character) == kReturn && character == kReturn) ram(kPrompt) = kReturn;
}

void printInProgram(std::uint8_t character) {
  if (character == kAtPrompt && ram(kPrompt) == kAtPrompt) {
    warnOfOpenFiles();
    return show(character);
  }
  if (isSet(kWriting)) return printWhileWriting(character);
  if (isSet(kReading) || isSet(kGivingPrefix)) return printWhileReading(character);
  show(character);
}

bool obeyLine() {
  const auto registers = std::pair(processor.x, processor.y);
  disconnect();
  const bool succeeded = performCommandLine();
  if (succeeded || !lineWasCommand()) connect();
  std::tie(processor.x, processor.y) = registers;
  return succeeded;
}

void collectCommand(std::uint8_t character) {
  ram(kLineBuffer + commandLength) = character;
  if (character != kReturn) {
    if (++commandLength > UINT8_MAX) raise(Error::Syntax);
    return;
  }
  state = State::Text;
  if (commandLength != 0 && !obeyLine()) raise(failure);
}

// GETLN is given a backspace at the start of its line, which makes it prompt again.
std::uint8_t promptAgain() {
  processor.x = 0;
  return kBackspace;
}

std::uint8_t obeyTypedLine() {
  ram(kLineBuffer + processor.x) = kReturn;
  const bool isAtPrompt = ram(kPrompt) == kAtPrompt;
  run.awaitCommand(false);
  const bool succeeded = obeyLine();
  if (!lineWasCommand()) return kReturn;
  if (!succeeded) raise(failure);
  if (!run.interrupted()) {
    run.commandSucceeded();
    run.awaitCommand(isAtPrompt);
  }
  return promptAgain();
}

std::uint8_t readKeyboard(std::uint8_t covered) {
  disconnect();
  const std::uint8_t key = monitor::input(covered);
  connect();
  return key;
}

std::uint8_t readAtPrompt(std::uint8_t covered) {
  const std::uint8_t key = readKeyboard(covered);
  if (key == kReturn && !run.interrupted()) return obeyTypedLine();
  return key == kDelete ? kBackspace : key;
}

// A backspace at the start of the line is ignored.
std::uint8_t readInProgram(std::uint8_t covered) {
  while (true) {
    const std::uint8_t key = readKeyboard(covered);
    if (ram(kPrompt) == kGetToken || (key != kDelete && key != kBackspace) || run.interrupted()) return key;
    if (processor.x != 0) return kBackspace;
  }
}

// A whole line is put in GETLN's buffer at once, and GETLN is given the RETURN.
std::uint8_t giveLine(std::string_view line) {
  std::ranges::copy(line, &ram(kLineBuffer));
  processor.x = line.size();
  return kReturn;
}

bool readFrom(int file, std::optional<int> length, std::uint8_t& character) {
  const Address start = kLineBuffer + length.has_value();
  if (length) ram(kLineBuffer) = high('"');
  const bool isGet = ram(kPrompt) == kGetToken;
  if (!transfer(Call::Read, file, start, isGet ? 1 : length.value_or(kLongestField))) return false;
  character = isGet ? ram(start) : kReturn;
  if (isGet || transferred() == 0) return true;
  processor.x = start + transferred() - kLineBuffer;
  if (!length && (ram(kLineBuffer + processor.x - 1) | kHighBit) == kReturn) --processor.x;
  return true;
}

// A quote goes before each row, so that INPUT takes the whole of it.
std::uint8_t readDirectory() {
  if (ram(kPrompt) == kGetToken) return kReturn;
  std::string row;
  if (!nextDirectoryRow(current.number, row)) raise(failure);
  return giveLine(row.empty() ? row : '"' + row);
}

std::uint8_t readFile() {
  if (keyboard.latch() == control('C')) {
    keyboard.clearStrobe();
    return control('C');
  }
  if (current.isDirectory) return readDirectory();
  std::uint8_t character = kReturn;
  if (!readFrom(current.number, readLength, character)) raise(failure);
  return character;
}

std::uint8_t finishExec(std::uint8_t covered) {
  closeExec();
  if (ram(kRunning) == 0 && keyboard.latch() == control('C')) keyboard.clearStrobe();
  processor.x = 0;
  if (ram(kCursorColumn) != 0) return interceptInput(covered);
  ram(kPrompt) = kAtPrompt;
  return promptAgain();
}

// Its lines that are commands are obeyed one after another, with no prompt between.
std::uint8_t readExec(std::uint8_t covered) {
  std::uint8_t character = kReturn;
  while (!run.interrupted()) {
    const TextFile* file = execFile();
    if (!file || keyboard.latch() == control('C') || !readFrom(file->number, std::nullopt, character))
      return finishExec(covered);
    if (ram(kPrompt) == kGetToken) break;
    for (int i = 0; i < processor.x; ++i)
      ram(kLineBuffer + i) |= kHighBit;
    if (obeyTypedLine() == kReturn) break;
    spend(kCyclesPerIntercept);
  }
  return character;
}

// Compiled code tells only of the statement after THEN.
bool beginsWithIf(Address separator) {
  const int header = ram(separator) == 0 ? microsoft::kLineHeaderSize : 0;
  return charset::applesoftTokens()[ram(microsoft::skipBlanks(separator + 1 + header))] == Token::If;
}

std::uint8_t markOf(Token keyword) {
  if (keyword == Token::Print || keyword == Token::If) return kPrinting;
  if (keyword == Token::List) return kListing;
  if (keyword == Token::Call) return kCalling;
  const charset::Tokens& tokens = charset::applesoftTokens();
  const auto token = std::find(tokens.begin() + kHighBit, tokens.end(), keyword);
  return token == tokens.end() ? kAssigning : token - tokens.begin();
}

int freePages() {
  return ram(microsoft::layout.strings + 1) - ram(microsoft::layout.arraysEnd + 1);
}

// An assignment is taken to use a page at most, so the room is measured again after as many as there were pages.
void countAssignment() {
  constexpr Address kAssignmentsLeft = 0xBE49;
  constexpr int kFewestFreePages = 3;
  if (--ram(kAssignmentsLeft) != 0) return;
  const bool isShort = freePages() < kFewestFreePages;
  if (isShort) collectGarbage();
  ram(kAssignmentsLeft) = freePages() - isShort;
}

void stopRunning() {
  ram(microsoft::applesoft::kErrorCode) = 0;
  tp_apple_normal();
  releaseHeldBytes();
  ram(kRunning) = 0;
  state = State::Text;
}

}  // namespace

void disconnect() {
  setWord(kOutputHook, wordAt(kTrueOutputHook));
  setWord(kInputHook, wordAt(kTrueInputHook));
}

void connect() {
  if (wordAt(kOutputHook) != wordAt(kIntercepts)) setWord(kTrueOutputHook, wordAt(kOutputHook));
  if (wordAt(kInputHook) != wordAt(kIntercepts + 2)) setWord(kTrueInputHook, wordAt(kInputHook));
  setWord(kOutputHook, wordAt(kIntercepts));
  setWord(kInputHook, wordAt(kIntercepts + 2));
}

void interceptOutput(std::uint8_t character) {
  if (wordAt(kTrueOutputHook) == kOutputIntercept) return run.refuse("BASIC.SYSTEM's output has been hooked to itself");
  run.cycles += kCyclesPerIntercept;
  if (ram(kRunning) == 0) return showAtPrompt(character);
  if (state == State::Command) return collectCommand(character);
  if (std::exchange(state, State::Text) != State::FirstOfPrint || character != control('D'))
    return printInProgram(character);
  if (!releaseHeldBytes()) return;
  abandonTransfers();
  state = State::Command;
  commandLength = 0;
}

std::uint8_t interceptInput(std::uint8_t covered) {
  if (wordAt(kTrueInputHook) == kInputIntercept) {
    run.refuse("BASIC.SYSTEM's input has been hooked to itself");
    return 0;
  }
  run.cycles += kCyclesPerIntercept;
  const bool isReading = isSet(kReading) || isSet(kGivingPrefix);
  if (ram(kRunning) != 0 && ram(kPrompt) == kAtPrompt && (isReading || !isSet(kExecActive))) stopRunning();
  const bool programReads = isReading && ram(kRunning) != 0;
  if (!programReads && !isSet(kExecActive)) return ram(kRunning) == 0 ? readAtPrompt(covered) : readInProgram(covered);

  window::store(window::cursorAddress(), covered);
  if (!programReads) return readExec(covered);
  if (!isSet(kGivingPrefix)) return readFile();
  setFlag(kGivingPrefix, false);
  return giveLine(mli::textAt(kPath));
}

// What it sees is the # that TRACE prints. So a command that runs on into the next statement is spoilt.
void watchStatement(Token keyword) {
  static std::optional<Address> lastIf;
  const Address place = wordAt(microsoft::layout.oldText);
  const bool followsThen = lastIf == place && keyword != Token::If;
  lastIf = keyword == Token::If ? std::optional(place) : std::nullopt;
  if (followsThen || !microsoft::isInProgram() || !isConnected()) return;
  ram(kRunning) = kRunningState;
  if (state == State::Command) return collectCommand(high('#'));
  hideTraceFlag();
  if (isSet(kUserTraces)) traceLine();
  ram(kPrompt) = markOf(beginsWithIf(place) ? Token::If : keyword);
  state = ram(kPrompt) == kPrinting ? State::FirstOfPrint : State::Text;
  if (ram(kPrompt) == kPrinting) ram(kLastPrinted) = 0;
  if (ram(kPrompt) == kAssigning || ram(kPrompt) == kLetToken) countAssignment();
}

bool isConnected() {
  return wordAt(kOutputHook) == wordAt(kIntercepts);
}

void beginRead(const TextFile& file, std::optional<int> length) {
  current = file;
  readLength = length;
  setFlag(kReading, true);
}

void beginWrite(const TextFile& file) {
  current = file;
  setFlag(kWriting, true);
}

void abandonTransfers() {
  for (const Address flag : {kReading, kWriting, kGivingPrefix})
    setFlag(flag, false);
  heldBytes = 0;
  heldError = Error::None;
}

void beginProgram() {
  tp_apple_normal();
  passLineToApplesoft();
  ram(kPrompt) = kAssigning;
  ram(kRunning) = kRunningState;
  state = State::Text;
}

void resumeWatching() {
  state = State::Text;
  setWord(kOutputHook, kOutputIntercept);
  setWord(kInputHook, kInputIntercept);
}

void returnToPrompt() {
  connect();
  ram(kRunning) = ram(kCursorColumn) = 0;
  state = State::Text;
  if (run.reachPrompt(basic::Halt::End, {}, {}, isSet(kExecActive))) microsoft::interpreter::awaitCommand();
}

}  // namespace typein::apple2::prodos
