#include "backends/port/expressions.h"

#include "backends/port/text.h"
#include "runtime/charset/zx80.h"
#include "runtime/charset/zx80_codes.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace typein::port {
namespace {

using ir::Op;

constexpr int kAnyRelation = ir::kLess | ir::kEqual | ir::kGreater;

struct Function {
  std::string_view name;
  Type type;
};

// The operations that are one call.
const std::map<Op, Function> kFunctions{
    {Op::Power, {"power", Type::Double}}, {Op::Sgn, {"sgn", Type::Int}},    {Op::Sqr, {"sqr", Type::Double}},
    {Op::Log, {"ln", Type::Double}},      {Op::Exp, {"exp", Type::Double}}, {Op::Sin, {"sin", Type::Double}},
    {Op::Cos, {"cos", Type::Double}},     {Op::Tan, {"tan", Type::Double}}, {Op::Atn, {"atan", Type::Double}},
    {Op::Rnd, {"rnd", Type::Double}},     {Op::Left, {"left", Type::Text}}, {Op::Right, {"right", Type::Text}},
    {Op::Mid, {"mid", Type::Text}},       {Op::Str, {"str", Type::Text}},   {Op::Len, {"len", Type::Int}},
    {Op::Asc, {"asc", Type::Int}},        {Op::Val, {"val", Type::Double}}, {Op::WordRnd, {"rnd", Type::Int}},
    {Op::WordPower, {"power", Type::Int}}};

// By the runtime's names. They take the first operand, if there is one.
const std::map<std::string_view, Function> kCallsForValues{{"tp_pos", {"pos", Type::Int}},
                                                           {"tp_zx80_code", {"code", Type::Int}},
                                                           {"tp_zx80_tl", {"tl", Type::Text}},
                                                           {"tp_zx80_chr", {"chr", Type::Text}},
                                                           {"tp_zx80_str", {"str", Type::Text}},
                                                           {"tp_zx80_input_number", {"input_number", Type::Int}},
                                                           {"tp_zx80_input_string", {"input_text", Type::Text}}};

// The macros of library/petscii.c.
const std::map<unsigned char, std::string_view> kPetsciiNames{
    {147, "CLEAR_SCREEN"}, {19, "CURSOR_HOME"},  {145, "CURSOR_UP"}, {17, "CURSOR_DOWN"},
    {157, "CURSOR_LEFT"},  {29, "CURSOR_RIGHT"}, {18, "REVERSE_ON"}, {146, "REVERSE_OFF"}};

Expression typed(Type type, std::string text, Binding binding = Binding::Primary) {
  return {type, {std::move(text), binding}};
}

Expression truth(Test test) {
  return {.type = Type::Test, .test = std::move(test)};
}

Test relationOf(const std::string& left, const std::string& right, int relation) {
  constexpr std::array<std::string_view, kAnyRelation> kSigns{"", ">", "==", ">=", "<", "!=", "<="};
  if (relation == 0 || relation == kAnyRelation)
    return {{relation == 0 ? "false" : "true"}, {relation == 0 ? "true" : "false"}};
  const auto phrase = [&](int wanted) {
    return Phrase{fmt::format("{} {} {}", left, kSigns.at(wanted), right), Binding::Relation};
  };
  return {phrase(relation), phrase(kAnyRelation - relation)};
}

bool isConstant(const Expression& expression) {
  return !expression.hasEffects && expression.range.least == expression.range.most;
}

std::string escaped(unsigned char code, std::string_view before) {
  if (code == '"' || code == '\\' || (code == '?' && before.ends_with('?'))) return {'\\', static_cast<char>(code)};
  if (code == '\n' || code == '\t' || code == '\r') return code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
  if (code >= ' ' && code <= '~') return {static_cast<char>(code)};
  return fmt::format("\\{:03o}{}", code, code == kStandInForZero ? "1" : "");
}

}  // namespace

std::optional<Expression> Expressions::of(const ir::Instruction& instruction, const std::vector<Expression>& operands,
                                          ValueRange range) const {
  std::optional<Expression> made = ofOperation(instruction, operands, range);
  if (!made) return made;
  made->range = range;
  made->hasEffects =
      made->hasEffects || subject.drawsRandom(instruction) || std::ranges::any_of(operands, &Expression::hasEffects);
  made->readsColumn = made->readsColumn || std::ranges::any_of(operands, &Expression::readsColumn);
  return made;
}

