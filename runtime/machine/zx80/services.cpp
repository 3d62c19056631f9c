#include "runtime/machine/zx80/services.h"

#include "runtime/basic/run/run.h"
#include "runtime/machine/zx80/compiled.h"
#include "runtime/machine/zx80/devices.h"
#include "runtime/machine/zx80/keyboard.h"
#include "runtime/machine/zx80/lines.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/printer.h"
#include "runtime/machine/zx80/prompt.h"
#include "runtime/machine/zx80/screen.h"
#include "runtime/machine/zx80/variables.h"
#include "typein/zx80.h"

namespace typein::zx80 {
namespace {

using basic::run;
using cpu::Z80;

constexpr int kCyclesForCall = 40;
constexpr int kCyclesForArithmetic = 1200;

// Each function is entered with the return address already in `pc`.
class Services {
public:
  explicit Services(Z80& cpu) : cpu(cpu), stack(cpu.sp) { cpu.pc = cpu.pop(); }

  static void leave() { leaveProgram(); }
  static void reset() { tp_zx80_new(); }
  static void save() { tp_zx80_save(); }
  static void load() { tp_zx80_load(); }
  void list() { tp_zx80_list(cpu.get(Z80::BC)); }
  static void showReport() { endWithReport(); }
  static void stop() { memory.raise(Report::Stop); }

  void clear() {
    clearVariables();
    cpu.set(Z80::HL, memory.word(kVars));
  }

  void raiseReport() {
    const std::uint8_t code = memory[cpu.pc];
    if (!memory.hasFailed()) memory.setByte(kErrNr, code);
    cpu.set(Z80::HL, (cpu.pc & 0xFF00) | code);
    cpu.pc = cpu.pop();
  }

  void jumpToHl() {
    cpu.push(cpu.pc);
    cpu.pc = cpu.get(Z80::HL);
  }

  void goToLine() { goTo(cpu.get(Z80::BC)); }

  void findLineAddress() {
    const std::uint16_t number = cpu.get(Z80::HL);
    noteUnknownWrites();
    cpu.set(Z80::BC, number);
    cpu.set(Z80::HL, findLine(number));
    cpu.setFlag(Z80::kCarry, false);
    cpu.setFlag(Z80::kZero, lineNumberAt(cpu.get(Z80::HL)) == number);
  }

  // The keyboard and the picture

  void waitForKeyPress() {
    devices().showDisplayFile();
    const std::optional<std::uint8_t> key = waitForKey();
    if (!key) return;
    cpu.reg[Z80::A] = 0;
    cpu.reg[Z80::F] = Z80::kZero | Z80::kParity;
    cpu.set(Z80::BC, scanCode(*key));
    cpu.set(Z80::DE, 0);
    cpu.set(Z80::HL, kResult);
    memory.setWord(kChAdd, scanCode(*key));
    memory.setWord(kResult, kMarginScanLines << 8);
  }

  // The ROM finds the margin through IY, which games move to give themselves variables of their own.
  void generateRowsAfterMargin() {
    cpu.reg[Z80::C] = memory[static_cast<Address>(cpu.get(Z80::IY) + kMargin - kRamStart)];
    generateRows();
  }

  void generateRows() {
    devices().generateRows(cpu);
    cpu.set(Z80::BC, 0);
  }

  // Printing

  void loadPosition() {
    keep(Printer::load());
    cpu.set(Z80::HL, cpu.pc);
  }

  void storePosition() {
    printer().store();
    cpu.exchangeAlternates();
    const Address position = cpu.get(Z80::DE);
    cpu.set(Z80::DE, cpu.get(Z80::HL));
    cpu.set(Z80::HL, position);
  }

  void printCell() { print(&Printer::cell, cpu.reg[Z80::A], stack); }
  void printCharacter() { print(&Printer::character, cpu.reg[Z80::A], stack); }
  void printToken() { print(&Printer::token, cpu.reg[Z80::A], stack); }
  void printNumber() { print(&Printer::number, static_cast<Word>(cpu.get(Z80::BC)), stack); }

