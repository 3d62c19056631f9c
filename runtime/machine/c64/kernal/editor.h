// The screen editor. One or two rows make a logical line; variables.h has all of the state.
#pragma once

#include "runtime/basic/microsoft/memory.h"

#include <cstdint>
#include <optional>

namespace typein::c64::editor {

constexpr int kColumns = 40;
constexpr int kRows = 25;
constexpr std::uint8_t kBlank = 0x20;
constexpr std::uint8_t kReversed = 0x80;

// Rows and lines: editor_lines.cpp
bool startsLine(std::uint8_t row);
void pointAtRow(std::uint8_t row);
std::uint8_t pointAtLineOf(std::uint8_t row);  // Gives the line's first row.
void pointAtColours();
void placeCursor();  // Sets the line's pointers and length from `row`, and makes `column` count from its start.
void home();
void clearRow(std::uint8_t row);
void clearScreen();
void copyRow(microsoft::Address from, microsoft::Address to);  // With its colours.
void scrollUp();
void nextLine();
void joinRow(std::uint8_t row);         // Makes it the second half of the line above.
void insertRow(std::uint8_t row);       // The same with a new row; those below move down.
void insertRowAfter(std::uint8_t row);  // The same, after the line that holds `row`.

// Cells of the cursor's line.
std::uint8_t cellAt(std::uint8_t column);
std::uint8_t colourAt(std::uint8_t column);
void setCell(std::uint8_t column, std::uint8_t screenCode, std::uint8_t colour);

// Output: editor_print.cpp
void print(std::uint8_t character);  // What the program prints, which a pipe gets too.
extern bool printingIsEcho;
void echo(std::uint8_t character);
bool chooseColour(std::uint8_t character);  // False if it is not a colour code.
void advance();                             // Moves the cursor on, as after a character.
void setCellAtCursor(std::uint8_t screenCode, std::uint8_t colour);

// Input: editor_input.cpp
std::uint8_t readFromKeyboard();  // Lets the player edit until RETURN, and then gives the line a character at a time.
std::uint8_t readFromScreen();
void blinkCursor();                       // Once a jiffy.
std::optional<int> cellAwaitingTyping();  // Counted from the top left.

}  // namespace typein::c64::editor
