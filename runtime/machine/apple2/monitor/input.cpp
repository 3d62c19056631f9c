#include "runtime/machine/apple2/monitor/input.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/firmware/firmware.h"
#include "runtime/machine/apple2/firmware/screen.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/transcript.h"
#include "runtime/machine/apple2/monitor/window.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace typein::apple2::monitor {

using microsoft::processor;

namespace {

constexpr std::uint8_t kCopyFromScreen = control('U');  // The right arrow.
constexpr std::uint8_t kCancelLine = control('X');
constexpr int kLengthThatRings = 248;
constexpr std::uint8_t kLongestBasicLine = 239;
constexpr int kCyclesPerKey = 120;

// The IIe takes small letters after ESC too, and the arrows for I, J, K and M.
std::uint8_t readEscapeKey() {
  constexpr std::string_view kArrows = "\v\b\x15\n";
  const std::uint8_t key = readKey();
  if (!isIIe) return key;
  const std::size_t arrow = kArrows.find(static_cast<char>(key & ~kHighBit));
  return arrow == std::string_view::npos ? capital(key) : high("IJKM"[arrow]);
}

std::uint8_t readEditingKey() {
  if (isIIe) ram(firmware::kLastSlotUsed) >>= 1;
  return readKey();
}

// After ESC, these move the cursor and leave ESC in force.
bool movesAndStays(std::uint8_t key) {
  switch (key) {
  case high('I'):
    window::up();
    return true;
  case high('J'):
    window::back();
    return true;
  case high('K'):
    window::advance();
    return true;
  case high('M'):
    window::lineFeed();
    return true;
  }
  return false;
}

std::uint8_t readLineCharacter() {
  std::uint8_t character = readCharacter();
  if (character == kCopyFromScreen)
    character = display.eightyColumns ? firmware::characterAtCursor() : microsoft::peek(window::cursorAddress());
  return !isIIe && character >= high('`') ? character & ~0x20 : character;
}

void echo(std::uint8_t character) {
  transcript.echoing = true;
  output(character);
  transcript.echoing = false;
}

// The IIe leaves the video mode alone.
void echoInNormalVideo(std::uint8_t character) {
  if (isIIe) return echo(character);
  const std::uint8_t mask = std::exchange(ram(kVideoMask), kNormalVideo);
  echo(character);
  ram(kVideoMask) = mask;
}

void startAgain() {
  output(kReturn);
  output(ram(kPrompt));
  processor.x = 0;
}

void edit(std::uint8_t character) {
  if (character == kBackspace) {
    if (processor.x-- == 0) startAgain();
    return;
  }
  if (character != kCancelLine) {
    if (processor.x >= kLengthThatRings) output(kBell);
    if (++processor.x != 0) return;
  }
  output(high('\\'));
  startAgain();
}

}  // namespace

std::uint8_t readKey() {
  if (firmware::isOn()) firmware::followMonitor();
  const std::uint8_t covered = microsoft::peek(window::cursorAddress());
  if (!firmware::isOn()) window::store(window::cursorAddress(), (covered & 0x3F) | 0x40);
  processor.y = ram(kCursorColumn);
  return input(covered);
}

std::uint8_t input(std::uint8_t covered) {
  if (run.interrupted()) return 0;
  const Address hook = wordAt(kInputHook);
  if (hook == dos::kInputIntercept) return dos::interceptInput(covered);
  if (hook == kKeyboardInput) return keyboardInput(covered);
  callHook(hook, covered);
  return processor.a;
}

// The host draws the cursor while it waits, so it comes off the screen first.
std::uint8_t keyboardInput(std::uint8_t covered) {
  if (display.eightyColumns) return firmware::readKey(covered);
  window::store(wordAt(kTextRow) + (isIIe ? ram(kCursorColumn) : processor.y), covered);
  return takeKey();
}

std::uint8_t capital(std::uint8_t key) {
  return key >= high('a') && key <= high('z') ? key - 'a' + 'A' : key;
}

std::uint8_t takeKey() {
  const std::uint8_t key = keyboard.wait();
  keyboard.clearStrobe();
  run.cycles += kCyclesPerKey;
  return key;
}

void escape(std::uint8_t key) {
  switch (key) {
  case high('@'):
    return window::home();
  case high('A'):
    return window::advance();
  case high('B'):
    return window::back();
  case high('C'):
    return window::lineFeed();
  case high('D'):
    return window::up();
  case high('E'):
    return window::clearToEndOfLine();
  case high('F'):
    return window::clearToEndOfWindow();
  }
}

std::uint8_t readCharacter() {
  std::uint8_t key = readEditingKey();
  while (key == kEscape && !run.interrupted()) {
    do {
      key = readEscapeKey();
    } while (!run.interrupted() && movesAndStays(key));
    if (run.interrupted()) break;
    escape(key);
    key = readEditingKey();
  }
  return key;
}

void readLine() {
  output(ram(kPrompt));
  readLineWithoutPrompt();
}

void readLineWithoutPrompt() {
  processor.x = 0;
  readRestOfLine();
}

void readRestOfLine() {
  while (true) {
    const std::uint8_t character = readLineCharacter();
    if (run.interrupted()) return;
    ram(kLineBuffer + processor.x) = character;
    if (character == kReturn) break;
    echoInNormalVideo(character);
    edit(ram(kLineBuffer + processor.x));
  }
  window::clearToEndOfLine();
  echo(kReturn);
}

void readBasicLine(std::uint8_t prompt) {
  ram(kPrompt) = prompt;
  readLine();
  processor.x = std::min(processor.x, kLongestBasicLine);
  microsoft::services::terminateLine();
}

}  // namespace typein::apple2::monitor
