#include "runtime/machine/apple2/services/graphics_entries.h"

#include "runtime/basic/microsoft/interpreter/reader.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/run/run.h"
#include "runtime/machine/apple2/graphics/lores.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "typein/applesoft.h"

#include <algorithm>

namespace typein::apple2::entries {
namespace {

void readLoresCoordinate() {
  microsoft::services::getByte();
  if (cpu.x >= kLoresRows) microsoft::fail(microsoft::Error::IllegalQuantity);
}

}  // namespace

void showGivenPage() {
  display.secondPage = false;
  display.mixed = true;
  hires::show(cpu.a);
}

void showPage() {
  hires::show(cpu.a);
}

void fillWithPattern() {
  ram(kByteColour) = cpu.a;
  hires::fill();
}

void moveToPoint() {
  hires::moveTo(wordIn(cpu.x, cpu.y), cpu.a);
  cpu.y = ram(kHiresColumn);
}

void plotPoint() {
  moveToPoint();
  hires::plot();
}

void moveAcross() {
  hires::move(cpu.flag(Processor::kNegative) ? Direction::Left : Direction::Right);
}

void moveUpOrDown() {
  hires::move(cpu.flag(Processor::kNegative) ? Direction::Down : Direction::Up);
}

void drawLine() {
  hires::lineTo(wordIn(cpu.a, cpu.x), cpu.y);
  cpu.x = 0;
  cpu.y = ram(kHiresColumn);
}

void drawRelativeLine() {
  setWord(kLastX, 0);
  ram(kLastY) = 0;
  drawLine();
}

void readPoint() {
  microsoft::services::getAddressAndByte();
  const Address x = wordAt(microsoft::layout.lineArgument);
  if (x >= kHiresWidth || cpu.x >= kHiresHeight) return microsoft::fail(microsoft::Error::IllegalQuantity);
  give(cpu.x);
  cpu.x = x & 0xFF;
  cpu.y = x >> 8;
}

void readHiresColour() {
  microsoft::services::getByte();
  tp_apple_hcolor(cpu.x);
}

void selectShape() {
  tp_apple_shape(cpu.x);
  if (microsoft::interpreter::accept(charset::Token::At)) {
    readPoint();
    if (!basic::run.interrupted()) moveToPoint();
  }
  give(ram(kRotation));
}

void drawAlongRow() {
  lores::horizontalLine(cpu.y, cpu.a);
  cpu.y = std::max(cpu.y, ram(kLineRight));
}

void drawDownColumn() {
  lores::verticalLine(cpu.y, cpu.a);
  cpu.a = std::max(cpu.a, ram(kLineBottom));
}

void clearBlocks(std::uint8_t right, std::uint8_t bottom) {
  lores::clear(right, bottom);
  cpu.a = bottom;
  cpu.y = 0xFF;
  cpu.setZeroAndNegative(cpu.y);
}

void findGraphicsRow() {
  lores::pointAtRow(cpu.a);
  give(ram(kGraphicsRow));
}

void setColour() {
  lores::setColour(cpu.a);
  give(ram(kColour));
}

void takeHalf() {
  give((cpu.flag(Processor::kCarry) ? cpu.a >> 4 : cpu.a) & 0xF);
}

void readLoresPoint() {
  readLoresCoordinate();
  ram(kFirstCoordinate) = cpu.x;
  microsoft::services::expectComma();
  readLoresCoordinate();
  ram(kLineRight) = ram(kLineBottom) = cpu.x;
}

void readLoresLine() {
  readLoresPoint();
  if (ram(kLineRight) < ram(kFirstCoordinate)) std::swap(ram(kLineRight), ram(kFirstCoordinate));
  ram(kLineBottom) = ram(kLineRight);
  microsoft::interpreter::expect(charset::Token::At);
  readLoresCoordinate();
}

void readShapeAndPoint() {
  microsoft::services::getByte();
  selectShape();
}

}  // namespace typein::apple2::entries
