// CHRGET: the interpreter reads the text through the machine's own text pointer, and through any wedge.
#pragma once

#include "runtime/basic/microsoft/layout.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/charset/tokens.h"

#include <cstdint>

namespace typein::microsoft::interpreter {

using charset::Token;

extern charset::Tokens tokens;  // The running machine's.
std::uint8_t byteOf(Token token);

// What a program has changed in a copy of the ROM that it runs from RAM.
struct Patches {
  bool routines = false;  // Of statements or functions.
  Address jumps = 0;      // The code that reads a jump's target, and sets the text pointer to it.
  bool emptyAscIsZero = false;

  bool operator==(const Patches&) const = default;
};

// Which of the ways into BASIC a program has taken over.
struct Extensions {
  bool wedge = false;  // In CHRGET.
  bool statements = false;
  bool operands = false;
  Patches patches;

  bool operator==(const Extensions&) const = default;
};

extern Extensions extensions;  // As they were when the statement began.
Extensions findExtensions();

// Puts working code in CHRGET, for machine code to call and patch.
void installReader();
std::uint8_t readThroughWedge(Address entry);

constexpr int kCurrentCharacterEntry = 6;  // From CHRGET to CHRGOT.

inline std::uint8_t readFrom(Address text) {
  text = skipBlanks(text);
  moveText(text);
  return tp_memory[text];
}

inline std::uint8_t nextByte() {
  return extensions.wedge ? readThroughWedge(layout.nextCharacter) : readFrom(textPointer() + 1);
}

inline std::uint8_t currentByte() {
  return extensions.wedge ? readThroughWedge(layout.nextCharacter + kCurrentCharacterEntry) : readFrom(textPointer());
}

inline Token next() {
  return tokens[nextByte()];
}

inline Token current() {
  return tokens[currentByte()];
}

inline bool atEnd() {
  return current() == Token::Separator;
}

// The text pointer, as the functions of compiled code take a place in the text.
inline int textOffset() {
  return textPointer() - programBase;
}

bool accept(Token token);
void expect(Token token);  // SYNCHR

// Each raises SYNTAX unless the statement has ended, and gives whether it may go on. The first is for a statement that
// looks by itself, and the second for one that leaves the text to the ROM's main loop.
bool requireEnd();
bool isAlone();

void rejectSyntax();
void rejectType();

int lineNumber();  // LINGET. No digits mean line 0.

void skipStatement();
void skipLine();

}  // namespace typein::microsoft::interpreter
