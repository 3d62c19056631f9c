// The statements and functions that only Applesoft has.
#include "runtime/basic/microsoft/errors.h"
#include "runtime/basic/microsoft/interpreter/typing.h"
#include "runtime/basic/microsoft/machine.h"
#include "runtime/basic/microsoft/machine_code.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/machine/apple2/clock.h"
#include "runtime/machine/apple2/graphics/hires.h"
#include "runtime/machine/apple2/graphics/lores.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/switches.h"
#include "runtime/machine/apple2/monitor/output.h"
#include "runtime/machine/apple2/monitor/tabs.h"
#include "runtime/machine/apple2/monitor/window.h"
#include "typein/applesoft.h"

#include <algorithm>

namespace typein::apple2 {

using microsoft::layout;
using microsoft::applesoft::kTracing;

namespace {

// False too when an event is already pending.
bool require(bool condition, microsoft::Error error = microsoft::Error::IllegalQuantity) {
  if (!condition) microsoft::fail(error);
  return !run.interrupted();
}

void setVideo(std::uint8_t mask, std::uint8_t flash) {
  if (run.interrupted()) return;
  ram(kVideoMask) = mask;
  ram(kFlashMask) = flash;
}

// Every pair of lo-res coordinates is first tested against the height, whichever way it runs.
bool takeLoresPair(int first, int second) {
  if (!require(first < kLoresRows && second < kLoresRows)) return false;
  ram(kLineRight) = ram(kLineBottom) = second;
  return true;
}

bool isOnHiresScreen(int x, int y) {
  // The ROM tests x one call deeper, and y with x on the stack too.
  if (!run.interrupted() && (x >= kHiresWidth || y >= kHiresHeight))
    microsoft::statementDepth += x >= kHiresWidth ? 2 : 4;
  return require(x < kHiresWidth && y < kHiresHeight);
}

}  // namespace

extern "C" {

void tp_apple_text() {
  if (run.interrupted()) return;
  display.secondPage = false;
  window::showText();
}

void tp_apple_home() {
  if (!run.interrupted()) window::home();
}

void tp_apple_normal() {
  setVideo(kNormalVideo, 0);
}

void tp_apple_inverse() {
  setVideo(kInverseVideo, 0);
}

void tp_apple_flash() {
  setVideo(kFlashingVideo, 0x40);
}

void tp_apple_htab(int32_t column) {
  tabs::tabTo(column);
}

void tp_apple_vtab(int32_t row) {
  if (require(row >= 1 && row <= kRows)) window::goToRow(row - 1);
}

void tp_apple_speed(int32_t speed) {
  if (!run.interrupted()) ram(kPrintDelay) = 256 - speed;
}

void tp_apple_pr(int32_t slot) {
  if (!run.interrupted()) monitor::selectOutput(slot);
}

void tp_apple_in(int32_t slot) {
  if (!run.interrupted()) monitor::selectInput(slot);
}

void tp_apple_trace() {
  if (!run.interrupted()) ram(kTracing) = kHighBit | ram(kTracing) >> 1;
}

void tp_apple_notrace() {
  if (!run.interrupted()) ram(kTracing) >>= 1;
}

void tp_apple_gr() {
  if (run.interrupted()) return;
  display.hires = false;
  lores::show();
}

void tp_apple_color(int32_t colour) {
  if (!run.interrupted()) lores::setColour(colour);
}

void tp_apple_plot(int32_t x, int32_t y) {
  if (takeLoresPair(x, y) && require(x < kColumns)) lores::plot(x, y);
}

void tp_apple_hlin(int32_t left, int32_t right, int32_t y) {
  const auto [first, last] = std::minmax(left, right);
  if (takeLoresPair(first, last) && require(y < kLoresRows && last < kColumns)) lores::horizontalLine(first, y);
}

void tp_apple_vlin(int32_t top, int32_t bottom, int32_t x) {
  const auto [first, last] = std::minmax(top, bottom);
  if (takeLoresPair(first, last) && require(x < kColumns)) lores::verticalLine(x, first);
}

double tp_apple_scrn(int32_t x, int32_t y) {
  return takeLoresPair(x, y) ? lores::colourAt(x, y) : 0;
}

void tp_apple_hgr() {
  if (!run.interrupted()) hires::showFirstPage();
}

void tp_apple_hgr2() {
  if (!run.interrupted()) hires::showSecondPage();
}

void tp_apple_hcolor(int32_t colour) {
  if (require(colour < std::ssize(hires::kColourPatterns))) ram(kHiresColour) = hires::kColourPatterns[colour];
}

void tp_apple_hplot(int32_t x, int32_t y) {
  if (!isOnHiresScreen(x, y)) return;
  hires::moveTo(x, y);
  hires::plot();
}

void tp_apple_hplot_to(int32_t x, int32_t y) {
  if (isOnHiresScreen(x, y)) hires::lineTo(x, y);
}

void tp_apple_rot(int32_t rotation) {
  if (!run.interrupted()) ram(kRotation) = rotation;
}

void tp_apple_scale(int32_t scale) {
  if (!run.interrupted()) ram(kScale) = scale;
}

void tp_apple_shape(int32_t number) {
  if (!run.interrupted()) require(hires::selectShape(number));
}

void tp_apple_position(int32_t x, int32_t y) {
  if (isOnHiresScreen(x, y)) hires::moveTo(x, y);
}

void tp_apple_draw() {
  if (!run.interrupted()) hires::drawShape(ram(kRotation), hires::Ink::Colour);
}

void tp_apple_xdraw() {
  if (!run.interrupted()) hires::drawShape(ram(kRotation), hires::Ink::Invert);
}

// Strings that are already there are neither moved nor forgotten.
void tp_apple_himem(int32_t address) {
  if (!require(address >= wordAt(layout.arraysEnd), microsoft::Error::OutOfMemory)) return;
  setWord(layout.memoryTop, address);
  setWord(layout.strings, address);
}

void tp_apple_lomem(int32_t address) {
  if (!require(address < wordAt(layout.memoryTop) && address >= wordAt(layout.variables),
               microsoft::Error::OutOfMemory))
    return;
  microsoft::exposeVariables();
  setWord(layout.variables, address);
  microsoft::clearVariables();
}

double tp_apple_pdl(int32_t paddle) {
  return run.interrupted() ? 0 : timePaddle(paddle);
}

// The ROM finds a statement's routine with twice its token in Y.
void tp_apple_ampersand(int32_t offset) {
  constexpr int kAmpersandToken = 0xAF;
  microsoft::processor.y = 2 * kAmpersandToken & 0xFF;
  microsoft::handOverStatement(kAmpersandJump, offset);
}

// Deleting lines, or none, ends the program.
void tp_apple_del(int32_t first, int32_t last) {
  if (run.interrupted()) return;
  microsoft::exposeVariables();
  setWord(layout.variables, wordAt(layout.programEnd));
  const Address begin = microsoft::findLine(first).address;
  const Address end = microsoft::findLine(last + 1).address;
  if (end < begin) return microsoft::continueAfter(microsoft::textPointer());
  microsoft::interpreter::removeText(begin, end);
  microsoft::interpreter::finishEdit();
}

void tp_apple_cassette() {
  if (!run.interrupted()) run.refuse("there is no cassette recorder for LOAD, SAVE, SHLOAD, STORE and RECALL");
}

}  // extern "C"
}  // namespace typein::apple2
