// What a read of the BASIC or KERNAL ROM gives: the tables, messages and constants that programs use, and otherwise 0.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <string_view>

namespace typein::c64 {

constexpr microsoft::Address kDefaultVectors = 0xFD30;  // For $0314 to $0333.
constexpr int kKernalVectorBytes = 32;

constexpr microsoft::Address kKeywords = 0xA09E;
constexpr microsoft::Address kErrorPointers = 0xA326;  // By the error's code, which is never 0.

// Where each statement and function is carried out, in the order of their tokens.
constexpr microsoft::Address kStatementTable = 0xA00C;  // It holds each address less one, to be pushed for an RTS.
constexpr microsoft::Address kFunctionTable = 0xA052;

// Instructions that programs change in a copy of the ROM.
constexpr microsoft::Address kGotoRoutine = 0xA8A0;    // It begins with a call, to read the line's number.
constexpr microsoft::Address kQuestionMark = 0xAB46;   // Of INPUT and of errors.
constexpr microsoft::Address kDefaultDevice = 0xE1DA;  // Of LOAD, SAVE and VERIFY.
constexpr microsoft::Address kFirstTextColour = 0xE535;
constexpr microsoft::Address kFirstBorderColour = 0xECD9;
constexpr microsoft::Address kFirstBackgroundColour = 0xECDA;

constexpr std::string_view kReady = "\r\nREADY.\r\n";
// The power-on message comes before and after the number of free bytes.
constexpr std::string_view kGreeting = "\x93\r    **** COMMODORE 64 BASIC V2 ****\r\r 64K RAM SYSTEM  ";
constexpr std::string_view kBytesFree = " BASIC BYTES FREE\r";

std::uint8_t romByte(microsoft::Address address);

microsoft::Address addressOfMessage(std::string_view usual);  // Which must be one of the ROM's.

}  // namespace typein::c64
