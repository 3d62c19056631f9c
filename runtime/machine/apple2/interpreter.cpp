// The interpreter's part that only Applesoft has, and the prompt.
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/statements.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/apple2/apple2.h"
#include "runtime/machine/apple2/callers.h"
#include "runtime/machine/apple2/hardware/model.h"
#include "runtime/machine/apple2/hardware/rom.h"
#include "runtime/machine/apple2/monitor/input.h"
#include "runtime/machine/apple2/monitor/tabs.h"
#include "runtime/machine/apple2/prodos/hooks.h"
#include "runtime/machine/apple2/system.h"
#include "typein/applesoft.h"

#include <algorithm>
#include <vector>

namespace typein::apple2 {
namespace {

using namespace microsoft::interpreter;

constexpr int kInSubroutine = kInStatement + kCall;

struct Point {
  int x = 0;
  int y = 0;
};

// A hi-res x is read as an address, and every other coordinate as a byte.
Point point(int (*readX)(int), int depth = kInSubroutine) {
  const int x = readX(depth);
  expect(Token::Comma);
  return {x, byte(depth)};
}

template <void (*set)(int32_t), int (*read)(int) = byte>
void setting() {
  set(read(kInStatement));
}

void plotStatement() {
  const Point where = point(byte);
  tp_apple_plot(where.x, where.y);
}

template <void (*draw)(int32_t, int32_t, int32_t)>
void lineStatement() {
  const Point ends = point(byte, kInSubroutine + kCall);
  expect(Token::At);
  draw(ends.x, ends.y, byte(kInSubroutine));
}

void hplotStatement() {
  if (current() != Token::To) {
    const Point first = point(address);
    tp_apple_hplot(first.x, first.y);
  }
  while (accept(Token::To)) {
    const Point end = point(address);
    tp_apple_hplot_to(end.x, end.y);
  }
}

template <void (*draw)()>
void drawStatement() {
  tp_apple_shape(byte(kInSubroutine));
  if (accept(Token::At)) {
    const Point where = point(address, kInSubroutine + kCall);
    tp_apple_position(where.x, where.y);
  }
  draw();
}

void callStatement() {
  const int where = address(kInStatement);
  tp_sys(where, textOffset());
}

void onErrorStatement() {
  expect(Token::Goto);
  tp_on_error(textOffset());
  skipLine();
}

void popStatement() {
  if (requireEnd()) tp_pop();
}

void delStatement() {
  if (current() != Token::Digit) rejectSyntax();
  const int first = lineNumber();
  expect(Token::Comma);
  tp_apple_del(first, lineNumber());
}

struct Statement {
  Token keyword;
  void (*routine)();
};

constexpr Statement kStatements[] = {
    {Token::Hplot, hplotStatement},
    {Token::Plot, plotStatement},
    {Token::Color, setting<tp_apple_color>},
    {Token::Hcolor, setting<tp_apple_hcolor>},
    {Token::Htab, setting<tp_apple_htab>},
    {Token::Vtab, setting<tp_apple_vtab>},
    {Token::Hlin, lineStatement<tp_apple_hlin>},
    {Token::Vlin, lineStatement<tp_apple_vlin>},
    {Token::Draw, drawStatement<tp_apple_draw>},
    {Token::Xdraw, drawStatement<tp_apple_xdraw>},
    {Token::Rot, setting<tp_apple_rot>},
    {Token::Scale, setting<tp_apple_scale>},
    {Token::Speed, setting<tp_apple_speed>},
    {Token::InputSlot, setting<tp_apple_in>},
    {Token::OutputSlot, setting<tp_apple_pr>},
    {Token::Himem, setting<tp_apple_himem, address>},
    {Token::Lomem, setting<tp_apple_lomem, address>},
    {Token::Call, callStatement},
    {Token::Ampersand, [] { tp_apple_ampersand(textOffset()); }},
    {Token::Onerr, onErrorStatement},
    {Token::Resume, tp_resume},
    {Token::Pop, popStatement},
    {Token::Del, delStatement},
    {Token::Flash, tp_apple_flash},
    {Token::Gr, tp_apple_gr},
    {Token::Hgr, tp_apple_hgr},
    {Token::Hgr2, tp_apple_hgr2},
    {Token::Home, tp_apple_home},
    {Token::Inverse, tp_apple_inverse},
    {Token::Normal, tp_apple_normal},
    {Token::Notrace, tp_apple_notrace},
    {Token::Text, tp_apple_text},
    {Token::Trace, tp_apple_trace},
    {Token::Load, tp_apple_cassette},
    {Token::Save, tp_apple_cassette},
    {Token::Shload, tp_apple_cassette},
    {Token::Store, tp_apple_cassette},
    {Token::Recall, tp_apple_cassette},
};

}  // namespace

bool Apple2::interpretStatement(Token keyword) {
  const Statement* found = std::ranges::find(kStatements, keyword, &Statement::keyword);
  if (found == std::end(kStatements)) return false;
  found->routine();
  return true;
}

Value Apple2::interpretOperand(Token token, int depth) {
  if (token != Token::Pdl && token != Token::Scrn) return Machine::interpretOperand(token, depth);
  next();
  if (token == Token::Pdl) {
    const double paddle = requireNumber(bracketed(depth + kKeptToken + kCall));
    microsoft::operationDepth = depth + 2 * kCall;
    return {tp_apple_pdl(tp_to_byte(paddle))};
  }
  const Point where = point(byte, depth + kCall);
  const double colour = tp_apple_scrn(where.x, where.y);
  expect(Token::RightBracket);
  return {colour};
}

std::uint8_t Apple2::keywordByte(int index) {
  static const std::vector<std::uint8_t> kBytes = keywordTable();
  return index < std::ssize(kBytes) ? kBytes[index] : 0;
}

bool Apple2::hasCommandsWaiting() {
  return system::hasExecFile();
}

void Apple2::printReady() {
  printNewline();
}

void Apple2::readCommandLine() {
  callers::unpushed = callers::kPromptReader;
  monitor::readBasicLine(high(']'));
  callers::unpushed = callers::kNone;
}

// POKE 214,255 guards a program against LIST.
bool Apple2::runsAnyCommand() const {
  return ram(kRunOnlyFlag) >= kHighBit;
}

bool Apple2::foldsTypedCase() const {
  return isIIe;
}

void Apple2::printLineNumber(int number) {
  if (isIIe) print(' ');
  Machine::printLineNumber(number);
}

bool Apple2::isTracing() const {
  return !runsProDos || !prodos::isConnected();
}

void Apple2::keywordBegins(Token keyword) {
  prodos::watchStatement(keyword);
}

void Apple2::foldListing() {
  constexpr int kIndent = 5;
  if (!tabs::listingIsAtMargin()) return;
  printNewline();
  ram(kCursorColumn) = kIndent;
}

}  // namespace typein::apple2
