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
#include <utility>

namespace typein::c64 {
namespace {

using basic::run;
using charset::Modifier;

// A key that found the buffer full. The machine would lose it, but then nothing could be pasted.
std::optional<std::uint8_t> overflow;

void append(std::uint8_t key) {
  tp_memory[kKeyBuffer + ram::keyCount++] = key;
}

// A key that is held down must not pile up behind a full buffer, or a game would lag ever further.
void offer(std::uint8_t key) {
  if (ram::keyCount < ram::keyBufferSize) return append(key);
  const bool isRepeat = key == tp_memory[kKeyBuffer + ram::keyCount - 1] && key == run.host().controls().key;
  if (!isRepeat && ram::keyBufferSize != 0) overflow = key;
}

// One frame of waiting. An interrupt handler may fill the buffer meanwhile, so Run::waitKey will not do.
void waitOneFrame() {
  using Kind = host::KeyAnswer::Kind;
  const host::KeyAnswer answer = run.host().waitKey();
  if (answer.kind == Kind::Key) return append(answer.code);
  if (answer.kind != Kind::NoKey)
    return run.end(answer.kind == Kind::Quit ? host::Ending::Quit : host::Ending::InputEnded);
  run.cycles += Vic::kCyclesPerFrame;
  run.keepTime();
  // The machine needs RESTORE as well to break into INPUT, but the player has only the one key.
  if (isStopKeyDown() && !kStopVector.isHooked()) microsoft::breakProgram();
}

}  // namespace

std::uint8_t getKey() {
  if (board.live)
    run.host().lookedForInput();
  else
    pollScript();
  return ram::keyCount == 0 ? 0 : takeKey();
}

void awaitKey() {
  if (ram::keyCount == 0 && overflow) append(*std::exchange(overflow, std::nullopt));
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
  if (held.matrixCode == kStopKey && tp_memory[kLastKey] != kStopKey) offer(code::kStop);
  tp_memory[kLastKey] = tp_memory[kCurrentKey] = held.matrixCode;
  ram::lastShiftKeys = ram::shiftKeys = shiftFlagOf(held.shiftKey);
  microsoft::poke(kCia1Base + Cia::kPortA, 0x7F);
  if (!board.live) return;
  if (const auto key = overflow ? std::exchange(overflow, std::nullopt) : run.pollKey()) offer(*key);
}

void forgetTypeAhead() {
  if (!std::exchange(overflow, std::nullopt)) return;
  while (run.pollKey()) {
  }
}

void pollScript() {
  if (ram::keyCount != 0) return;
  if (const std::optional<std::uint8_t> key = run.pollKey()) append(*key);
}

std::uint8_t takeScriptMatrixCode() {
  pollScript();
  if (ram::keyCount == 0) return charset::kNoMatrixKey;
  const std::uint8_t key = takeKey();
  const std::uint8_t plain = charset::c64MatrixCode(key, Modifier::None);
  return plain != charset::kNoMatrixKey ? plain : charset::c64MatrixCode(key, Modifier::Shift);
}

}  // namespace typein::c64
