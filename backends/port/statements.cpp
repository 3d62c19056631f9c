#include "backends/port/statements.h"

#include "backends/port/text.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::port {
namespace {

using ir::Op;
using Operands = std::vector<Expression>;

// What only keeps the machine's stack or its place in the text, or what the block's terminator already says.
const std::set<Op> kSilentOperations{Op::NeedStack, Op::BeginFor, Op::Next, Op::Gosub, Op::Return, Op::WordNext};
const std::set<std::string_view> kSilentCalls{
    "tp_at_depth",   "tp_on_gosub",         "tp_end",           "tp_new",           "tp_pop",
    "tp_apple_text", "tp_apple_speed",      "tp_apple_notrace", "tp_zx80_end_line", "tp_zx80_if",
    "tp_zx80_goto",  "tp_zx80_gosub",       "tp_zx80_return",   "tp_zx80_stop",     "tp_zx80_leave",
    "tp_zx80_note",  "tp_zx80_begin_target"};

// The statements that are one call.
const std::map<std::string_view, std::string_view> kCallsForStatements{{"tp_print_tab", "tab"},
                                                                       {"tp_print_spaces", "spc"},
                                                                       {"tp_apple_home", "home"},
                                                                       {"tp_apple_htab", "htab"},
                                                                       {"tp_apple_vtab", "vtab"},
                                                                       {"tp_apple_inverse", "inverse"},
                                                                       {"tp_apple_flash", "flash"},
                                                                       {"tp_apple_normal", "normal"},
                                                                       {"tp_clear", "clear_variables"},
                                                                       {"tp_run", "clear_variables"},
                                                                       {"tp_zx80_clear", "clear_variables"},
                                                                       {"tp_zx80_cls", "cls"},
                                                                       {"tp_zx80_randomise", "randomise"}};

// In the formats of the helpers `print` and `input`.
std::string_view conversionFor(Type type) {
  return type == Type::Text ? "%s" : type == Type::Int ? "%d" : "%g";
}

std::string_view errorName(int error) {
  return error == TP_TYPE_MISMATCH ? "TYPE MISMATCH" : error == TP_OVERFLOW ? "OVERFLOW" : "SYNTAX";
}

class Translator {
public:
  Translator(Subject& subject, const ir::Block& block, ir::VariableId parameter)
      : subject(subject), block(block), expressions(subject, parameter), ranges(subject.ranges.in(block, parameter)),
        values(block.instructions.size()), isUsed(block.instructions.size()) {}

  Translation run() {
    findUses();
    for (std::size_t index = 0; index < block.instructions.size(); ++index) {
      const ir::Instruction& instruction = block.instructions[index];
      Operands operands;
      for (const ir::Value operand : instruction.operands)
        operands.push_back(values[operand]);
      if (instruction.type != ir::Type::Void)
        evaluate(index, operands);
      else if (!assigns(instruction, operands) && !prints(instruction, operands) && !reads(instruction, operands) &&
               !controls(instruction, operands))
        subject.refuseMachine(block.range);
    }
    flushPrint();
    if (block.terminator.value != ir::kNone) result.value = values[block.terminator.value];
    return std::move(result);
  }

private:
  bool hasOwnEffect(const ir::Instruction& instruction) const {
    return subject.drawsRandom(instruction) || instruction.callee.starts_with("tp_zx80_input");
  }

  void findUses() {
    for (std::size_t index = block.instructions.size(); index-- > 0;) {
      const ir::Instruction& instruction = block.instructions[index];
      effectsLeft += hasOwnEffect(instruction) ? 1 : 0;
      const bool isSilent = kSilentCalls.contains(instruction.callee);
      if (std::cmp_equal(index, block.terminator.value)) isUsed[index] = true;
      if (!isUsed[index] && (instruction.type != ir::Type::Void || isSilent) && !hasOwnEffect(instruction)) continue;
      for (const ir::Value operand : instruction.operands)
        isUsed[operand] = true;
    }
  }

  void add(std::string text) {
    flushPrint();
    result.code.push_back(Statement::plain(std::move(text) + ";"));
  }

  void evaluateNow(Expression& expression) {
    Expression plain = expressions.value(expression);
    const std::string name = fmt::format("{}{}", kDrawn, ++drawn);
    add(name + " = " + plain.phrase.text);
    const bool wasTest = expression.type == Type::Test;
    expression = {.type = subject.hasWords() ? Type::Int : Type::Double, .phrase = {name}, .range = expression.range};
    if (wasTest) expression = {.type = Type::Test, .test = expressions.test(expression), .range = expression.range};
  }

