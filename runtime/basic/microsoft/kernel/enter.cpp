#include "runtime/basic/microsoft/kernel/enter.h"

#include "runtime/basic/microsoft/kernel/transfer.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/run/run.h"

#include <algorithm>

namespace typein::microsoft::kernel {
namespace {

using basic::run;

// Going in and out takes as long as a few statements of plain code, which take the machine about this many cycles.
constexpr std::uint64_t kWorthwhileCycles = 20000;
constexpr int kLongestPause = 256;
constexpr int kMostWrongGuesses = 3;

// How a kernel has done so far.
struct Record {
  int wrongGuesses = 0;
  int pause = 0;  // Doubles with each try that comes to nothing.
  int wait = 0;

  void succeeded() { pause = 0; }

  void failed() {
    wait = pause;
    pause = std::clamp(pause * 2, 1, kLongestPause);
  }
};

std::vector<Record> records;  // By the kernel's function.

Record& recordOf(const abi::Kernel& kernel) {
  if (records.size() <= kernel.function) records.resize(kernel.function + 1);
  return records[kernel.function];
}

// RESUME repeats the whole of an IF, so the ROM's note of where that began must be right for what follows THEN.
void resumeAt(int statement) {
  int first = statement;
  while (run.program().statements[first].continues)
    --first;
  if (first != statement) machine->beginStatement(run.program().statements[first]);
  run.jump(statement);
}

void attempt(const abi::Kernel& kernel, int head, Record& record) {
  const Readiness readiness = prepare(kernel);
  record.wrongGuesses += readiness == Readiness::WrongGuess;
  if (readiness != Readiness::Ready) return record.failed();

  const std::uint64_t start = run.cycles;
  const abi::KernelExit& exit = kernel.exits[run.application().functions[kernel.function](0)];
  writeBack(kernel, exit);
  record.wrongGuesses += exit.guessedWrong;
  if (run.cycles - start < kWorthwhileCycles)
    record.failed();
  else
    record.succeeded();
  // If the first statement is what it cannot run, the plain code must, and not come straight back here.
  if (run.cycles != start || static_cast<int>(exit.statement) != head) resumeAt(static_cast<int>(exit.statement));
}

}  // namespace

void enter(int statement) {
  const std::vector<abi::Kernel>& kernels = run.program().kernels;
  const abi::Kernel* kernel = &kernels[run.program().statements[statement].kernel];
  if (kernel->fallback != abi::kNone && recordOf(*kernel).wrongGuesses > kMostWrongGuesses)
    kernel = &kernels[kernel->fallback];
  Record& record = recordOf(*kernel);
  if (record.wait > 0)
    --record.wait;
  else
    attempt(*kernel, statement, record);
}

}  // namespace typein::microsoft::kernel
