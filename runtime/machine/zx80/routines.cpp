#include "runtime/machine/zx80/routines.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/compiled.h"
#include "runtime/machine/zx80/lines.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/variables.h"
#include "typein/zx80_routine.h"

#include <algorithm>
#include <vector>

tp_zx80_layout tp_zx80_now;

namespace typein::zx80 {
namespace {

using basic::run;

struct HeldNumber {
  int cell = 0;
  Address place = 0;
  bool isLoop = false;
};

std::vector<HeldNumber> held;
std::uint64_t foundEdition = 0;
Address foundEnd = 0;  // A new variable moves none of the others.
bool variablesAreSound = false;

std::int32_t* sizesOf(int cell) {
  return &tp_sizes[cell * TP_MOST_DIMENSIONS];
}

// Gives false for a variable that runs past the end of their area.
bool findCell(int cell) {
  Variable& variable = variableAt(run.program().cells[cell].name);
  const Address place = variable.search();
  run.setSearch(cell, variable.cyclesOfSearch());
  tp_places[cell] = place;
  std::fill_n(sizesOf(cell), TP_MOST_DIMENSIONS, 0);
  if (place == 0) return true;
  if (variable.kind() == Variable::Kind::Array) {
    tp_places[cell] = place + 1;
    sizesOf(cell)[TP_ZX80_ELEMENTS] = memory[place] + 1;
  } else if (variable.kind() != Variable::Kind::String) {
    held.push_back({cell, place, variable.isLoopAt(place)});
  }
  return variable.endAt(place) < foundEnd;
}

void findCells() {
  foundEdition = memory.edition;
  foundEnd = memory.word(kELine);
  held.clear();
  variablesAreSound = true;
  for (int cell = 0; cell < std::ssize(run.program().cells); ++cell)
    variablesAreSound = findCell(cell) && variablesAreSound;
}

bool describeMemory() {
  const int end = memory.word(kDfEnd);
  tp_zx80_now = {.variables = memory.word(kVars),
                 .display = memory.word(kELine),
                 .top = static_cast<std::int32_t>(memory.top()),
                 .stack_floor = stackNeededForGosub(),
                 .line_cycles = Memory::cyclesToMove(end - memory.word(kELine) + 1)};
  tp_stack = memory.stackPointer;
  const bool isInOrder = kProgram <= tp_zx80_now.variables && tp_zx80_now.variables < tp_zx80_now.display &&
                         tp_zx80_now.display <= end && end < tp_stack;
  // With the marker under the GO SUBs gone, RETURN could run off the top of the RAM.
  return isInOrder && tp_zx80_now.display == memory.word(kDFile) && tp_stack <= tp_zx80_now.top - 2 &&
         memory[tp_zx80_now.top - 1] == TP_ZX80_STACK_MARKER && tp_stack % 2 == 0;
}

}  // namespace

bool fillCells() {
  if (memory.hasFailed() || memory.hasBits(kFlags, kJumping) || !linesAreAsCompiled() || !describeMemory())
    return false;
  if (foundEdition != memory.edition || foundEnd != memory.word(kELine)) findCells();
  for (const HeldNumber& number : held) {
    tp_wholes[number.cell] = static_cast<Word>(memory.word(number.place));
    if (!number.isLoop) continue;
    sizesOf(number.cell)[TP_ZX80_LIMIT] = static_cast<Word>(memory.word(number.place + kLoopLimit));
    sizesOf(number.cell)[TP_ZX80_LOOP_LINE] = static_cast<Word>(memory.word(number.place + kLoopLine));
  }
  return variablesAreSound;
}

void writeCellsBack() {
  memory.stackPointer = tp_stack;
  for (const HeldNumber& number : held) {
    tp_zx80_set_word(number.place, 0, tp_wholes[number.cell]);
    if (!number.isLoop) continue;
    memory.setWord(number.place + kLoopLimit, sizesOf(number.cell)[TP_ZX80_LIMIT]);
    memory.setWord(number.place + kLoopLine, sizesOf(number.cell)[TP_ZX80_LOOP_LINE]);
  }
}

// The line may be one that is not compiled, or there may be none.
void followRoutinesReturn() {
  writeCellsBack();
  const std::uint16_t number = memory.word(tp_stack - 2);
  memory.setWord(kPpc, number);
  enterLineFrom(number, abi::kNone);
}

}  // namespace typein::zx80
