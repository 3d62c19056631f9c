#include "runtime/machine/apple2/firmware/firmware.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/firmware/screen.h"
#include "runtime/machine/apple2/hardware/banks.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/transcript.h"
#include "runtime/machine/apple2/services/monitor_commands.h"

#include <string_view>
#include <utility>

namespace typein::apple2::firmware {

using microsoft::processor;

namespace {

constexpr int kCyclesPerCharacter = 270;
constexpr int kCyclesPerMovedByte = 39;
constexpr Address kJumpTarget = 0x3ED;

void leave() {
  resetWindow(kColumns);
  turnOff();
  setWord(kOutputHook, kScreenOutput);
  setWord(kInputHook, kKeyboardInput);
}

// `letter` is what is typed with CTRL.
void obey(char letter) {
  switch (letter) {
  case 'G':
    return monitor::ringBell();
  case 'H':
    return back();
  case 'J':
    return lineFeed();
  case 'K':
    return clearToEndOfWindow();
  case 'L':
    return home();
  case 'M':
    return newLine();
  case 'N':
  case 'O':
    ram(kVideoMask) = letter == 'N' ? kNormalVideo : kFlashingVideo;
    return;
  case 'Q':
    return showFortyColumns();
  case 'R':
    return showEightyColumns();
  case 'U':
    return leave();
  case 'V':
    return scrollDown();
  case 'W':
    return scrollUp();
  case 'X':
    ram(kMode) |= mode::kNoMouseText;
    return;
  case 'Y':
    return goToTopLeft();
  case 'Z':
    return clearLineFrom(0);
  case '[':
    ram(kMode) &= ~mode::kNoMouseText;
    return;
  case '\\':
    return advance();
  case ']':
    return clearLineFrom(ram(kColumn));
  case '_':
    return up();
  }
}

bool obeys(char letter) {
  const bool isTheMonitors = std::string_view("GHJM").find(letter) != std::string_view::npos;
  return isTheMonitors || (ram(kMode) & (mode::kEditing | mode::kNoControls)) == 0;
}

// The monitor's RDCHAR clears bit 7 of this byte, to tell that a line is being typed.
void enter() {
  if (ram(kLastSlotUsed) < kHighBit) ram(kMode) |= mode::kEditing;
  ram(kLastSlotUsed) = kStart >> 8;
}

// Gives false when the key turns the firmware off.
bool escape() {
  constexpr std::string_view kKeys = "IJKM\v\b\x15\n@ABCDEF48";
  constexpr std::string_view kActions = "_H\\J_H\\JL\\HJ_]KQR";
  constexpr std::size_t kKeysThatStay = 8;
  while (true) {
    const std::uint8_t key = monitor::capital(monitor::takeKey());
    if (run.interrupted()) return true;
    const std::size_t place = kKeys.find(static_cast<char>(key & ~kHighBit));
    if (place != std::string_view::npos) obey(kActions[place]);
    if (key == control('D')) ram(kMode) |= mode::kNoControls;
    if (key == control('E')) ram(kMode) &= ~mode::kNoControls;
    if (place >= kKeysThatStay) return key != control('Q');
  }
}

std::uint8_t editingKey() {
  std::uint8_t key = monitor::takeKey();
  for (; key == kEscape && !run.interrupted(); key = monitor::takeKey()) {
    if (escape()) continue;
    leave();
    return control('X');
  }
  if (key == kReturn) ram(kMode) &= ~mode::kEditing;
  return key == control('U') ? characterAtCursor() : key;
}

}  // namespace

void start(std::uint8_t character) {
  if (!isIIe && run.manifest().settings.appleModel == abi::AppleModel::Plus)
    return run.refuse("slot 3 of a II Plus is empty; build with --model iie for 80 columns");
  if (!isIIe) becomeIIe();
  enter();
  setWord(kOutputHook, kOutputEntry);
  setWord(kInputHook, kInputEntry);
  ram(kMode) = mode::kNoMouseText;
  display.eightyColumns = display.otherCharacters = true;
  resetWindow(2 * kColumns);
  home();
  giveColumn();
  show(character);
}

std::uint8_t input(std::uint8_t covered) {
  enter();
  if (ram(kMode) < kHighBit) return readKey(covered);
  setWord(kInputHook, kKeyboardInput);
  return monitor::input(covered);
}

void output(std::uint8_t character) {
  enter();
  show(character);
}

void show(std::uint8_t character) {
  ram(kCharacter) = character;
  takeColumn();
  if (character == kReturn) monitor::pauseIfAsked();
  const bool isControl = (character | kHighBit) < kBlank;
  const std::uint8_t code = isControl ? character | kHighBit : screenCode(character);
  transcript.beforePrinting(code, ram(kColumn));
  if (!isControl)
    put(code);
  else if (const auto letter = static_cast<char>((character & ~kHighBit) + '@'); obeys(letter))
    obey(letter);
  transcript.afterPrinting(ram(kColumn));
  ram(kMode) &= ~mode::kEditing;
  giveColumn();
  spend(kCyclesPerCharacter);
}

std::uint8_t readKey(std::uint8_t covered) {
  switchedRam(wordAt(kTextRow) + ram(kCursorColumn)) = covered;
  takeColumn();
  ram(kCharacter) = ram(kMode) & mode::kEditing ? editingKey() : monitor::takeKey();
  giveColumn();
  return ram(kCharacter);
}

void turnOff() {
  if (display.eightyColumns) showFortyColumns();
  display.otherCharacters = false;
  ram(kMode) = mode::kOff;
}

void moveBetweenSides() {
  const bool toAuxiliary = processor.flag(cpu::Mos6502::kCarry);
  const bool wasReading = std::exchange(banks.readsAuxiliary, !toAuxiliary);
  const bool wasWriting = std::exchange(banks.writesAuxiliary, toAuxiliary);
  banks.remap();
  do {
    microsoft::poke(wordAt(kDestination), microsoft::peek(wordAt(kRangeStart)));
    run.cycles += kCyclesPerMovedByte;
  } while (monitor::nextInBothRanges());
  banks.readsAuxiliary = wasReading;
  banks.writesAuxiliary = wasWriting;
  banks.remap();
  processor.setFlag(cpu::Mos6502::kCarry, true);
}

void jumpToOtherSide() {
  const Address target = banks.toRead(kJumpTarget) | banks.toRead(kJumpTarget + 1) << 8;
  banks.readsAuxiliary = banks.writesAuxiliary = processor.flag(cpu::Mos6502::kCarry);
  banks.remap();
  banks.toWrite(kJumpTarget) = target;
  banks.toWrite(kJumpTarget + 1) = target >> 8;
  banks.selectZeroPage(processor.flag(cpu::Mos6502::kOverflow));
  microsoft::continueAt(target);
}

}  // namespace typein::apple2::firmware