  void evaluate(std::size_t index, Operands& operands) {
    const ir::Instruction& instruction = block.instructions[index];
    // BASIC works out both sides of AND and OR.
    const bool isLogic = instruction.op == Op::LogicalAnd || instruction.op == Op::LogicalOr ||
                         ((instruction.op == Op::BitAnd || instruction.op == Op::BitOr ||
                           instruction.op == Op::WordAnd || instruction.op == Op::WordOr) &&
                          operands[0].type == Type::Test && operands[1].type == Type::Test);
    if (isLogic && operands[1].hasEffects) evaluateNow(operands[1]);
    if (instruction.op == Op::CallFunction && !subject.definitions.contains(instruction.variable))
      subject.refuse(instruction.range, "no DEF that can run gives this function");
    std::optional<Expression> made = expressions.of(instruction, operands, ranges[index]);
    if (!made) {
      if (instruction.callee == "tp_string_is_true")
        subject.refuse(instruction.range,
                       "a string as a condition depends on what the ROM has left in memory; compare it with \"\"");
      else
        subject.refuseMachine(instruction.range);
      made = {.type = instruction.type == ir::Type::String ? Type::Text : Type::Double, .phrase = {"0"}};
    }
    values[index] = std::move(*made);
    if (!hasOwnEffect(instruction)) return;
    --effectsLeft;
    if (!isUsed[index])
      add(values[index].phrase.text);
    else if (effectsLeft > 0)
      evaluateNow(values[index]);
  }

  std::string assignment(const Expression& place, const Expression& given, bool isInteger) const {
    const Expression value = expressions.value(given);
    if (place.type == Type::Text) return expressions.call("set", {place, value});
    std::string text = value.phrase.text;
    if (isInteger && !given.range.fitsWord())
      text = "integer(" + text + ")";
    else if (place.type == Type::Int && value.type == Type::Double)
      text = "(int)" + value.phrase.atLeast(Binding::Prefix);
    else if (value.updated == place.phrase.text && !place.hasEffects)
      return place.phrase.text + value.update;
    return place.phrase.text + " = " + text;
  }

  bool assigns(const ir::Instruction& instruction, const Operands& operands) {
    const Op op = instruction.op;
    if (op == Op::StoreFloat && block.terminator.flow == ir::Flow::For && !alwaysFails(block)) {
      startLoop(operands[0], operands[1]);
    } else if (op == Op::StoreFloat || op == Op::StoreInteger || op == Op::StoreString) {
      add(assignment(operands[0], operands[1], op == Op::StoreInteger));
    } else if (op == Op::SetWord || op == Op::SetWordElement || instruction.callee == "tp_zx80_set_string") {
      const Expression place = expressions.variable(instruction.variable, {operands.begin(), operands.end() - 1});
      add(assignment(place, operands.back(), false));
    } else if (op == Op::Dim || op == Op::DimWords) {
      Operands arguments{{.phrase = {subject.names.storage(instruction.variable)}}};
      arguments.insert(arguments.end(), operands.begin(), operands.end());
      if (!subject.arrays.at(instruction.variable).bounds) add(expressions.call("dim", arguments));
    } else if (op == Op::Define) {
      define(block.instructions[instruction.operands[0]].variable);
    } else {
      return false;
    }
    return true;
  }

  // A limit that is put in a variable first may read the counter, which BASIC has set by then.
  void startLoop(const Expression& counter, const Expression& first) {
    result.first = first;
    result.start = assignment(counter, first, false);
    if (effectsLeft > 0) add(std::exchange(result.start, ""));
  }

  // An FN with several DEFs is a pointer to a function.
  void define(ir::VariableId name) {
    for (auto [entry, end] = subject.definitions.equal_range(name); entry != end; ++entry) {
      if (subject.definitions.count(name) > 1 && &subject.program.blocks[entry->second->owner] == &block)
        add(subject.names.variable(name) + " = " + functionName(subject, *entry->second));
    }
  }

  bool prints(const ir::Instruction& instruction, const Operands& operands) {
    const std::string_view callee = instruction.callee;
    if (instruction.op == Op::PrintNewline || callee == "tp_zx80_print_newline")
      format += '\n';
    else if (callee == "tp_print_comma" || callee == "tp_zx80_print_comma")
      format += '\t';
    else if (instruction.op == Op::PrintNumber || instruction.op == Op::PrintString ||
             callee.starts_with("tp_zx80_print"))
      printItem(expressions.value(operands[0]));
    else
      return false;
    return true;
  }

  void printItem(const Expression& item) {
    if (item.readsColumn) flushPrint();
    if (item.literal && item.literal->find_first_of("\n\t\376") == std::string::npos) {
      for (const char letter : *item.literal)
        format.append(letter == '%' ? 2 : 1, letter);
      return;
    }
    format += conversionFor(item.type);
    printed.push_back(item);
  }

  void flushPrint() {
    if (format.empty()) return;
    printed.insert(printed.begin(), expressions.literal(std::exchange(format, "")));
    add(expressions.call("print", std::exchange(printed, {})));
  }

