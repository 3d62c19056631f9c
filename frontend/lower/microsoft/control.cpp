// The statements that choose what runs next.
#include "frontend/lower/microsoft/statements.h"
#include "typein/microsoft.h"

#include <algorithm>
#include <array>

namespace typein::frontend::microsoft {
namespace {

using ir::Flow;
using ir::Op;
using ir::Value;

constexpr int kLargestLine = 63999;

int leadingDigits(const Lowering& lowering, ir::Range range) {
  int line = 0;
  for (const char digit : lowering.textOf(range)) {
    if (digit < '0' || digit > '9' || line > kLargestLine) break;
    line = line * 10 + (digit - '0');
  }
  return line;
}

void forStatement(Lowering& lowering, const Node& node) {
  ir::Builder& build = lowering.build;
  Cursor cursor(lowering, node);
  const Node& name = cursor.next(Syntax::Name);
  if (lowering.bytesOf(name.range).back() == '%')
    lowering.rejectSyntax(name.range, "FOR cannot count with a % variable");
  const Place place = assign(lowering, name, cursor, kInStatement + kCall);
  build.emit(Op::BeginFor, {place.value});
  lowering.separateStackTests();

  const Node& last = cursor.next(Syntax::Expression);
  if (lowering[place.variable].type == ir::VariableType::String)
    lowering.rejectType(name.range, "FOR cannot count with a string");
  const Value limit = numeric(lowering, last, kBeforeLimit);
  const Node* stride = cursor.nextIf(Syntax::Expression);
  const Value step = stride ? numeric(lowering, *stride, kBeforeStep) : build.floating(1);
  build.range = node.range;
  build.emit(Op::For, {place.value, limit, step});
  lowering.endWith(Flow::For);
  lowering.block.terminator.variable = place.variable;
}

void nextVariable(Lowering& lowering, const Node& variable) {
  const Node* indices = variable.find(Syntax::Subscripts);
  const ir::VariableId id = lowering.variable(Cursor(lowering, variable).next(Syntax::Name), indices != nullptr);
  std::vector<Value> values = indices ? subscripts(lowering, *indices, kInStatement) : std::vector<Value>();
  lowering.build.range = variable.range;
  const Value place = lowering.build.emit(indices ? Op::Element : Op::Declare, id, ir::Access::Read, std::move(values));
  lowering.build.emit(Op::Next, {place});
  lowering.endWith(Flow::Next);
  lowering.block.terminator.variable = id;
}

// Each variable is a block, since the next one is reached only when a loop has finished.
void nextStatement(Lowering& lowering, const Node& node) {
  const Node* variables = node.find(Syntax::Variables);
  if (!variables) {
    lowering.requireEnd();
    lowering.build.emit(Op::Next, {lowering.build.integer(0)});
    return lowering.endWith(Flow::Next);
  }
  for (const Node& child : variables->children) {
    if (child.kind == Syntax::Comma)
      lowering.continueInNewBlock(child.range.begin);
    else
      nextVariable(lowering, child);
  }
  if (lowering.hasUnread()) lowering.continueInNewBlock(lowering.unreadOffset());
}

void ifStatement(Lowering& lowering, const Node& node) {
  ir::Builder& build = lowering.build;
  Cursor cursor(lowering, node);
  Value condition = expression(lowering, cursor.next(Syntax::Expression), kInStatement);
  cursor.finish();
  const bool isString = build.typeOf(condition) == ir::Type::String;
  condition =
      isString ? build.call(TYPEIN_CALLEE(tp_string_is_true), {condition}) : build.emit(Op::IsTrue, {condition});
  lowering.endWith(Flow::Branch, {ir::Target{}}, condition);
  const Node& keyword = node.children.back();
  lowering.continuation = keyword.kind == Syntax::Goto ? keyword.range.begin : keyword.range.end;
  lowering.ignoresUnread = true;
}

void gotoStatement(Lowering& lowering, const Node& node) {
  goTo(lowering, Cursor(lowering, node).next(Syntax::LineNumber));
}

void gosubStatement(Lowering& lowering, const Node& node) {
  const ir::Target target = lineNumber(lowering, Cursor(lowering, node).next(Syntax::LineNumber));
  lowering.build.emit(Op::Gosub);
  lowering.endWith(Flow::Gosub, {target});
  lowering.ignoresUnread = true;
}

void onStatement(Lowering& lowering, const Node& node) {
  ir::Builder& build = lowering.build;
  Cursor cursor(lowering, node);
  const Value choice = byte(lowering, cursor.next(Syntax::Expression), kInStatement);
  cursor.finish();
  std::vector<ir::Target> targets;
  // The ROM reads the list only as far as it must, so a slip in it spoils only the choices from there on.
  const Node* slip = nullptr;
  for (const Node* line = cursor.nextIf(Syntax::LineNumber); line && !slip; line = cursor.nextIf(Syntax::LineNumber)) {
    const bool isTooLarge = leadingDigits(lowering, line->range) > kLargestLine;
    if (!isTooLarge) targets.push_back(lineNumber(lowering, *line));
    if (isTooLarge || lowering.textOf(line->range).find_first_not_of("0123456789") != std::string::npos) slip = line;
  }
  if (targets.empty()) lineNumber(lowering, *slip);  // The first is too large, so this rejects the statement.
  const bool calls = node.find(Syntax::Gosub) != nullptr;
  build.range = node.range;
  if (calls) build.call(TYPEIN_CALLEE(tp_on_gosub), {choice, build.integer(static_cast<int>(targets.size()))});
  lowering.endWith(calls ? Flow::OnGosub : Flow::On, std::move(targets), choice);
  // What follows the list is looked at only when no line is picked; a RETURN skips it.
  if (!slip && !lowering.hasUnread()) return;
  lowering.continueInNewBlock(slip ? slip->range.begin : lowering.unreadOffset());
  lowering.program.blocks.back().range.end = lowering.textEnd;
  if (slip) lowering.rejectSyntax(slip->range, "this is not a line number");
}

void runStatement(Lowering& lowering, const Node& node) {
  const Node& line = Cursor(lowering, node).next(Syntax::LineNumber);
  const bool fromStart = line.children.empty() && !lowering.hasUnread();
  const ir::Target target = fromStart ? ir::Target{.block = 0, .range = node.range} : lineNumber(lowering, line);
  lowering.build.call(TYPEIN_CALLEE(tp_run));
  lowering.endWith(Flow::Run, {target});
  lowering.ignoresUnread = true;
}

void returnStatement(Lowering& lowering, const Node& /*node*/) {
  lowering.requireEndAfterStatement();
  lowering.build.emit(Op::Return);
  lowering.endWith(Flow::Return);
}

// These do nothing if anything follows them.
void alone(Lowering& lowering, const ir::Callee& callee, Flow flow) {
  lowering.requireEndAfterStatement();
  lowering.build.call(callee);
  lowering.endWith(flow);
}

constexpr std::array<StatementRule, 13> kRules{{
    {Syntax::ForStatement, forStatement},
    {Syntax::NextStatement, nextStatement},
    {Syntax::IfStatement, ifStatement},
    {Syntax::GotoStatement, gotoStatement},
    {Syntax::GosubStatement, gosubStatement},
    {Syntax::OnStatement, onStatement},
    {Syntax::RunStatement, runStatement},
    {Syntax::Return, returnStatement},
    {Syntax::Clr, [](Lowering& lowering, const Node&) { alone(lowering, TYPEIN_CALLEE(tp_clear), Flow::Clear); }},
    {Syntax::Cont, [](Lowering& lowering, const Node&) { alone(lowering, TYPEIN_CALLEE(tp_cont), Flow::End); }},
    {Syntax::End, [](Lowering& lowering, const Node&) { alone(lowering, TYPEIN_CALLEE(tp_end), Flow::End); }},
    {Syntax::New, [](Lowering& lowering, const Node&) { alone(lowering, TYPEIN_CALLEE(tp_new), Flow::End); }},
    {Syntax::Stop, [](Lowering& lowering, const Node&) { alone(lowering, TYPEIN_CALLEE(tp_stop), Flow::End); }},
}};

}  // namespace

std::span<const StatementRule> controlStatements() {
  return kRules;
}

ir::Target lineNumber(Lowering& lowering, const Node& node) {
  const int line = leadingDigits(lowering, node.range);
  if (line > kLargestLine) lowering.rejectSyntax(node.range, "a line number cannot be above 63999");
  const bool isWritten = node.range.begin != node.range.end;
  return {.line = line, .range = isWritten ? node.range : lowering.block.range};
}

void keepIntendedFlow(Lowering& lowering) {
  const std::vector<Lexeme>& lexemes = lowering.lexemes;
  if (lexemes.size() < 2 || lowering.block.range.begin != lexemes.front().range.begin) return;
  const Syntax keyword = lexemes.front().kind;
  const auto jump = std::ranges::find_if(lexemes, [](const Lexeme& lexeme) {
    return lexeme.kind == Syntax::Then || lexeme.kind == Syntax::Goto || lexeme.kind == Syntax::Gosub;
  });
  if (keyword == Syntax::For && lexemes[1].kind == Syntax::Name) {
    lowering.endWith(Flow::For);
    lowering.block.terminator.variable = lowering.variable({.range = lexemes[1].range}, false);
  } else if (keyword == Syntax::If && jump != lexemes.end()) {
    lowering.endWith(Flow::Branch, {ir::Target{}}, lowering.build.integer(0));
    lowering.continuation = jump->kind == Syntax::Then ? jump->range.end : jump->range.begin;
  } else if (keyword == Syntax::On && jump != lexemes.end()) {
    std::vector<ir::Target> targets;
    for (const Lexeme& lexeme : std::span(jump, lexemes.end()))
      if (lexeme.kind == Syntax::Number)
        targets.push_back({.line = leadingDigits(lowering, lexeme.range), .range = lexeme.range});
    lowering.endWith(jump->kind == Syntax::Gosub ? Flow::OnGosub : Flow::On, std::move(targets),
                     lowering.build.integer(0));
  }
}

void goTo(Lowering& lowering, const Node& line) {
  lowering.endWith(Flow::Goto, {lineNumber(lowering, line)});
  lowering.ignoresUnread = true;
}

}  // namespace typein::frontend::microsoft
