#include "runtime/machine/apple2/power_on.h"

#include "runtime/basic/microsoft/interpreter/interpreter.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/dos/state.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/keyboard.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "runtime/machine/apple2/system.h"

namespace typein::apple2 {

namespace {

struct Jump {
  Address place = 0;
  Address target = 0;
};

constexpr Jump kJumps[] = {
    {0x000, kApplesoftPrompt},         {0x003, 0xDB3A},  // STROUT
    {kAmpersandJump, 0xFF58},                            // An RTS
    {kControlYJump, kMonitorWithBell}, {kNmiJump, kMonitorWithBell},
};

constexpr Address kPowerUpByte = kResetVector + 2;

std::uint8_t approvalOfResetVector() {
  return ram(kResetVector + 1) ^ 0xA5;
}

void initialiseVectors() {
  constexpr Address kInterruptVector = 0x3FE;
  for (const Jump& jump : kJumps)
    placeJump(jump.place, jump.target);
  setWord(kBreakVector, kMonitorBreak);
  setWord(kInterruptVector, kMonitorWithBell);
}

void initialiseText() {
  window::reset(0);
  window::home();
  setWord(kGraphicsRow, 3);
  setWord(kScrolledRow, kTextPage + textRowOffset(kRows - 1));
  ram(kVideoMask) = kNormalVideo;
  ram(kPrompt) = run.program().name.empty() ? dos::kRunCommand : 0;  // DOS leaves it there after a bare RUN.
  ram(kPrintDelay) = 1;
  setWord(kOutputHook, kScreenOutput);
  setWord(kInputHook, kKeyboardInput);
}

}  // namespace

void approveResetVector() {
  ram(kPowerUpByte) = approvalOfResetVector();
}

bool resetVectorIsApproved() {
  return ram(kPowerUpByte) == approvalOfResetVector();
}

void resetProgramStart() {
  setWord(microsoft::layout.programStart, microsoft::layout.firstProgramByte);
  ram(microsoft::layout.firstProgramByte - 1) = 0;
}

void coldStart() {
  ram(kVideoMask) = kNormalVideo;
  ram(kPrintDelay) = 1;
  ram(kFlashMask) = ram(kRunOnlyFlag) = ram(microsoft::applesoft::kTracing) = 0;
  monitor::output(kReturn);
  // It finds the top of RAM by trying each page, and so looks at the keyboard twice.
  for (int look = 0; look < 2 && run.host().isReplay(); ++look)
    keyboard.poll();
  if (!run.reachPrompt(basic::Halt::End, {}, {}, system::hasExecFile())) return;
  ram(microsoft::layout.currentLine + 1) = microsoft::kTypedCommand;
  resetProgramStart();
  microsoft::eraseProgram();
  microsoft::setProgramEnd(microsoft::layout.firstProgramByte + microsoft::kLinkSize);  // NEW leaves it a byte higher.
  microsoft::clearVariables();
  microsoft::interpreter::halt(basic::Halt::Idle);
}

void initialiseMemory() {
  initialiseVectors();
  initialiseText();
  system::start();
  run.cycles = 0;
}

}  // namespace typein::apple2
