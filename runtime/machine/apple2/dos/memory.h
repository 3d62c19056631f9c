// What programs read in DOS's memory and in page 3: its tables and pointers.
#pragma once

namespace typein::apple2::dos {

void initialise();
void startAfresh();  // With no file open but EXEC's, and the usual number of buffers.
void restart();      // That, and Applesoft's cold start.

void lookForPatches();  // Warns of a change to its code that is not obeyed.

}  // namespace typein::apple2::dos
