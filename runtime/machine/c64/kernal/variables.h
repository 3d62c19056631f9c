// The KERNAL's variables. They live only in the machine's memory, where programs PEEK and POKE them.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>

namespace typein::c64 {

using microsoft::Address;
using microsoft::setWord;
using microsoft::wordAt;

// Words, tables, and bytes that the board watches.
constexpr Address kPortDirection = 0x00;
constexpr Address kProcessorPort = 0x01;
constexpr Address kJiffyClock = 0xA0;     // Three bytes, the highest first.
constexpr Address kTransferPlace = 0xAC;  // How far a SAVE has come. The editor borrows it to copy a row.
constexpr Address kEndAddress = 0xAE;     // Of a LOAD or SAVE.
constexpr Address kTapeBufferPointer = 0xB2;
constexpr Address kNamePointer = 0xBB;
constexpr Address kSaveAddress = 0xC1;
constexpr Address kLoadAddress = 0xC3;
constexpr Address kLastKey = 0xC5;
constexpr Address kKeyCount = 0xC6;
constexpr Address kCurrentKey = 0xCB;
constexpr Address kLinePointer = 0xD1;  // The first cell of the cursor's logical line.
constexpr Address kRowLinks = 0xD9;     // The page of each row; bit 7 is set where a logical line begins.
constexpr Address kColourPointer = 0xF3;
constexpr Address kFileNumbers = 0x0259;
constexpr Address kFileDevices = 0x0263;
constexpr Address kFileSecondaries = 0x026D;
constexpr Address kKeyBuffer = 0x0277;
constexpr Address kMemoryBottom = 0x0281;
constexpr Address kMemoryTop = 0x0283;
constexpr Address kSysRegisters = 0x030C;  // A, X, Y and the flags.
constexpr Address kTapeBuffer = 0x033C;

// Single bytes, with the names that memory maps give them.
namespace ram {
using Byte = std::uint8_t&;

inline constexpr Byte status = tp_memory[0x90];               // STATUS
inline constexpr Byte stopKeyRow = tp_memory[0x91];           // STKEY
inline constexpr Byte verifying = tp_memory[0x93];            // VERCK
inline constexpr Byte openFiles = tp_memory[0x98];            // LDTND
inline constexpr Byte inputDevice = tp_memory[0x99];          // DFLTN
inline constexpr Byte outputDevice = tp_memory[0x9A];         // DFLTO
inline constexpr Byte messages = tp_memory[0x9D];             // MSGFLG
inline constexpr Byte nameLength = tp_memory[0xB7];           // FNLEN
inline constexpr Byte file = tp_memory[0xB8];                 // LA
inline constexpr Byte secondary = tp_memory[0xB9];            // SA
inline constexpr Byte device = tp_memory[0xBA];               // FA
inline constexpr Byte keyCount = tp_memory[kKeyCount];        // NDX
inline constexpr Byte reverse = tp_memory[0xC7];              // RVS
inline constexpr Byte inputEnd = tp_memory[0xC8];             // INDX
inline constexpr Byte inputRow = tp_memory[0xC9];             // LSXP
inline constexpr Byte inputColumn = tp_memory[0xCA];          // LSTP
inline constexpr Byte blinkDisabled = tp_memory[0xCC];        // BLNSW
inline constexpr Byte blinkCountdown = tp_memory[0xCD];       // BLNCT
inline constexpr Byte cellUnderCursor = tp_memory[0xCE];      // GDBLN
inline constexpr Byte cursorShown = tp_memory[0xCF];          // BLNON
inline constexpr Byte readingScreen = tp_memory[0xD0];        // CRSW
inline constexpr Byte column = tp_memory[0xD3];               // PNTR: in the logical line, 0 to 79.
inline constexpr Byte quoteMode = tp_memory[0xD4];            // QTSW
inline constexpr Byte lastColumn = tp_memory[0xD5];           // LNMX
inline constexpr Byte row = tp_memory[0xD6];                  // TBLX
inline constexpr Byte lastCharacter = tp_memory[0xD7];        // DATA
inline constexpr Byte inserts = tp_memory[0xD8];              // INSRT
inline constexpr Byte serialTimeout = tp_memory[0x0285];      // TIMOUT
inline constexpr Byte colour = tp_memory[0x0286];             // COLOR
inline constexpr Byte colourUnderCursor = tp_memory[0x0287];  // GDCOL
inline constexpr Byte screenPage = tp_memory[0x0288];         // HIBASE
inline constexpr Byte keyBufferSize = tp_memory[0x0289];      // XMAX
inline constexpr Byte repeatCountdown = tp_memory[0x028B];    // KOUNT
inline constexpr Byte repeatDelay = tp_memory[0x028C];        // DELAY
inline constexpr Byte shiftKeys = tp_memory[0x028D];          // SHFLAG
inline constexpr Byte lastShiftKeys = tp_memory[0x028E];      // LSTSHF
inline constexpr Byte caseLocked = tp_memory[0x0291];         // MODE
inline constexpr Byte typing = tp_memory[0x0292];             // AUTODN: a line that grows pushes the others down.
inline constexpr Byte insertedRow = tp_memory[0x02A5];        // LINTMP
inline constexpr Byte isPal = tp_memory[0x02A6];              // PALNTS
}  // namespace ram

}  // namespace typein::c64