  void printDigit() {
    cpu.reg[Z80::E] = kDigitZero;
    cpu.reg[Z80::A] += kDigitZero;
    printCharacter();
  }

  void printAndStore() {
    print(&Printer::character, cpu.reg[Z80::A], stack - 2);
    finishItem();
  }

  void printNewline() {
    loadPosition();
    cpu.reg[Z80::A] = kNewline;
    printAndStore();
  }

  void printComma() {
    loadPosition();
    cpu.reg[Z80::A] = 0;
    print(&Printer::comma, stack);
    finishItem();
  }

  void padDisplay() {
    Printer padded = printer();
    cpu.reg[Z80::A] = padded.rowsLeft == 0 ? 0 : kNewline;
    padded.padRows();
    keep(padded);
    cpu.exchangeAlternates();
  }

  void clearScreen() {
    const Printer cleared = Printer::clearScreen();
    cpu.set(Z80::HL, cleared.position);
    cpu.reg[Z80::B] = cleared.rowsLeft;
    cpu.reg[Z80::C] = cleared.columnsLeft;
  }

  // Arithmetic

  void random() {
    calculate([](int32_t range, int32_t /*unused*/) { return tp_zx80_rnd(range); });
  }
  void multiply() { calculate(tp_zx80_multiply); }
  void divide() { calculate(tp_zx80_divide); }
  void power() { calculate(tp_zx80_power); }
  void negate() { cpu.set(Z80::HL, -cpu.get(Z80::HL)); }

  void absolute() {
    if (static_cast<Word>(cpu.get(Z80::HL)) >= 0) return;
    ++cpu.reg[Z80::A];
    negate();
  }

  void multiplyWide() {
    run.cycles += kCyclesForArithmetic;
    const std::uint32_t product = std::uint32_t{cpu.get(Z80::HL)} * cpu.get(Z80::DE);
    cpu.set(Z80::HL, product);
    cpu.set(Z80::BC, product >> 16);
    cpu.setFlag(Z80::kCarry, false);
    cpu.setFlag(Z80::kZero, product <= 0x7FFF);
  }

private:
  Z80& cpu;
  Address stack;  // On entry.

  Printer printer() const {
    const auto& other = cpu.alternate;
    return {static_cast<Address>(other[Z80::D] << 8 | other[Z80::E]), other[Z80::C], other[Z80::B]};
  }

  void keep(const Printer& printer) {
    cpu.alternate[Z80::B] = printer.rowsLeft;
    cpu.alternate[Z80::C] = printer.columnsLeft;
    cpu.alternate[Z80::D] = printer.position >> 8;
    cpu.alternate[Z80::E] = printer.position;
  }

  // The carry says that it fitted.
  template <class Method, class... Arguments>
  void print(Method method, Arguments... arguments) {
    Printer current = printer();
    cpu.setFlag(Z80::kCarry, (current.*method)(arguments...));
    keep(current);
  }

  void finishItem() {
    if (cpu.flag(Z80::kCarry))
      storePosition();
    else
      memory.raise(Report::ScreenFull);
  }

  // Only the evaluator stores a result, and games keep their own data in its place.
  void calculate(int32_t (*function)(int32_t, int32_t)) {
    run.cycles += kCyclesForArithmetic;
    const std::uint16_t kept = memory.word(kResult);
    cpu.set(Z80::HL, function(static_cast<Word>(cpu.get(Z80::HL)), static_cast<Word>(cpu.get(Z80::DE))));
    memory.setWord(kResult, kept);
  }
};

}  // namespace

bool serveRomCall(Z80& cpu) {
  run.cycles += kCyclesForCall;
  switch (cpu.pc) {
#define SERVICE(address, function, description)                                                                        \
  case address:                                                                                                        \
    Services(cpu).function();                                                                                          \
    return true;
#include "runtime/machine/zx80/services.def"
#undef SERVICE
  default:
    return false;
  }
}

void serveDisplayJump(Z80& cpu) {
  cpu.set(Z80::HL, cpu.pc);
  Services(cpu).generateRows();
}

}  // namespace typein::zx80
