#include "runtime/machine/apple2/monitor/output.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/hooks.h"
#include "runtime/machine/apple2/firmware/firmware.h"
#include "runtime/machine/apple2/firmware/screen.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/hardware/speaker.h"
#include "runtime/machine/apple2/monitor/transcript.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/prodos/hooks.h"

namespace typein::apple2::monitor {

namespace {

constexpr int kCyclesPerCharacter = 78;
constexpr int kSlotNumbers = 16;

void hookSlot(Address hook, int slot, Address builtIn) {
  slot %= kSlotNumbers;
  setWord(hook, slot == 0 ? builtIn : slotRom(slot));
}

}  // namespace

void pauseIfAsked() {
  keyboard.lookForPause();
  if (keyboard.latch() != control('S')) return;
  keyboard.clearStrobe();
  if (keyboard.wait() != control('C')) keyboard.clearStrobe();
}

void output(std::uint8_t character) {
  if (run.interrupted()) return;
  const Address hook = wordAt(kOutputHook);
  if (hook == dos::kOutputIntercept && !runsProDos) return dos::interceptOutput(character);
  if (hook == prodos::kOutputIntercept && runsProDos) return prodos::interceptOutput(character);
  if (hook == kScreenOutput) return screenOutput(character);
  if (hook == firmware::kOutputEntry && firmware::isOn()) return firmware::output(character);
  callHook(hook, character);
}

void outputText(std::string_view text) {
  for (const char character : text)
    output(high(character));
}

void outputHexDigit(int digit) {
  output(high(kHexDigits[digit & 0xF]));
}

void outputHex(std::uint8_t byte) {
  outputHexDigit(byte >> 4);
  outputHexDigit(byte);
}

void outputBlanks(std::uint8_t count) {
  do {
    output(kBlank);
  } while (--count != 0);
}

void screenOutput(std::uint8_t character) {
  if (display.eightyColumns) return firmware::show(character);
  pauseAndShow(character >= kBlank ? character & ram(kVideoMask) : character);
}

void pauseAndShow(std::uint8_t code) {
  if (display.eightyColumns) return firmware::show(code);
  if (code == kReturn) pauseIfAsked();
  if (!run.interrupted()) show(code);
}

void show(std::uint8_t code) {
  transcript.beforePrinting(code, ram(kCursorColumn));
  if (code >= kBlank || code < kHighBit)
    window::put(code);
  else if (code == kReturn)
    window::newLine();
  else if (code == kLineFeed)
    window::lineFeed();
  else if (code == kBackspace)
    window::back();
  else if (code == kBell)
    ringBell();
  transcript.afterPrinting(ram(kCursorColumn));
  spend(kCyclesPerCharacter);
}

void beep(std::uint8_t clicks) {
  constexpr int kCyclesPerClick = delayCycles(12) + 11;
  do {
    spend(kCyclesPerClick);
    speaker.click(run.cycles);
  } while (--clicks != 0);
}

void ringBell() {
  spend(delayCycles(64));
  beep(kBellClicks);
}

void callHook(Address hook, std::uint8_t character) {
  if (hook >= kDevices && hook < kRom && !microsoft::isService(hook)) {
    const int slot = (hook - kDevices) >> 8;
    return run.refuse("PR# or IN# has selected slot " + std::to_string(slot) + ", which is empty");
  }
  microsoft::processor.a = character;
  microsoft::callMachineCode(hook);
}

void selectOutput(int slot) {
  hookSlot(kOutputHook, slot, kScreenOutput);
  if (slot % kSlotNumbers == 0 && firmware::isOn()) firmware::turnOff();
}

void selectInput(int slot) {
  const bool staysWithFirmware = firmware::isOn() && ram(kOutputHook + 1) == firmware::kStart >> 8;
  hookSlot(kInputHook, slot, staysWithFirmware ? firmware::kInputEntry : kKeyboardInput);
}

}  // namespace typein::apple2::monitor