std::optional<Expression> Expressions::ofOperation(const ir::Instruction& instruction,
                                                   const std::vector<Expression>& operands, ValueRange range) const {
  if (const auto function = kFunctions.find(instruction.op); function != kFunctions.end())
    return called(function->second.type, function->second.name, operands);
  if (instruction.op == Op::CallFunction)
    return called(subject.typeOf(instruction.variable), subject.names.variable(instruction.variable), {operands[0]});
  if (instruction.variable != ir::kNone) return variable(instruction.variable, operands);
  switch (instruction.op) {
  case Op::ConstInt:
  case Op::ConstFloat:
    return typed(range.fitsInt() ? Type::Int : Type::Double, numberLiteral(instruction.constant));
  case Op::LoadFloat:
  case Op::LoadInteger:
  case Op::LoadString:
  case Op::ToAddress:
  case Op::ToByte:
  case Op::ToSubscript:
    return operands[0];
  case Op::Add:
  case Op::WordAdd:
    return arithmetic('+', operands[0], operands[1], range);
  case Op::Subtract:
  case Op::WordSubtract:
    return arithmetic('-', operands[0], operands[1], range);
  case Op::Multiply:
  case Op::WordMultiply:
    return arithmetic('*', operands[0], operands[1], range);
  case Op::Divide:
  case Op::WordDivide:
    return quotient(operands[0], operands[1]);
  case Op::Negate:
  case Op::WordNegate:
    return negation(operands[0], range);
  case Op::Int:
    return value(operands[0]).type == Type::Int ? operands[0] : called(Type::Double, "floor", operands);
  case Op::Abs:
  case Op::WordAbs:
    if (operands[0].type == Type::Test) return typed(Type::Int, test(operands[0]).holds.atLeast(Binding::Primary));
    if (subject.hasWords() && range.least < 0) return called(Type::Int, "magnitude", operands);
    return operands[0].type == Type::Int ? called(Type::Int, "abs", operands) : called(Type::Double, "fabs", operands);
  case Op::Compare:
  case Op::CompareStrings:
  case Op::WordCompare:
    return comparison(operands[0], operands[1], static_cast<int>(operands[2].range.least));
  case Op::BitAnd:
  case Op::WordAnd:
    return bits('&', operands[0], operands[1]);
  case Op::BitOr:
  case Op::WordOr:
    return bits('|', operands[0], operands[1]);
  case Op::BitNot:
  case Op::WordNot:
    if (operands[0].type == Type::Test) return truth(!operands[0].test);
    return typed(Type::Int, "~" + integer(operands[0]).atLeast(Binding::Primary), Binding::Prefix);
  case Op::LogicalAnd:
    return truth(both(test(operands[0]), test(operands[1])));
  case Op::LogicalOr:
    return truth(either(test(operands[0]), test(operands[1])));
  case Op::LogicalNot:
    return truth(!test(operands[0]));
  case Op::IsTrue:
    return truth(test(operands[0]));
  case Op::Literal: {
    const auto first = subject.program.source.image.begin() + static_cast<int>(operands[0].range.least);
    return literal({first, first + static_cast<int>(operands[1].range.least)});
  }
  case Op::Chr:
    if (isConstant(operands[0]) && operands[0].range.isWithin({1, UINT8_MAX}))
      return literal({static_cast<char>(static_cast<int>(operands[0].range.least))});
    return called(Type::Text, "chr", operands);
  case Op::Concatenate:
    return concatenation(operands[0], operands[1]);
  default:
    return ofCall(instruction, operands);
  }
}

std::optional<Expression> Expressions::ofCall(const ir::Instruction& instruction,
                                              const std::vector<Expression>& operands) const {
  if (instruction.callee == "tp_zx80_literal") return zx80Literal(static_cast<std::size_t>(operands[0].range.least));
  if (instruction.callee == "tp_zx80_compare_strings")
    return comparison(operands[0], operands[1], static_cast<int>(operands[2].range.least));
  const auto function = kCallsForValues.find(instruction.callee);
  if (function == kCallsForValues.end()) return std::nullopt;
  Expression made = called(function->second.type, function->second.name,
                           {operands.begin(), operands.begin() + (operands.empty() ? 0 : 1)});
  made.readsColumn = function->second.name == "pos";
  made.hasEffects = function->second.name.starts_with("input");
  return made;
}

