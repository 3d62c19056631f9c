// How the ROM goes from one line to the next, and how a run ends.
#pragma once

#include "runtime/abi/manifest.h"
#include "runtime/machine/zx80/layout.h"

#include <cstdint>
#include <vector>

namespace typein::zx80 {

void indexCompiledLines();

std::uint16_t lineNumberAt(Address line);
Address lineAfter(Address line);
Address findLine(std::uint16_t number);  // The first with that number or a higher one, or where the lines end.

// A jump is only noted here, and is made when the line ends.
void goTo(std::uint16_t number);
void goSub(std::uint16_t number);
void returnFromSub();
std::vector<int> openGosubLines();

// Sets PPC, and refuses a statement that is no longer the one that was compiled.
void beginStatement(const abi::Statement& statement);
// See tp_zx80_end_line. `successor` is an offset in the image.
void endLine(Address newline, int successor);
void skipLine(Address from, int successor);

void endWithReport();  // The one in ERR_NR.
void leaveProgram();   // For the editor, with no report.

}  // namespace typein::zx80
