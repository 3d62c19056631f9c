// The program text in memory, and the compiled program that it stands for.
#pragma once

#include "runtime/abi/manifest.h"
#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <optional>
#include <span>

namespace typein::microsoft {

// Where the running program lies. Offsets count from here.
extern Address programBase;

// Puts a program at the address in TXTTAB and links its lines. Gives the address after it; sets no pointer.
Address placeProgram(std::span<const std::uint8_t> image);
// LINKPRG. Gives the address after the two zeros that end the program.
Address linkProgram();
// Sets VARTAB, and Applesoft's PRGEND.
void setProgramEnd(Address end);

// The compiled program that these bytes are, apart from links and what is inside REM, DATA and string literals.
std::optional<int> findCompiled(std::span<const std::uint8_t> image);

// Goes to the start of the program at TXTTAB, or to its line `line`, with the stack emptied and DATA restored but the
// variables kept: the C64's LOAD in a program. Refuses if that program was not compiled.
void chainProgram(std::optional<int> line = std::nullopt);
// RUN: the same, after CLR.
void runProgram(std::optional<int> line = std::nullopt);

// CLR, without and with the machine's part, Machine::forgetFiles.
void clearVariables();
void clearAll();

// Whether the text from one offset up to another still means what was compiled. If not, the second one refuses.
bool textIsUnchanged(int begin, int end);
bool requireUnchanged(int begin, int end);

// Loads the program that runs first, makes the --poke pokes, and goes to its start.
void startFirstProgram();

// Looks at TXTTAB again, where machine code may have moved the program or loaded another. Refuses one not compiled.
void adoptProgram();

// The offset of the colon or zero before a statement that is not a continuation.
int separatorBefore(int statement);

constexpr int kLineHeaderSize = 4;  // The link and the number.

// FNDLIN: the first line with this number or a higher one, by the links in memory.
struct FoundLine {
  Address address = 0;
  bool exact = false;
};
FoundLine findLine(int number);
FoundLine findLine(int number, Address from);

void goToLine(int number);
// NEWSTT: goes on after the colon or end of line at `text`. Anything else there is a syntax error.
void continueAfter(Address text);

}  // namespace typein::microsoft