Expression Expressions::variable(ir::VariableId id, const std::vector<Expression>& subscripts) const {
  const std::string& name = subject.names.variable(id);
  if (subject.program.variables[id].isArray) return called(subject.typeOf(id), name, subscripts);
  return typed(id == parameter ? Type::Double : subject.typeOf(id), name);
}

Expression Expressions::value(const Expression& expression) const {
  Expression made = expression;
  if (expression.type == Type::Test) {
    const std::string text = expression.test.holds.text;
    made.type = Type::Int;
    made.phrase =
        subject.program.traits->trueValue < 0 ? Phrase{"-(" + text + ")", Binding::Prefix} : Phrase{text, Binding::Or};
  } else if (expression.mayOverflow) {
    made = typed(Type::Int, "word(" + expression.phrase.text + ")");
    made.range = {INT16_MIN, INT16_MAX, true};
    made.hasEffects = expression.hasEffects;
  }
  return made;
}

Test Expressions::test(const Expression& expression) const {
  if (expression.type == Type::Test) return expression.test;
  return relationOf(compared(expression, true), "0", ir::kLess | ir::kGreater);
}

std::string Expressions::call(std::string_view function, const std::vector<Expression>& arguments) const {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Expression& argument : arguments)
    texts.push_back(value(argument).phrase.text);
  return fmt::format("{}({})", function, joined(texts));
}

Expression Expressions::called(Type type, std::string_view function, const std::vector<Expression>& arguments) const {
  return typed(type, call(function, arguments));
}

Expression Expressions::arithmetic(char sign, const Expression& left, const Expression& right, ValueRange range) const {
  const Binding binding = sign == '*' ? Binding::Product : Binding::Sum;
  const auto operand = [&](const Expression& side) { return side.mayOverflow && sign != '*' ? side : value(side); };
  Phrase first = operand(left).phrase;
  Phrase second = operand(right).phrase;
  if (right.type == Type::Test && subject.program.traits->trueValue < 0 && sign != '*') {
    sign = sign == '+' ? '-' : '+';
    second = {right.test.holds.text, Binding::Or};
  }
  const bool areInts = operand(left).type == Type::Int && operand(right).type == Type::Int;
  const bool staysInt = areInts && (subject.hasWords() || range.fitsInt());
  if (areInts && !staysInt) first = {"(double)" + first.atLeast(Binding::Prefix), Binding::Prefix};
  Expression made = typed(staysInt ? Type::Int : Type::Double,
                          fmt::format("{} {} {}", first.atLeast(binding), sign,
                                      second.atLeast(sign == '*' ? Binding::Prefix : Binding::Product)),
                          binding);
  made.updated = first.text;
  if (sign != '*' && right.type != Type::Test && isConstant(right))
    made.offset = sign == '+' ? right.range.least : -right.range.least;
  made.update = sign != '*' && second.text == "1" ? std::string(2, sign) : fmt::format(" {}= {}", sign, second.text);
  made.mayOverflow = subject.hasWords() && !range.fitsWord();
  return sign == '*' ? value(made) : made;
}

Expression Expressions::quotient(const Expression& left, const Expression& right) const {
  const Type type = subject.hasWords() ? Type::Int : Type::Double;
  const bool mayFail = right.range.contains(0) || (subject.hasWords() && right.range.contains(-1));
  if (mayFail) return called(type, "divide", {left, right});
  Phrase first = value(left).phrase;
  Phrase second = value(right).phrase;
  if (type == Type::Double && value(left).type == Type::Int && value(right).type == Type::Int) {
    if (second.text.find_first_not_of("0123456789") == std::string::npos)
      second.text += ".0";
    else
      first = {"(double)" + first.atLeast(Binding::Prefix), Binding::Prefix};
  }
  return typed(type, first.atLeast(Binding::Product) + " / " + second.atLeast(Binding::Prefix), Binding::Product);
}

Expression Expressions::negation(const Expression& operand, ValueRange range) const {
  if (operand.type == Type::Test && subject.program.traits->trueValue < 0)
    return typed(Type::Int, operand.test.holds.text, Binding::Or);
  Expression made = typed(value(operand).type, "-" + value(operand).phrase.atLeast(Binding::Primary), Binding::Prefix);
  made.mayOverflow = subject.hasWords() && !range.fitsWord();
  return value(made);
}

