// BASIC's calls of the KERNAL. Each goes through its RAM vector, and raises a BASIC error if it fails.
#pragma once

#include "runtime/machine/c64/kernal/files.h"

#include <cstdint>

namespace typein::c64::calls {

constexpr std::uint8_t kCurrentFile = 0x13;  // The address of BASIC's own note of it.

// For an OPEN that gives none. A serial device is then sent none.
constexpr std::uint8_t defaultSecondary(int device) {
  return device >= kernal::kScreen ? 0xFF : 0;
}

void raise(kernal::Result result);

void open();
void close(std::uint8_t file);
void selectInput(std::uint8_t file);
void selectOutput(std::uint8_t file);
void restoreChannels();  // BASIC's current file too.
void forgetFiles();
std::uint8_t read();
std::uint8_t get();
void write(std::uint8_t character);
void checkStopKey();

// The statements, once their parameters are in the zero page.
void loadProgram(bool verify);
void saveProgram();

}  // namespace typein::c64::calls
