#include "runtime/machine/apple2/monitor/transcript.h"

#include "runtime/charset/apple.h"
#include "runtime/machine/apple2/addresses.h"
#include "runtime/machine/apple2/clock.h"

namespace typein::apple2 {

void Transcript::beforePrinting(std::uint8_t code) {
  if (code == kReturn || code == kLineFeed) return endLine();
  if (echoing || (code >= kHighBit && code < kBlank)) return;
  if (ram(kCursorRow) != row || ram(kCursorColumn) < column) {
    if (!lineIsEmpty) endLine();
    column = 0;
  }
  for (; column < ram(kCursorColumn); ++column)
    run.host().printed(U' ');
  run.host().printed(charset::appleGlyph(code).character);
  lineIsEmpty = false;
}

void Transcript::afterPrinting() {
  column = ram(kCursorColumn);
  row = ram(kCursorRow);
}

void Transcript::endLine() {
  if (!echoing) run.host().printed(U'\n');
  lineIsEmpty = true;
}

}  // namespace typein::apple2