Expression Expressions::comparison(const Expression& left, const Expression& right, int relation) const {
  if (left.type == Type::Text) {
    const std::string same = call("same", {left, right});
    const Test equal{{same}, {"!" + same, Binding::Prefix}};
    if (relation == ir::kEqual || relation == kAnyRelation - ir::kEqual)
      return truth(relation == ir::kEqual ? equal : !equal);
    return truth(relationOf(call("compare", {left, right}), "0", relation));
  }
  const std::string first = compared(left, right.phrase.text == "0");
  const std::string second = compared(right, left.phrase.text == "0");
  if (first == second && !left.hasEffects) relation = (relation & ir::kEqual) != 0 ? kAnyRelation : 0;
  return truth(relationOf(first, second, relation));
}

// Listings have slips such as IF A=1 OR 2, which always holds. A compiler warns of that unless a call hides it.
std::string Expressions::compared(const Expression& operand, bool withZero) const {
  const Phrase phrase = value(operand).phrase;
  const bool testsMask = withZero && phrase.binding == Binding::Bits && phrase.text.find('|') == std::string::npos;
  if (phrase.binding > Binding::Relation || testsMask) return phrase.atLeast(Binding::Sum);
  return call(subject.hasWords() ? "word" : "integer", {operand});
}

Phrase Expressions::integer(const Expression& operand) const {
  const Expression plain = value(operand);
  const bool isReady = plain.type == Type::Int && (subject.hasWords() || operand.range.fitsWord());
  return isReady ? plain.phrase : Phrase{call("integer", {operand})};
}

Expression Expressions::bits(char sign, const Expression& left, const Expression& right) const {
  if (left.type == Type::Test && right.type == Type::Test)
    return truth(sign == '&' ? both(left.test, right.test) : either(left.test, right.test));
  return typed(
      Type::Int,
      fmt::format("{} {} {}", integer(left).atLeast(Binding::Prefix), sign, integer(right).atLeast(Binding::Prefix)),
      Binding::Bits);
}

Expression Expressions::concatenation(const Expression& left, const Expression& right) const {
  std::vector<std::string> parts;
  for (const Expression* side : {&left, &right}) {
    if (side->parts.empty()) parts.push_back(side->phrase.text);
    parts.insert(parts.end(), side->parts.begin(), side->parts.end());
  }
  Expression made = typed(Type::Text, "join(" + joined(parts) + ")");
  made.parts = std::move(parts);
  return made;
}

Expression Expressions::literal(const std::string& bytes) const {
  const bool hasNames = subject.program.traits->language.alphabet == ir::Alphabet::Petscii;
  std::vector<std::string> pieces;
  for (const unsigned char code : bytes) {
    if (hasNames && kPetsciiNames.contains(code)) {
      pieces.emplace_back(kPetsciiNames.at(code));
      continue;
    }
    if (pieces.empty() || !pieces.back().starts_with('"')) pieces.emplace_back("\"\"");
    std::string& piece = pieces.back();
    piece.pop_back();
    piece += escaped(code, piece) + '"';
  }
  Expression made = typed(Type::Text, pieces.empty() ? "\"\"" : joined(pieces, " "));
  made.literal = bytes;
  return made;
}

// What a key types is written as ASCII, and any other code as a call of chr.
Expression Expressions::zx80Literal(std::size_t offset) const {
  constexpr std::string_view kKeys = " $:?.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ;,)(-+*/=><";
  std::vector<Expression> parts;
  const std::vector<std::uint8_t>& image = subject.program.source.image;
  for (; image[offset] != zx80::kQuote; ++offset) {
    const auto* key = std::ranges::find(kKeys, image[offset], [](char each) { return *charset::zx80KeyCode(each); });
    if (key == kKeys.end())
      parts.push_back(typed(Type::Text, fmt::format("chr({})", image[offset])));
    else if (!parts.empty() && parts.back().literal)
      parts.back() = literal(*parts.back().literal + *key);
    else
      parts.push_back(literal({*key}));
  }
  if (parts.empty()) return literal("");
  for (std::size_t index = 1; index < parts.size(); ++index)
    parts.front() = concatenation(parts.front(), parts[index]);
  return parts.front();
}

}  // namespace typein::port
