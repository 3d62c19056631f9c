// The keyboard buffer. The interrupt fills it in a live run; a script's keys come when the program asks for one.
#pragma once

#include <cstdint>
#include <string_view>

namespace typein::c64 {

std::uint8_t getKey();   // GETIN: 0 if there is none.
void awaitKey();         // Until the buffer has a key, or an event is pending.
std::uint8_t takeKey();  // From a buffer that has one.
void stuffKeys(std::string_view keys);

// Live runs.
void scanKeyboard();     // SCNKEY
void forgetTypeAhead();  // The program is emptying the buffer.

// Replays.
void pollScript();
std::uint8_t takeScriptMatrixCode();

}  // namespace typein::c64
