#include "runtime/machine/c64/hardware/controls.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/control_codes.h"

namespace typein::c64 {
namespace {

using basic::run;
using charset::kNoMatrixKey;
using charset::Modifier;
using host::SpecialKey;

constexpr std::uint8_t kLeftShift = 15;
constexpr std::uint8_t kRightShift = 52;
constexpr std::uint8_t kControlKey = 58;
constexpr std::uint8_t kCommodoreKey = 61;

// Long enough for BASIC to come to the end of a slow statement and see it.
constexpr std::uint32_t kStopKeyCycles = kCyclesPerSecond / 4;

std::uint64_t stopKeyRelease = 0;

std::uint8_t matrixCodeOf(Modifier modifier) {
  constexpr std::uint8_t kCodes[] = {kNoMatrixKey, kLeftShift, kCommodoreKey, kControlKey};
  return kCodes[static_cast<int>(modifier)];
}

std::uint8_t joystickBits(const host::Controls& controls) {
  return controls.up | controls.down << 1 | controls.left << 2 | controls.right << 3 | controls.fire << 4;
}

std::optional<std::uint8_t> specialKeyCode(SpecialKey key, bool shift) {
  switch (key) {
  case SpecialKey::Return:
    return shift ? code::kShiftedReturn : code::kReturn;
  case SpecialKey::Backspace:
  case SpecialKey::Delete:
    return shift ? code::kInsert : code::kDelete;
  case SpecialKey::Escape:
    return code::kStop;
  case SpecialKey::Insert:
    return code::kInsert;
  case SpecialKey::Up:
    return code::kUp;
  case SpecialKey::Down:
    return code::kDown;
  case SpecialKey::Left:
    return code::kLeft;
  case SpecialKey::Right:
    return code::kRight;
  case SpecialKey::Home:
    return shift ? code::kClear : code::kHome;
  default:
    break;
  }
  if (key < SpecialKey::F1 || key > SpecialKey::F8) return std::nullopt;
  // The even function keys are the odd ones shifted.
  const int number = static_cast<int>(key) - static_cast<int>(SpecialKey::F1);
  return code::kF1 + number / 2 + (number % 2 == 1 || shift ? 4 : 0);
}

}  // namespace

HeldKey heldKey() {
  if (isStopKeyDown()) return {kStopKey};
  const host::Controls controls = run.host().controls();
  if (controls.key)
    for (const Modifier modifier : {Modifier::None, Modifier::Shift, Modifier::Commodore, Modifier::Control})
      if (const std::uint8_t code = charset::c64MatrixCode(*controls.key, modifier); code != kNoMatrixKey)
        return {code, matrixCodeOf(modifier)};
  return {kNoMatrixKey, controls.shift ? kLeftShift : kNoMatrixKey};
}

std::uint8_t shiftFlagOf(std::uint8_t matrixCode) {
  if (matrixCode == kLeftShift || matrixCode == kRightShift) return 1;
  if (matrixCode == kCommodoreKey) return 2;
  return matrixCode == kControlKey ? 4 : 0;
}

void pressStopKey() {
  stopKeyRelease = run.cycles + kStopKeyCycles;
}

bool isStopKeyDown() {
  return run.cycles < stopKeyRelease;
}

// A key joins one line of port A to one of port B, and a low line pulls the other one down.
std::uint8_t readControlPort(const Cia& cia, int port) {
  std::uint8_t portA = cia.output(Cia::kPortA);
  std::uint8_t portB = cia.output(Cia::kPortB);
  const HeldKey held = heldKey();
  for (const std::uint8_t key : {held.matrixCode, held.shiftKey}) {
    if (key == kNoMatrixKey) continue;
    const std::uint8_t lineA = 1 << key / 8;
    const std::uint8_t lineB = 1 << key % 8;
    if ((portA & lineA) != 0 && (portB & lineB) != 0) continue;
    portA &= ~lineA;
    portB &= ~lineB;
  }
  return (port == Cia::kPortA ? portA : portB) & ~joystickBits(run.host().controls());
}

std::optional<std::uint8_t> petsciiForKeystroke(const host::Keystroke& keystroke) {
  if (keystroke.special != SpecialKey::None) return specialKeyCode(keystroke.special, keystroke.shift);
  const std::optional<std::uint8_t> plain = petsciiForScript(keystroke.character);
  if (!plain) return std::nullopt;
  const bool isCapital = keystroke.character >= U'A' && keystroke.character <= U'Z';
  Modifier modifier = Modifier::None;
  if (keystroke.control)
    modifier = Modifier::Control;
  else if (keystroke.alt)
    modifier = isCapital ? Modifier::Shift : Modifier::Commodore;
  else if (isCapital && board.showsLowerCase())
    modifier = Modifier::Shift;
  if (modifier == Modifier::None) return plain;
  return charset::c64KeyCode(charset::c64MatrixCode(*plain, Modifier::None), modifier);
}

std::optional<std::uint8_t> petsciiForScript(char32_t character) {
  if (character >= U'a' && character <= U'z') return character - U'a' + 'A';
  if (character < 0x80) return character;
  return charset::unicodeToPetscii(character, charset::PetsciiSet::Upper);
}

std::span<const host::KeyHelp> keyHelp() {
  static constexpr host::KeyHelp kHelp[] = {
      {"Ctrl-C, Escape", "RUN/STOP"},
      {"Backspace, Insert", "DEL, INST"},
      {"Home, Shift-Home", "HOME, CLR"},
      {"F1 to F8", "the function keys"},
      {"Alt-key", "the Commodore key: left-hand graphics"},
      {"Alt-Shift-letter", "SHIFT: right-hand graphics"},
      {"\\ ^ _", "pound, up arrow, left arrow"},
  };
  return kHelp;
}

}  // namespace typein::c64
