// What only Commodore BASIC has.
#include "typein/c64.h"

#include "frontend/lower/microsoft/statements.h"

#include <algorithm>
#include <array>

namespace typein::frontend::microsoft {
namespace {

using ir::Value;

constexpr int kLeftOut = -1;
constexpr int kInFileStatement = kInStatement + kCall;

Value optionalByte(Lowering& lowering, Cursor& cursor) {
  const Node* node = cursor.nextIf(Syntax::Expression);
  return node ? byte(lowering, *node, kInFileStatement) : lowering.build.integer(kLeftOut);
}

Value optionalName(Lowering& lowering, Cursor& cursor) {
  const Node* node = cursor.nextIf(Syntax::Expression);
  return node ? string(lowering, *node, kInFileStatement) : lowering.build.integer(0);
}

void openStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const Value file = byte(lowering, cursor.next(Syntax::Expression), kInFileStatement);
  const Value device = optionalByte(lowering, cursor);
  const Value secondary = optionalByte(lowering, cursor);
  if (std::ranges::count(node.children, Syntax::Expression, &Node::kind) < 4) lowering.requireEnd();
  const Value name = optionalName(lowering, cursor);
  lowering.build.range = node.range;
  lowering.build.call(TYPEIN_CALLEE(tp_c64_open), {file, device, secondary, name});
}

// CLOSE reads the same list as OPEN, and uses only the first.
void closeStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const Value file = byte(lowering, cursor.next(Syntax::Expression), kInFileStatement);
  optionalByte(lowering, cursor);
  optionalByte(lowering, cursor);
  lowering.requireEnd();
  lowering.build.range = node.range;
  lowering.build.call(TYPEIN_CALLEE(tp_c64_close), {file});
}

void transferStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const Value name = optionalName(lowering, cursor);
  const Value device = optionalByte(lowering, cursor);
  if (std::ranges::count(node.children, Syntax::Expression, &Node::kind) < 3) lowering.requireEnd();
  const Value secondary = optionalByte(lowering, cursor);
  const Syntax verb = node.children.front().kind;
  const ir::Callee other = verb == Syntax::Save ? TYPEIN_CALLEE(tp_c64_save) : TYPEIN_CALLEE(tp_c64_verify);
  lowering.build.range = node.range;
  lowering.build.call(verb == Syntax::Load ? TYPEIN_CALLEE(tp_c64_load) : other, {name, device, secondary});
  if (verb != Syntax::Load) return;
  lowering.endWith(ir::Flow::MayChain);
  lowering.ignoresUnread = true;
}

void printFileStatement(Lowering& lowering, const Node& node) {
  const Value file = byte(lowering, Cursor(lowering, node).next(Syntax::Expression), kInFileStatement);
  const Node* list = node.find(Syntax::PrintList);
  if (!list) lowering.requireEnd();
  lowering.build.call(TYPEIN_CALLEE(tp_c64_select_output), {file});
  printList(lowering, list ? *list : Node{});
  if (node.find(Syntax::PrintFile)) lowering.build.call(TYPEIN_CALLEE(tp_c64_restore_channels));
}

// Gives the variables that follow the file number.
const Node& selectInput(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const Value file = byte(lowering, cursor.next(Syntax::Expression), kInStatement);
  const Node& variables = cursor.next(Syntax::Variables);
  lowering.build.call(TYPEIN_CALLEE(tp_c64_select_input), {file});
  return variables;
}

void inputFileStatement(Lowering& lowering, const Node& node) {
  const Node& variables = selectInput(lowering, node);
  beginInput(lowering, nullptr);
  readInto(lowering, variables);
  lowering.build.call(TYPEIN_CALLEE(tp_c64_restore_channels));
}

void getStatement(Lowering& lowering, const Node& node) {
  if (!node.find(Syntax::Hash)) return getInto(lowering, Cursor(lowering, node).next(Syntax::Variables));
  getInto(lowering, selectInput(lowering, node));
  lowering.build.call(TYPEIN_CALLEE(tp_c64_restore_channels));
}

Value pi(Lowering& lowering, const Node& /*node*/, int /*depth*/) {
  constexpr double kStoredPi = 0xc90fdaa1p-30;
  return lowering.build.floating(kStoredPi);
}

std::optional<Value> systemVariable(Lowering& lowering, std::string_view name) {
  if (name == "ST") return lowering.build.call(TYPEIN_CALLEE(tp_c64_status));
  if (name == "TI") return lowering.build.call(TYPEIN_CALLEE(tp_c64_time));
  if (name == "TI$") return lowering.build.call(TYPEIN_CALLEE(tp_c64_time_string).giving(ir::Type::String));
  return std::nullopt;
}

bool isReadOnly(std::string_view name) {
  return name == "ST" || name == "TI";
}

constexpr std::array<StatementRule, 7> kRules{{{Syntax::SysStatement, callMachineCode},
                                               {Syntax::OpenStatement, openStatement},
                                               {Syntax::CloseStatement, closeStatement},
                                               {Syntax::TransferStatement, transferStatement},
                                               {Syntax::PrintFileStatement, printFileStatement},
                                               {Syntax::InputFileStatement, inputFileStatement},
                                               {Syntax::GetStatement, getStatement}}};

constexpr OwnRules kCommodoreBasic{.parse = parseC64,
                                   .variant = abi::evaluator::kCommodore,
                                   .statements = kRules,
                                   .operand = pi,
                                   .systemVariable = systemVariable,
                                   .isReadOnly = isReadOnly};

}  // namespace
}  // namespace typein::frontend::microsoft

void typein::frontend::lowerC64(ir::Program& program, const LowerOptions& options) {
  microsoft::Lowering lowering(program, microsoft::kCommodoreBasic, options);
  microsoft::lowerProgram(lowering);
}
