#include "runtime/machine/c64/display.h"

#include "runtime/machine/c64/hardware/board.h"
#include "runtime/machine/c64/kernal/editor.h"
#include "runtime/machine/c64/kernal/variables.h"
#include "runtime/machine/c64/media.h"

#include <utility>

namespace typein::c64 {
namespace {

using editor::kColumns;
using editor::kRows;

constexpr std::uint8_t kPound = 28;
constexpr std::uint8_t kUpArrow = 30;

host::Cell drawCell(std::uint8_t screenCode, std::uint8_t colour) {
  const auto& registers = board.vic.registers;
  if ((registers[Vic::kControl1] & Vic::kDisplayEnabled) == 0) {
    const host::Colour border = media::colour(registers[Vic::kBorderColour]);
    return {U' ', border, border};
  }
  int background = Vic::kBackgroundColour;
  if ((registers[Vic::kControl1] & Vic::kExtendedColour) != 0) {
    background += screenCode >> 6;
    screenCode &= 0x3F;
  }
  const charset::Glyph glyph = charset::c64Glyph(screenCode, characterSet());
  host::Cell cell{glyph.character, media::colour(colour), media::colour(registers[background])};
  if (glyph.inverse) std::swap(cell.foreground, cell.background);
  return cell;
}

}  // namespace

charset::PetsciiSet characterSet() {
  return board.showsLowerCase() ? charset::PetsciiSet::Lower : charset::PetsciiSet::Upper;
}

std::string traceRow(Address address) {
  constexpr char kDigits[] = "0123456789abcdef";
  std::string text;
  for (int column = 0; column < kColumns; ++column) {
    const std::uint8_t cell = tp_memory[static_cast<Address>(address + column)];
    if (cell < kUpArrow && cell != kPound)
      text += static_cast<char>('@' + cell);
    else if (cell >= ' ' && cell < '@')
      text += static_cast<char>(cell);
    else
      text += {'{', kDigits[cell >> 4], kDigits[cell & 0x0F], '}'};
  }
  return text;
}

std::vector<std::string> traceScreen() {
  std::vector<std::string> rows(kRows);
  for (int row = 0; row < kRows; ++row)
    rows[row] = traceRow(board.screenAddress() + row * kColumns);
  return rows;
}

void drawTextScreen(host::TextScreen& screen) {
  screen.columns = kColumns;
  screen.rows = kRows;
  screen.border = media::colour(board.vic.registers[Vic::kBorderColour]);
  screen.cursor = editor::cellAwaitingTyping();
  screen.cells.resize(kRows * kColumns);
  for (int index = 0; index < kRows * kColumns; ++index)
    screen.cells[index] = drawCell(tp_memory[board.screenAddress() + index], board.colours[index]);
  // The host shows a cursor of its own there.
  if (screen.cursor && ram::cursorShown != 0)
    screen.cells[*screen.cursor] = drawCell(ram::cellUnderCursor, ram::colourUnderCursor);
}

}  // namespace typein::c64