  bool reads(const ir::Instruction& instruction, const Operands& operands) {
    const Op op = instruction.op;
    if (op == Op::BeginRead || op == Op::BeginGet || op == Op::BeginInput) {
      source = op;
      if (op == Op::BeginInput) asked = {operands[0].literal ? operands[0].phrase.text : "NULL", ""};
    } else if (op == Op::ReadFloat || op == Op::ReadInteger || op == Op::ReadString) {
      readInto(operands[0], instruction);
    } else if (instruction.callee == "tp_end_read") {
      flushInput();
    } else if (op == Op::Restore) {
      add("next_data = 0");
    } else {
      return false;
    }
    return true;
  }

  void readInto(const Expression& place, const ir::Instruction& instruction) {
    const bool isText = place.type == Type::Text;
    if (source == Op::BeginInput) return askFor(place, instruction);
    const std::string_view number = source == Op::BeginGet  ? "get_number()"
                                    : subject.dataIsNumbers ? "read_data()"
                                                            : "read_number()";
    const std::string_view text = source == Op::BeginGet ? "get()" : "read_text()";
    add(assignment(place, {isText ? Type::Text : Type::Double, {std::string(isText ? text : number)}},
                   instruction.op == Op::ReadInteger));
  }

  void askFor(const Expression& place, const ir::Instruction& instruction) {
    const std::vector<std::string> names = identifiersIn(place.phrase.text);
    if (std::any_of(names.begin() + 1, names.end(), [&](const std::string& name) { return answered.contains(name); }))
      subject.refuse(instruction.range, "this subscript depends on the same INPUT; split the statement in two");
    if (names.size() == 1) answered.insert(names.front());
    asked[1] += asked[1].empty() ? "" : ",";
    asked[1] += conversionFor(place.type);
    asked.push_back((place.type == Type::Text ? "" : "&") + place.phrase.text);
  }

  void flushInput() {
    if (asked.empty()) return;
    asked[1] = '"' + asked[1] + '"';
    add("input(" + joined(std::exchange(asked, {})) + ")");
  }

  void leave(const std::string& text) {
    flushInput();
    flushPrint();
    result.code.push_back(Statement::leave(text + ";"));
  }

  bool controls(const ir::Instruction& instruction, const Operands& operands) {
    const std::string_view callee = instruction.callee;
    if (kCallsForStatements.contains(callee)) {
      add(expressions.call(kCallsForStatements.at(callee), operands));
    } else if (instruction.op == Op::For) {
      result.limit = operands[1];
      result.step = operands[2];
    } else if (instruction.op == Op::WordFor) {
      startWordLoop(expressions.variable(instruction.variable, {}), operands[0], operands[1]);
    } else if (instruction.op == Op::YieldFloat) {
      result.value = operands[0];
    } else if (callee == "tp_stop") {
      leave(fmt::format("stop({})", block.line));
    } else if (callee == "tp_cont") {
      leave("fail(\"CAN'T CONTINUE\")");
    } else if (callee == "tp_fail") {
      result.code.push_back(
          {Statement::Kind::Comment, comment("The machine rejects: " + subject.lines.textOf(block.range))});
      leave(fmt::format("fail(\"{}\")", errorName(static_cast<int>(operands[0].range.least))));
    } else {
      return kSilentOperations.contains(instruction.op) || kSilentCalls.contains(callee);
    }
    return true;
  }

  // The ZX80 works the limit out before it sets the counter.
  void startWordLoop(const Expression& counter, const Expression& first, Expression limit) {
    if (std::ranges::count(identifiersIn(expressions.value(limit).phrase.text), counter.phrase.text) > 0)
      evaluateNow(limit);
    startLoop(counter, first);
    result.limit = std::move(limit);
    result.step = {.type = Type::Int, .phrase = {"1"}, .range = ValueRange::of(1)};
  }

  Subject& subject;
  const ir::Block& block;
  Expressions expressions;
  std::vector<ValueRange> ranges;
  std::vector<Expression> values;
  std::vector<bool> isUsed;
  int effectsLeft = 0;
  int drawn = 0;

  std::string format;  // Of the PRINT items that are yet to be written out.
  Operands printed;
  Op source = Op::BeginRead;
  std::vector<std::string> asked;  // The arguments of `input` so far.
  std::set<std::string> answered;
  Translation result;
};

}  // namespace

Translation translate(Subject& subject, const ir::Block& block, ir::VariableId parameter) {
  return Translator(subject, block, parameter).run();
}

std::string functionName(const Subject& subject, const ir::UserFunction& function) {
  const ir::VariableId name = definedBy(subject.program, function).first;
  const auto [first, end] = subject.definitions.equal_range(name);
  const auto own = std::find_if(first, end, [&](const auto& entry) { return entry.second == &function; });
  const std::string& plain = subject.names.variable(name);
  return std::next(first) == end ? plain : fmt::format("{}_{}", plain, std::distance(first, own) + 1);
}

}  // namespace typein::port
