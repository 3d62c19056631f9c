// Simple variables and arrays, in the ROM's layout. Names and places are as in typein/microsoft.h.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <span>

namespace typein::microsoft {

constexpr int kNameSize = 2;
constexpr int kVariableSize = 7;
constexpr int kArrayHeaderSize = 5;  // Name, length and number of dimensions. Each size follows, the last first.

constexpr int kMostSubscripts = 128;  // The ROM's stack overflows well before this many.

// The ROM keeps a name's type in the top bits of its two characters.
constexpr int kFunctionBit = 0x0080;
constexpr int kStringBit = 0x8000;
constexpr int kIntegerBits = kFunctionBit | kStringBit;

constexpr bool isIntegerName(int name) {
  return (name & kIntegerBits) == kIntegerBits;
}

constexpr bool isStringName(int name) {
  return (name & kIntegerBits) == kStringBit;
}

constexpr int kClockName = 'T' | 'I' << 8;
constexpr int kClockStringName = kClockName | kStringBit;
constexpr int kStatusName = 'S' | 'T' << 8;

// Of the C64's simple variables.
constexpr bool isSystemName(int name) {
  return name == kClockName || name == kClockStringName || name == kStatusName;
}

constexpr int elementSize(int name) {
  if (isIntegerName(name)) return 2;
  return isStringName(name) ? 3 : 5;
}

// These create nothing, and give 0 if there is none.
Address findVariable(int name);  // Its place.
Address findArray(int name);     // Its header.

// From an array's header. Dimensions count as they are written.
int rankOf(Address header);
int sizeOf(Address header, int dimension);
Address firstElement(Address header);
int endOfArray(Address header);

// These create what is missing, and give 0 after an error.
Address variablePlace(int name);
Address elementPlace(int name, std::span<const int> subscripts);
void dimension(int name, std::span<const int> lastSubscripts);

// The bytes as they are, whatever a fast routine may hold in their place. Only native/ has use for these.
double integerInMemory(Address place);
double floatInMemory(Address place);
void putInteger(Address place, int value);
void putFloat(Address place, double rounded);

double loadInteger(Address place);

// A float in memory. Under --math fast its full double is remembered for as long as the five bytes stay.
double loadFloat(Address place);
void storeFloat(Address place, double rounded);

// Moves variables or arrays, with the doubles that are remembered for them.
void moveValues(Address to, Address from, int size);

// These round first, and may raise an error.
void assignFloat(Address place, double value);
void assignInteger(Address place, double value);

// Call one of these before reading or writing RAM in bulk (BLOAD, BSAVE, HGR), or moving BASIC's pointers.
void exposeVariables();
bool holdsBasic(int begin, int end);    // Some of the program or of its variables.
void exposeMemory(int begin, int end);  // Does nothing unless it does.

}  // namespace typein::microsoft
