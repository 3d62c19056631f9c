#include "runtime/basic/microsoft/machine.h"

#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/kernel/enter.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/output.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"

#include <algorithm>

namespace typein::microsoft {
namespace {

using basic::run;

constexpr std::uint8_t kJumpOpcode = 0x4c;
constexpr int kReturnAddressSize = 2;

void initialiseBasic() {
  setWord(layout.programStart, layout.firstProgramByte);
  setWord(layout.memoryTop, layout.firstMemoryTop);
  setWord(layout.strings, layout.firstMemoryTop);
  std::ranges::copy(layout.firstSeed, tp_memory + layout.seed);
  tp_memory[layout.usrJump] = kJumpOpcode;
  setWord(layout.usrJump + 1, layout.illegalQuantity);
  resetTemporaries();
  stackPointer() = layout.emptyStack;
}

void traceLine(int line) {
  printText("#");
  printWhole(line);
  printText(" ");
}

}  // namespace

Machine* machine = nullptr;

Machine::Machine(const Layout& rom) {
  machine = this;
  layout = rom;
}

void Machine::start(std::optional<std::uint32_t> seed) {
  fastMath = run.manifest().settings.fastMath;
  initialiseBasic();
  if (seed) seedRandom(*seed);
  installServices();
  powerOn(seed);
  startFirstProgram();
}

void Machine::beginStatement(const abi::Statement& statement) {
  setWord(layout.currentLine, statement.line);
  operationDepth = 0;
  newestZero = {};
  statementDepth = kReturnAddressSize;
  const int separator = separatorBefore(static_cast<int>(&statement - run.program().statements.data()));
  const int afterLink = separator + 1 + (statement.startsLine ? 2 : 0);
  if (!requireUnchanged(statement.continues ? statement.begin : afterLink, statement.end + 1)) return;
  if (statement.continues) return;

  setWord(layout.oldText, programBase + separator);
  stackBeforeStatement = stackPointer();
  if (!layout.isApple()) return;
  tp_memory[applesoft::kStatementStack] = stackPointer();
  if (topBitAt(applesoft::kTracing) && &statement != &run.program().statements.back()) traceLine(statement.line);
}

void Machine::tryKernel(int statement) {
  if (!layout.isApple() || !topBitAt(applesoft::kTracing)) kernel::enter(statement);
}

std::vector<int> Machine::openGosubs() const {
  return gosubLines(stackBeforeStatement);
}

std::vector<std::uint8_t> Machine::dumpMemory() {
  exposeVariables();
  return {tp_memory, tp_memory + kMemorySize};
}

}  // namespace typein::microsoft
