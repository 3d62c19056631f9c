// The services that convert, move and calculate numbers.
#include "runtime/basic/microsoft/arithmetic.h"
#include "runtime/basic/microsoft/program.h"
#include "runtime/basic/microsoft/services/registers.h"
#include "runtime/basic/microsoft/services/services.h"
#include "runtime/basic/microsoft/stack.h"
#include "runtime/basic/microsoft/string_heap.h"
#include "runtime/basic/microsoft/text.h"
#include "runtime/basic/microsoft/variables.h"
#include "runtime/basic/run/run.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <cmath>

namespace typein::microsoft::services {
namespace {

using basic::run;

constexpr int kPackedSize = sizeof(number::Packed);
constexpr int kOperationCycles = 1000;

// Constants may be in ROM.
double numberAt(Address address) {
  number::Packed bytes;
  for (int i = 0; i < kPackedSize; ++i)
    bytes[i] = peek(address + i);
  return isPlainRam(address >> 8) ? loadFloat(address) : number::unpack(bytes.data());
}

void storeAt(Address address) {
  roundAccumulator();
  const number::Packed bytes = packNearest(accumulator());
  for (int i = 0; i < kPackedSize && !run.interrupted(); ++i)
    poke(address + i, bytes[i]);
  setWord(layout.index, address);
  processor.y = 0;
  loadA(bytes[0]);
}

// What FAC would be if its mantissa, which need not be normalised, were a positive number or else a two's complement.
void floatAs(bool isPositive) {
  tp_memory[layout.accumulator] = processor.x;
  tp_memory[layout.accumulator + kSignOffset] = 0;
  const double size = accumulator();
  setAccumulator(isPositive || size == 0 ? size : size - std::ldexp(1, processor.x - 128));
}

double polynomial(double x, Address table) {
  x = rounded(x);
  const int degree = peek(table);
  Address coefficient = table + 1;
  double sum = tp_multiply(numberAt(coefficient), x);
  for (int i = 1; i <= degree; ++i) {
    coefficient += kPackedSize;
    sum = tp_add(numberAt(coefficient), i == 1 ? sum : tp_multiply(x, sum));
  }
  return sum;
}

}  // namespace

void giveResult(double value) {
  setAccumulator(value);
  loadA(tp_memory[layout.accumulator]);
  run.cycles += kOperationCycles;
}

void giveSignedWord() {
  giveNumber(static_cast<std::int16_t>(processor.a << 8 | processor.y));
}

void giveByte() {
  giveNumber(processor.y);
}

void floatSignedByte() {
  setAccumulator(static_cast<std::int8_t>(processor.a));
}

void floatSignedMantissa() {
  setCarry(!topBitAt(layout.accumulator + kMantissaOffset));
  floatMantissa();
}

void floatMantissa() {
  setWord(layout.accumulator + kLowWordOffset, 0);
  tp_memory[layout.roundingByte] = 0;
  floatAs(carry());
}

void floatLongMantissa() {
  tp_memory[layout.roundingByte] = processor.a;
  floatAs(carry());
  if (processor.a & 0x80) setAccumulator(tp_negate(accumulator()));
}

void accumulatorToInteger() {
  setWholeMantissa(toInteger(accumulator()));
}

void accumulatorToSubscript() {
  requireNumber();
  setWholeMantissa(tp_to_subscript(accumulator()));
}

void integerToRegisters() {
  accumulatorToInteger();
  loadAY(wordAt(layout.accumulator + kLowWordOffset));
}

void accumulatorToByte() {
  requireNumber();
  processor.x = tp_to_byte(accumulator());
  setWholeMantissa(processor.x);
  currentCharacter();
}

void wholeMantissaToByte() {
  if (tp_memory[layout.accumulator + kLowWordOffset] != 0) return fail(Error::IllegalQuantity);
  processor.x = tp_memory[layout.accumulator + kLowWordOffset + 1];
  currentCharacter();
}

void divideArgumentByMemory() {
  const bool signsDiffer = (processor.x & 0x80) != 0;
  const double quotient = tp_divide(std::fabs(argument()), std::fabs(numberAt(addressInAY())));
  giveResult(signsDiffer ? tp_negate(quotient) : quotient);
}

void accumulatorToAddress() {
  const Address address = tp_to_address(accumulator());
  accumulatorToLong();
  setWord(layout.lineArgument, address);
  loadAY(wordAt(layout.accumulator + kLowWordOffset));
}

void accumulatorToLong() {
  constexpr double kModulus = 0x1p32;
  setWholeMantissa(
      static_cast<std::int32_t>(static_cast<std::int64_t>(std::fmod(std::floor(accumulator()), kModulus))));
}

void parseAtText() {
  Address text = textPointer();
  giveResult(readNumber(text));
  moveText(text);
}

void formatAccumulator() {
  processor.y = 1;
  formatAtY();
}

void formatAtY() {
  const std::string text = formatNumber(accumulator());
  std::copy_n(text.c_str(), text.size() + 1, tp_memory + kStackPage - 1 + processor.y);
  loadAY(kStackPage);
}

void loadAccumulator() {
  setWord(layout.index, addressInAY());
  setAccumulator(numberAt(addressInAY()));
  processor.y = 0;
  loadA(tp_memory[layout.accumulator]);
}

void loadArgument() {
  setWord(layout.index, addressInAY());
  setArgument(numberAt(addressInAY()));
  processor.y = 0;
  loadA(tp_memory[layout.accumulator]);
}

void storeAccumulator() {
  storeAt(addressInXY());
}

void storeUnrounded() {
  tp_memory[layout.roundingByte] = 0;
  storeAccumulator();
}

void storeInTarget() {
  storeAt(wordAt(layout.targetPlace));
}

// The two scratch numbers lie just below FAC.
void storeInFirstScratch() {
  storeAt(layout.accumulator - 2 * kPackedSize);
}

void storeInSecondScratch() {
  storeAt(layout.accumulator - kPackedSize);
}

void argumentToAccumulator() {
  std::copy_n(tp_memory + layout.argument, kSignOffset + 1, tp_memory + layout.accumulator);
  tp_memory[layout.roundingByte] = 0;
  processor.x = 0;
  processor.a = tp_memory[layout.accumulator];
  processor.setZeroAndNegative(0);
}

void accumulatorToArgument() {
  roundAccumulator();
  truncateToArgument();
}

void truncateToArgument() {
  std::copy_n(tp_memory + layout.accumulator, kSignOffset + 1, tp_memory + layout.argument);
  argumentToAccumulator();
}

void roundAccumulator() {
  if (tp_memory[layout.roundingByte] != 0) setAccumulator(number::unpack(packNearest(rounded(accumulator())).data()));
}

void normalise() {
  setAccumulator(accumulator());
}

void zeroAccumulator() {
  tp_memory[layout.accumulator] = 0;
  tp_memory[layout.accumulator + kSignOffset] = 0;
  loadA(0);
}

void raiseToMemory() {
  loadAccumulator();
  withArgument<tp_power>();
}

void addHalf() {
  giveResult(tp_add(0.5, accumulator()));
}

void addSignedByte() {
  giveResult(tp_add(accumulator(), static_cast<std::int8_t>(processor.a)));
}

void multiplyByTen() {
  const double product = number::timesTen(accumulator());
  if (std::isnan(product))
    fail(Error::Overflow);
  else
    giveResult(product);
}

void divideByTen() {
  giveResult(tp_divide(std::fabs(accumulator()), 10));
}

void compareWithMemory() {
  loadA(-number::compare(number::unpack(packNearest(numberAt(addressInAY())).data()), accumulator()));
  setCarry(processor.a != 1);
}

void signToRegister() {
  loadA(static_cast<int>(tp_sgn(accumulator())));
  if (processor.a != 0) setCarry(processor.a != 1);
}

void evaluatePolynomial() {
  giveResult(polynomial(accumulator(), addressInAY()));
}

void evaluateOddPolynomial() {
  const double x = rounded(accumulator());
  giveResult(tp_multiply(x, polynomial(tp_multiply(x, x), addressInAY())));
}

void nextRandom() {
  giveResult(tp_rnd(1));
}

void peekAtAccumulator() {
  giveNumber(tp_peek(tp_to_address(accumulator())));
}

void freeMemory() {
  if (holdsString()) takeString(heldString());
  giveNumber(tp_fre());
}

}  // namespace typein::microsoft::services
