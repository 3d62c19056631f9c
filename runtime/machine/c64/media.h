// Where pictures and sound are wired to the chips. All of these take the time from Run::cycles.
#pragma once

#include "runtime/host/console.h"

#include <cstdint>
#include <vector>

namespace typein::c64::media {

void timePasses();  // At least once a frame, while interrupts are running.

void beforeVicWrite(int index, std::uint8_t value);  // The register still holds the old value.
void afterBankChange(std::uint16_t oldBank);
void writeSid(int index, std::uint8_t value);

// Only a live run reads these from the chips.
std::uint8_t takeCollisions(int vicRegister);
std::uint8_t readVoice3(int sidRegister);

std::uint8_t characterRom(int offset);

host::Colour colour(int index);
bool showsGraphics();
void drawPicture(host::Picture& picture);
void renderSound(std::uint64_t cycles, std::vector<std::int16_t>& samples);

}  // namespace typein::c64::media
