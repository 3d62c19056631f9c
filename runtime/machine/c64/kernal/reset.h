// The steps in which the KERNAL sets the machine up. Programs call them singly too.
#pragma once

namespace typein::c64::kernal {

void initialiseChips();     // IOINIT
void initialisePointers();  // The end of RAMTAS.
void restoreVectors();      // RESTOR
void initialiseVic();
void initialiseVideo();   // That, and the standard channels.
void initialiseEditor();  // That, and the editor's variables and a clear screen.
void initialiseScreen();  // CINT: that, and the jiffy timer.

}  // namespace typein::c64::kernal
