// The addresses and codes that the ZX80's ROM gives a meaning to.
#pragma once

#include "runtime/charset/zx80_codes.h"

#include <cstdint>

namespace typein::zx80 {

using Address = std::uint16_t;
using Word = std::int16_t;

// RAM holds, with no gaps: these variables, the program, its variables, the work space and the display file.
constexpr Address kRamStart = 16384;
constexpr Address kErrNr = 16384;  // The report's code less one.
constexpr Address kFlags = 16385;
constexpr Address kPpc = 16386;     // The line that is running, or that has been jumped to.
constexpr Address kCursor = 16388;  // The address of the editor's cursor.
constexpr Address kEPpc = 16390;    // The line that a listing marks with >.
constexpr Address kVars = 16392;
constexpr Address kELine = 16394;  // The work space.
constexpr Address kDFile = 16396;
constexpr Address kDfEa = 16398;  // Where the next character is printed.
constexpr Address kDfEnd = 16400;
constexpr Address kDfSz = 16402;  // The rows left to the line that is being typed.
constexpr Address kSTop = 16403;  // The first line of a listing.
constexpr Address kXPtr = 16405;  // The address of a syntax error.
constexpr Address kOldPpc = 16407;
constexpr Address kInputFlags = 16409;
constexpr Address kSeed = 16412;
constexpr Address kFrames = 16414;
constexpr Address kResult = 16418;  // The last value that was worked out.
constexpr Address kMargin = 16419;  // While a picture is generated: the scan lines above it.
constexpr Address kColumnsLeft = 16420;
constexpr Address kRowsLeft = 16421;
constexpr Address kChAdd = 16422;  // How far the program's text has been read.
constexpr Address kProgram = 16424;

// Bits of kFlags.
constexpr std::uint8_t kNoLeadingSpace = 0x01;
constexpr std::uint8_t kJumping = 0x08;
constexpr std::uint8_t kRunning = 0xE0;  // As PEEK finds the top three: running, in a function, with a number.

// Bits of kInputFlags.
constexpr std::uint8_t kInInput = 0x20;
constexpr std::uint8_t kNumericInput = 0x40;

constexpr int kHighestLine = 9999;
constexpr std::uint16_t kTypedCommand = 0xFFFE;  // In PPC.

constexpr int kColumns = 32;
constexpr int kRows = 24;

// As tp_zx80_compare takes one.
enum Relation : std::uint8_t { kIsGreater = 1, kIsEqual = 2, kIsLess = 4 };

enum class Report : std::uint8_t {
  Done,
  NextWithoutFor,
  NoSuchVariable,
  BadSubscript,
  OutOfMemory,
  ScreenFull,
  Overflow,
  ReturnWithoutGosub,
  InputAsCommand,
  Stop,
};

}  // namespace typein::zx80
