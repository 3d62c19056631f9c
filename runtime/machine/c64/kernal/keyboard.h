// The keyboard buffer. Keys stay with the host until the program looks for one, so that none of a pasted text is lost.
#pragma once

#include <cstdint>
#include <string_view>

namespace typein::c64 {

void lookForKey();       // The program is reading the number of keys.
std::uint8_t getKey();   // GETIN: 0 if there is none.
void awaitKey();         // Until the buffer has a key, or an event is pending.
std::uint8_t takeKey();  // From a buffer that has one.
void stuffKeys(std::string_view keys);

void scanKeyboard();     // SCNKEY: notes the keys that are held down.
void forgetTypeAhead();  // The program is emptying the buffer in a live run.
std::uint8_t takeScriptMatrixCode();

}  // namespace typein::c64
