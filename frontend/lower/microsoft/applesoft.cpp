// What only Applesoft has.
#include "typein/applesoft.h"

#include "frontend/lower/microsoft/statements.h"

#include <array>

namespace typein::frontend::microsoft {
namespace {

using ir::Value;

constexpr int kInSubroutine = kInStatement + kCall;

// The statements that are one call, by their keyword.
const std::map<Syntax, ir::Callee> kCalls{
    {Syntax::Color, TYPEIN_CALLEE(tp_apple_color)},     {Syntax::Draw, TYPEIN_CALLEE(tp_apple_draw)},
    {Syntax::Flash, TYPEIN_CALLEE(tp_apple_flash)},     {Syntax::Gr, TYPEIN_CALLEE(tp_apple_gr)},
    {Syntax::Hcolor, TYPEIN_CALLEE(tp_apple_hcolor)},   {Syntax::Hgr, TYPEIN_CALLEE(tp_apple_hgr)},
    {Syntax::Hgr2, TYPEIN_CALLEE(tp_apple_hgr2)},       {Syntax::Himem, TYPEIN_CALLEE(tp_apple_himem)},
    {Syntax::Hlin, TYPEIN_CALLEE(tp_apple_hlin)},       {Syntax::Home, TYPEIN_CALLEE(tp_apple_home)},
    {Syntax::Htab, TYPEIN_CALLEE(tp_apple_htab)},       {Syntax::InFile, TYPEIN_CALLEE(tp_apple_in)},
    {Syntax::Inverse, TYPEIN_CALLEE(tp_apple_inverse)}, {Syntax::Lomem, TYPEIN_CALLEE(tp_apple_lomem)},
    {Syntax::Normal, TYPEIN_CALLEE(tp_apple_normal)},   {Syntax::Notrace, TYPEIN_CALLEE(tp_apple_notrace)},
    {Syntax::Plot, TYPEIN_CALLEE(tp_apple_plot)},       {Syntax::PrFile, TYPEIN_CALLEE(tp_apple_pr)},
    {Syntax::Rot, TYPEIN_CALLEE(tp_apple_rot)},         {Syntax::Scale, TYPEIN_CALLEE(tp_apple_scale)},
    {Syntax::Speed, TYPEIN_CALLEE(tp_apple_speed)},     {Syntax::Text, TYPEIN_CALLEE(tp_apple_text)},
    {Syntax::Trace, TYPEIN_CALLEE(tp_apple_trace)},     {Syntax::Vlin, TYPEIN_CALLEE(tp_apple_vlin)},
    {Syntax::Vtab, TYPEIN_CALLEE(tp_apple_vtab)},       {Syntax::Xdraw, TYPEIN_CALLEE(tp_apple_xdraw)}};

void callKeyword(Lowering& lowering, const Node& node, std::vector<Value> operands) {
  lowering.build.range = node.range;
  lowering.build.call(kCalls.at(node.children.empty() ? node.kind : node.children.front().kind), std::move(operands));
}

void keywordAlone(Lowering& lowering, const Node& node) {
  callKeyword(lowering, node, {});
}

void byteSetting(Lowering& lowering, const Node& node) {
  callKeyword(lowering, node, {byte(lowering, Cursor(lowering, node).next(Syntax::Expression), kInStatement)});
}

void memorySetting(Lowering& lowering, const Node& node) {
  callKeyword(lowering, node, {address(lowering, Cursor(lowering, node).next(Syntax::Expression), kInStatement)});
  if (node.find(Syntax::Lomem)) lowering.endWith(ir::Flow::Clear);
}

// A hi-res x is read as an address, and every other coordinate as a byte.
std::vector<Value> point(Lowering& lowering, const Node& node, bool isHiRes, int depth = kInSubroutine) {
  Cursor cursor(lowering, node);
  const Value x = (isHiRes ? address : byte)(lowering, cursor.next(Syntax::Expression), depth);
  const Value y = byte(lowering, cursor.next(Syntax::Expression), depth);
  lowering.build.range = node.range;
  return {x, y};
}

void plotStatement(Lowering& lowering, const Node& node) {
  callKeyword(lowering, node, point(lowering, Cursor(lowering, node).next(Syntax::Point), false));
}

void lineStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  std::vector<Value> operands = point(lowering, cursor.next(Syntax::Point), false, kInSubroutine + kCall);
  operands.push_back(byte(lowering, cursor.next(Syntax::Expression), kInSubroutine));
  callKeyword(lowering, node, std::move(operands));
}

void hplotStatement(Lowering& lowering, const Node& node) {
  bool drawsLine = false;
  for (const Node& child : node.children) {
    drawsLine = drawsLine || child.kind == Syntax::To;
    if (child.kind != Syntax::Point) continue;
    const ir::Callee callee = drawsLine ? TYPEIN_CALLEE(tp_apple_hplot_to) : TYPEIN_CALLEE(tp_apple_hplot);
    lowering.build.call(callee, point(lowering, child, true));
  }
}

void drawStatement(Lowering& lowering, const Node& node) {
  const Value shape = byte(lowering, Cursor(lowering, node).next(Syntax::Expression), kInSubroutine);
  lowering.build.call(TYPEIN_CALLEE(tp_apple_shape), {shape});
  if (const Node* where = node.find(Syntax::Point))
    lowering.build.call(TYPEIN_CALLEE(tp_apple_position), point(lowering, *where, true, kInSubroutine + kCall));
  callKeyword(lowering, node, {});
}

void onErrorStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const auto afterGoto = static_cast<int>(cursor.next(Syntax::Goto).range.end);
  const ir::Target handler = lineNumber(lowering, cursor.next(Syntax::LineNumber));
  lowering.build.call(TYPEIN_CALLEE(tp_on_error), {lowering.build.integer(afterGoto)});
  lowering.endWith(ir::Flow::OnError, {handler});
  lowering.ignoresUnread = true;
}

