#include "runtime/machine/zx80/entry.h"

#include "runtime/basic/run/run.h"
#include "runtime/charset/zx80.h"
#include "runtime/machine/zx80/memory.h"
#include "runtime/machine/zx80/variables.h"
#include "typein/zx80.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace typein::zx80 {
namespace {

struct Value {
  int bits = 0;
  bool isString = false;
};

struct Operator {
  int priority;
  int32_t (*apply)(int32_t, int32_t);  // Null for a comparison.
  int relation = 0;
};

// In the order of their tokens: - + * / AND OR ** = > <
constexpr Operator kOperators[] = {{6, tp_zx80_subtract}, {6, tp_zx80_add}, {8, tp_zx80_multiply}, {7, tp_zx80_divide},
                                   {3, tp_zx80_and},      {2, tp_zx80_or},  {10, tp_zx80_power},   {5, nullptr, 2},
                                   {5, nullptr, 1},       {5, nullptr, 4}};
constexpr int kNegationPriority = 9;
constexpr int kNotPriority = 4;

struct Function {
  std::string_view name;
  bool takesString;
  int32_t (*apply)(int32_t argument, int32_t depth);
};

template <int32_t (*function)(int32_t)>
int32_t ignoringDepth(int32_t argument, int32_t /*depth*/) {
  return function(argument);
}

constexpr Function kFunctions[] = {{"PEEK", false, ignoringDepth<tp_zx80_peek>},
                                   {"RND", false, ignoringDepth<tp_zx80_rnd>},
                                   {"USR", false, ignoringDepth<tp_zx80_usr>},
                                   {"ABS", false, ignoringDepth<tp_zx80_abs>},
                                   {"CODE", true, ignoringDepth<tp_zx80_code>},
                                   {"TL$", true, ignoringDepth<tp_zx80_tl>},
                                   {"CHR$", false, tp_zx80_chr},
                                   {"STR$", false, tp_zx80_str}};

constexpr int kDeepest = 1024;  // Bytes of the Z80's stack: far more brackets than anyone types.
constexpr int kLargestLiteral = 32767;
constexpr int kCyclesPerCharacter = 400;

// Reads the entry once, either to check it or to work it out.
class Reader {
public:
  explicit Reader(bool evaluates) : evaluates(evaluates) { moveTo(memory.word(kELine)); }

  std::optional<Address> error;

  Value whole(std::optional<bool> numeric) {
    const Value value = expression(0, TP_ZX80_DEPTH_PLAIN);
    require(next() == kNewline && numeric != value.isString);
    return value;
  }

private:
  bool evaluates;
  Address at = 0;

  void moveTo(Address address) { at = memory[address] == kCursorMark ? address + 1 : address; }

  std::uint8_t take() {
    const std::uint8_t code = memory[at];
    if (evaluates) basic::run.cycles += kCyclesPerCharacter;
    moveTo(at + 1);
    return code;
  }

  // Spaces may stand between tokens, but not inside a name or a number, nor before the bracket of one.
  std::uint8_t next() {
    while (memory[at] == kSpace && at < memory.top())
      take();
    return memory[at];
  }

  bool require(bool condition) {
    if (!condition && !error) error = at;
    return !error;
  }

  Value expression(int abovePriority, int depth) {
    Value left = operand(depth);
    while (!error) {
      const unsigned index = next() - kMinus;
      if (index >= std::size(kOperators) || kOperators[index].priority <= abovePriority) break;
      const Operator& op = kOperators[index];
      require(!left.isString || op.apply == nullptr);
      take();
      const Value right = expression(op.priority, depth + TP_ZX80_DEPTH_OPERATOR);
      require(right.isString == left.isString);
      left = {evaluates ? apply(op, left, right) : 0};
    }
    return left;
  }

  static int apply(const Operator& op, Value left, Value right) {
    if (op.apply != nullptr) return op.apply(left.bits, right.bits);
    return (left.isString ? tp_zx80_compare_strings : tp_zx80_compare)(left.bits, right.bits, op.relation);
  }

  Value operand(int depth) {
    const std::uint8_t code = next();
    if (evaluates && basic::run.timeIsDue()) basic::run.keepTime();
    if (!require(depth < kDeepest && !basic::run.interrupted())) return {};
    if (code == kMinus) return prefixed(kNegationPriority, tp_zx80_negate, depth);
    if (code == kNot) return prefixed(kNotPriority, tp_zx80_not, depth);
    if (code == kOpenBracket) return bracketed(depth + TP_ZX80_DEPTH_BRACKETS);
    if (code == kQuote) return stringLiteral();
    if (isLetter(code)) return named(depth);
    return require(isDigit(code)) ? number() : Value{};
  }

  Value prefixed(int priority, int32_t (*function)(int32_t), int depth) {
    take();
    const Value value = expression(priority, depth + TP_ZX80_DEPTH_OPERATOR);
    require(!value.isString);
    return {evaluates ? function(value.bits) : 0};
  }

  Value bracketed(int depth) {
    take();
    const Value value = expression(0, depth);
    if (require(next() == kCloseBracket)) take();
    return value;
  }

  Value stringLiteral() {
    const Address text = at + 1;
    take();
    while (memory[at] != kQuote && require(memory[at] != kNewline))
      take();
    if (!error) take();
    return {text, true};
  }

  Value number() {
    int value = 0;
    while (isDigit(memory[at]))
      value = std::min(value * 10 + take() - kDigitZero, kLargestLiteral + 1);
    require(value <= kLargestLiteral);
    return {value};
  }

  Value named(int depth) {
    const Address start = at;
    std::string name;
    while (isAlphanumeric(memory[at]))
      name += static_cast<char>(charset::zx80Glyph(take()).character);
    const bool isShort = name.size() == 1;
    const bool isString = memory[at] == kDollar;
    if (isString) name += static_cast<char>(charset::zx80Glyph(take()).character);
    if (memory[at] == kOpenBracket && !isShort) return call(name, start, depth);
    if (memory[at] == kOpenBracket && !isString) return element(start, depth);
    require(isShort || !isString);
    return {evaluates ? Variable(memory.from(start)).get() : 0, isString};
  }

  Value element(Address name, int depth) {
    const Address bracket = at;
    require(!bracketed(depth + TP_ZX80_DEPTH_SUBSCRIPT).isString);
    if (!evaluates) return {};
    at = bracket;
    const Value subscript = bracketed(depth + TP_ZX80_DEPTH_ARGUMENT);
    return {Variable(memory.from(name)).getElement(subscript.bits)};
  }

  Value call(std::string_view name, Address start, int depth) {
    const Function* function = std::ranges::find(kFunctions, name, &Function::name);
    if (function == std::end(kFunctions) && !error) error = start;
    if (error) return {};
    const Value argument = bracketed(depth + TP_ZX80_DEPTH_ARGUMENT);
    require(argument.isString == function->takesString);
    if (evaluates) tp_zx80_mark(at - kRamStart, depth);
    return {evaluates ? function->apply(argument.bits, depth) : 0, name.ends_with('$')};
  }
};

}  // namespace

std::optional<Address> checkEntry(bool numeric) {
  Reader reader(false);
  reader.whole(numeric);
  return reader.error;
}

Word evaluateEntry() {
  return static_cast<Word>(Reader(true).whole(std::nullopt).bits);
}

}  // namespace typein::zx80
