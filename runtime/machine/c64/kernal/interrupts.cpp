#include "runtime/machine/c64/kernal/interrupts.h"

#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/hardware/controls.h"
#include "runtime/machine/c64/kernal/clock.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/keyboard.h"
#include "runtime/machine/c64/kernal/vectors.h"

#include <algorithm>

namespace typein::c64 {
namespace {

using basic::run;

constexpr int kStandardHandlerCycles = 190;
constexpr int kMaskedRetryCycles = Vic::kCyclesPerLine;

bool nmiWasRaised = false;
std::uint64_t lastHandled = 0;

std::uint64_t nextIrq() {
  return std::min(board.cia1.nextInterrupt(), board.vic.nextInterrupt());
}

// NMI is an edge: there is no other until the program has acknowledged this one.
std::uint64_t nextNmi() {
  if (!board.cia2.isInterrupting()) nmiWasRaised = false;
  return nmiWasRaised ? UINT64_MAX : board.cia2.nextInterrupt();
}

bool isMasked() {
  return microsoft::processor.flag(cpu::Mos6502::kInterruptDisable);
}

std::uint64_t nextToTake() {
  return std::min(nextNmi(), isMasked() ? UINT64_MAX : nextIrq());
}

void takeOne() {
  board.cia1.catchUp(run.cycles);
  board.cia2.catchUp(run.cycles);
  board.vic.catchUp(run.cycles);
  if (board.cia2.isInterrupting() && !nmiWasRaised) {
    nmiWasRaised = true;
    microsoft::takeNonMaskableInterrupt();
  } else if (board.kernalVisible && !kIrqVector.isHooked()) {
    updateClock();
    finishJiffyInterrupt();
  } else {
    microsoft::takeInterrupt();
  }
}

}  // namespace

// A statement's cycles are counted all at once, so an interrupt is noticed late. A handler that splits the screen must
// still find the raster where it asked for it. So the count is set back for the handler, whose time is then added.
std::uint64_t takeInterrupts() {
  if (run.host().takeBreak()) pressStopKey();
  const std::uint64_t noticed = run.cycles;
  std::uint64_t stolen = 0;
  for (std::uint64_t due = nextToTake(); due <= noticed && lastHandled <= noticed && !run.interrupted();
       due = nextToTake()) {
    const std::uint64_t start = std::max(due, lastHandled);
    run.cycles = start;
    takeOne();
    stolen += run.cycles - start;
    lastHandled = std::max(run.cycles, start + 1);
  }
  run.cycles = noticed + stolen;
  lastHandled = std::max(lastHandled, noticed);
  const std::uint64_t next = std::min(nextNmi(), nextIrq());
  return next <= noticed ? run.cycles + kMaskedRetryCycles : next;
}

void finishJiffyInterrupt() {
  editor::blinkCursor();
  scanKeyboard();
  microsoft::peek(kCia1Base + Cia::kInterrupts);
  run.cycles += kStandardHandlerCycles;
}

}  // namespace typein::c64
