// Reading program text and typed lines as the ROM reads them.
#pragma once

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/memory.h"
#include "runtime/charset/ascii.h"

#include <cstdint>

namespace typein::microsoft {

constexpr int kLargestLine = 63999;
constexpr std::uint8_t kFirstToken = 0x80;
constexpr std::uint8_t kLastLetter = 0x80;  // The bit that ends an entry in the ROM's lists of keywords and errors.

using charset::isDigit;

constexpr bool endsStatement(std::uint8_t byte) {
  return byte == 0 || byte == ':';
}

constexpr bool isInInputBuffer(Address text) {
  return text >> 8 == kInputBuffer >> 8;
}

inline Address skipBlanks(Address text) {
  for (const Address start = text; tp_memory[text] == ' ' && Address(text + 1) != start;)
    ++text;
  return text;
}

// How far it is to the zero that ends the line, or to that or a colon outside quotes.
int distanceToLineEnd(const std::uint8_t* text);
int distanceToStatementEnd(const std::uint8_t* text);

inline Address endOfLine(Address text) {
  return text + distanceToLineEnd(tp_memory + text);
}

inline Address endOfStatement(Address text) {
  return text + distanceToStatementEnd(tp_memory + text);
}

// LINGET: leaves `text` after the digits, of which there may be none. Raises SYNTAX above 63999.
int readLineNumber(Address& text);

// FIN: leaves `text` after the number. Raises OVERFLOW.
double readNumber(Address& text);

}  // namespace typein::microsoft
