#include "runtime/machine/c64/kernal/keyboard.h"

#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/control_codes.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/kernal/vectors.h"

#include <cstring>
#include <optional>

namespace typein::c64 {
namespace {

using basic::run;
using charset::Modifier;

void append(std::uint8_t key) {
  tp_memory[kKeyBuffer + ram::keyCount++] = key;
}

bool hasRoom() {
  return ram::keyCount < ram::keyBufferSize;
}

void accept(std::uint8_t key) {
  if (board.live && key == code::kStop)
    pressStopKey();
  else
    append(key);
}

// An interrupt handler may fill the buffer meanwhile, so Run::waitKey will not do.
void waitOneFrame() {
  using Kind = host::KeyAnswer::Kind;
  const host::KeyAnswer answer = run.host().waitKey();
  if (answer.kind == Kind::Quit) return run.end(host::Ending::Quit);
  if (answer.kind == Kind::InputEnded) return run.end(host::Ending::InputEnded);
  if (answer.kind == Kind::Key) {
    accept(answer.code);
  } else {
    run.cycles += Vic::kCyclesPerFrame;
    run.keepTime();
  }
  // The machine needs RESTORE as well to break into INPUT, but the player has only the one key.
  if (isStopKeyDown() && !kStopVector.isHooked()) microsoft::breakProgram();
}

}  // namespace

void lookForKey() {
  if (board.live) run.host().lookedForInput();
  if (board.live ? !hasRoom() : ram::keyCount != 0) return;
  if (const std::optional<std::uint8_t> key = run.pollKey()) accept(*key);
}

std::uint8_t getKey() {
  if (ram::keyCount == 0) lookForKey();
  return ram::keyCount == 0 ? 0 : takeKey();
}

void awaitKey() {
  while (ram::keyCount == 0 && !run.interrupted())
    waitOneFrame();
}

std::uint8_t takeKey() {
  const std::uint8_t key = tp_memory[kKeyBuffer];
  std::memmove(&tp_memory[kKeyBuffer], &tp_memory[kKeyBuffer + 1], ram::keyCount--);
  return key;
}

void stuffKeys(std::string_view keys) {
  ram::keyCount = 0;
  for (const char key : keys)
    append(key);
}

void scanKeyboard() {
  const HeldKey held = board.live ? heldKey() : HeldKey{};
  if (held.matrixCode == kStopKey && tp_memory[kLastKey] != kStopKey && hasRoom()) append(code::kStop);
  tp_memory[kLastKey] = tp_memory[kCurrentKey] = held.matrixCode;
  ram::lastShiftKeys = ram::shiftKeys = shiftFlagOf(held.shiftKey);
  microsoft::poke(kCia1Base + Cia::kPortA, kStopKeyLine);
}

void forgetTypeAhead() {
  while (const std::optional<std::uint8_t> key = run.pollKey())
    if (key == code::kStop) pressStopKey();
}

std::uint8_t takeScriptMatrixCode() {
  lookForKey();
  if (ram::keyCount == 0) return charset::kNoMatrixKey;
  const std::uint8_t key = takeKey();
  const std::uint8_t plain = charset::c64MatrixCode(key, Modifier::None);
  return plain != charset::kNoMatrixKey ? plain : charset::c64MatrixCode(key, Modifier::Shift);
}

}  // namespace typein::c64
