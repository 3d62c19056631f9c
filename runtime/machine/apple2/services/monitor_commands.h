// The monitor's commands for memory. Listings enter machine code with them: they put a line such as
// "300:A9 C1 4C ED FD N D823G" at 512, and CALL -144.
#pragma once

namespace typein::apple2::monitor {

void performCommandLine();

// These step through the range from A1 to A2, and from A4.
bool nextInRange();  // False after the last address.
bool nextInBothRanges();
void moveRange();
void verifyRange();
void printRangeStart();

}  // namespace typein::apple2::monitor