void resumeStatement(Lowering& lowering, const Node& /*node*/) {
  lowering.build.call(TYPEIN_CALLEE(tp_resume));
  lowering.endWith(ir::Flow::Resume);
  lowering.ignoresUnread = true;
}

void popStatement(Lowering& lowering, const Node& /*node*/) {
  lowering.requireEnd();
  lowering.build.call(TYPEIN_CALLEE(tp_pop));
  lowering.endWith(ir::Flow::Pop);
}

void ampersandStatement(Lowering& lowering, const Node& /*node*/) {
  const Value offset = lowering.build.integer(static_cast<int>(lowering.unreadOffset()));
  lowering.build.call(TYPEIN_CALLEE(tp_apple_ampersand), {offset});
  lowering.endWith(ir::Flow::Anywhere);
  lowering.ignoresUnread = true;
}

void delStatement(Lowering& lowering, const Node& node) {
  Cursor cursor(lowering, node);
  const Value first = lowering.build.integer(lineNumber(lowering, cursor.next(Syntax::Number)).line);
  const Value last = lowering.build.integer(lineNumber(lowering, cursor.next(Syntax::LineNumber)).line);
  lowering.build.call(TYPEIN_CALLEE(tp_apple_del), {first, last});
  lowering.endWith(ir::Flow::End);
  lowering.ignoresUnread = true;
}

void cassetteStatement(Lowering& lowering, const Node& node) {
  Cursor(lowering, node).finish();
  lowering.build.call(TYPEIN_CALLEE(tp_apple_cassette));
}

Value machineOperand(Lowering& lowering, const Node& node, int depth) {
  ir::Builder& build = lowering.build;
  Cursor cursor(lowering, node);
  if (node.find(Syntax::Pdl)) {
    const Value paddle = bracketed(lowering, cursor.next(Syntax::Bracketed), depth + kKeptToken + kCall);
    return build.call(
        TYPEIN_CALLEE(tp_apple_pdl),
        {narrow(lowering, ir::Op::ToByte, requireNumber(lowering, paddle, build.range), depth + 2 * kCall)});
  }
  const Value colour =
      build.call(TYPEIN_CALLEE(tp_apple_scrn), point(lowering, cursor.next(Syntax::Point), false, depth + kCall));
  cursor.finish();
  return colour;
}

constexpr auto kRules = std::to_array<StatementRule>({{Syntax::Flash, keywordAlone},
                                                      {Syntax::Gr, keywordAlone},
                                                      {Syntax::Hgr, keywordAlone},
                                                      {Syntax::Hgr2, keywordAlone},
                                                      {Syntax::Home, keywordAlone},
                                                      {Syntax::Inverse, keywordAlone},
                                                      {Syntax::Normal, keywordAlone},
                                                      {Syntax::Notrace, keywordAlone},
                                                      {Syntax::Text, keywordAlone},
                                                      {Syntax::Trace, keywordAlone},
                                                      {Syntax::Pop, popStatement},
                                                      {Syntax::Resume, resumeStatement},
                                                      {Syntax::Ampersand, ampersandStatement},
                                                      {Syntax::ByteSetting, byteSetting},
                                                      {Syntax::MemorySetting, memorySetting},
                                                      {Syntax::CallStatement, callMachineCode},
                                                      {Syntax::OnErrorStatement, onErrorStatement},
                                                      {Syntax::DelStatement, delStatement},
                                                      {Syntax::CassetteStatement, cassetteStatement},
                                                      {Syntax::PlotStatement, plotStatement},
                                                      {Syntax::LineStatement, lineStatement},
                                                      {Syntax::HplotStatement, hplotStatement},
                                                      {Syntax::DrawStatement, drawStatement}});

constexpr OwnRules kApplesoft{
    .parse = parseApplesoft, .variant = abi::evaluator::kApple, .statements = kRules, .operand = machineOperand};

}  // namespace
}  // namespace typein::frontend::microsoft

void typein::frontend::lowerApplesoft(ir::Program& program, const LowerOptions& options) {
  microsoft::Lowering lowering(program, microsoft::kApplesoft, options);
  microsoft::lowerProgram(lowering);
}
