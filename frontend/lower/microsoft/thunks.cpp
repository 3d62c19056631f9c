#include "frontend/lower/microsoft/thunks.h"

#include "frontend/lower/microsoft/statements.h"
#include "typein/microsoft.h"

namespace typein::frontend::microsoft {
namespace {

using abi::Reader;
using ir::Value;

void lowerBody(Lowering& lowering, Reader reader) {
  ir::Builder& build = lowering.build;
  const Node& tree = lowering.parsed.tree;
  if (reader == Reader::Function) {
    const Value result = numeric(lowering, tree, 0);
    lowering.requireEnd();
    build.emit(ir::Op::YieldFloat, {result});
  } else if (reader == Reader::Expression) {
    const Value result = expression(lowering, tree, 0);
    if (build.typeOf(result) == ir::Type::Float)
      build.emit(ir::Op::YieldFloat, {result});
    else
      build.call(TYPEIN_CALLEE(tp_yield_string), {result});
  } else if (reader == Reader::Variable) {
    const Place place = target(lowering, tree, 0);
    build.call(TYPEIN_CALLEE(tp_yield_variable), place.variable, ir::Access::Read, {place.value});
  } else {
    printList(lowering, tree);
  }
}

void lowerThunk(Lowering& lowering, ir::BlockId owner, Reader reader, std::uint32_t offset) {
  const StartRule other = reader == Reader::PrintList ? StartRule::PrintList : StartRule::Expression;
  lowering.read(reader == Reader::Variable ? StartRule::Variable : other, offset);
  lowering.isGuess = reader != Reader::Function;
  // The runtime takes a missing thunk for a syntax error.
  if (lowering.isGuess && !lowering.parsed.tree.complete) return;
  lowering.beginBlock(lowering.program.blocks[owner].line, {offset, lowering.unreadOffset()});
  try {
    lowerBody(lowering, reader);
    lowering.endWith(ir::Flow::End);
  } catch (const Rejection& rejection) {
    lowering.endWithError(rejection);
  }
  lowering.program.thunks.push_back({reader, owner, std::move(lowering.block)});
}

// Machine code chooses at run time where to read, and with which of the ROM's routines.
void lowerArguments(Lowering& lowering, ir::BlockId owner, std::uint32_t offset) {
  const std::vector<Lexeme> lexemes = lexMicrosoft(lowering.flavour.rom, lowering.program.source.image, offset);
  bool startsItem = true;
  for (const Lexeme& lexeme : lexemes) {
    // It may have taken the first letters of a name as its own command, as in &X10.
    const bool maySplit = startsItem && lexeme.kind == "NAME";
    for (std::uint32_t at = lexeme.range.begin; at < (maySplit ? lexeme.range.end : lexeme.range.begin + 1); ++at) {
      if (lowering.program.source.image[at] == ' ') continue;
      lowerThunk(lowering, owner, Reader::Expression, at);
      if (lexeme.kind == "NAME") lowerThunk(lowering, owner, Reader::Variable, at);
      if (startsItem && at == lexeme.range.begin) lowerThunk(lowering, owner, Reader::PrintList, at);
    }
    startsItem = lexeme.kind == "COMMA" || lexeme.kind == "SEMICOLON" || lexeme.kind == "PRINT";
  }
  if (startsItem) lowerThunk(lowering, owner, Reader::PrintList, lowering.program.blocks[owner].range.end);
}

}  // namespace

void lowerThunks(Lowering& lowering, ir::BlockId owner) {
  const ir::Block& block = lowering.program.blocks[owner];
  if (block.instructions.empty()) return;
  const ir::Instruction& last = block.instructions.back();
  const bool defines = last.op == ir::Op::Define;
  if (!defines && block.terminator.flow != ir::Flow::Anywhere) return;

  const auto offset = static_cast<std::uint32_t>(block.instructions[last.operands.back()].constant);
  if (defines)
    lowerThunk(lowering, owner, Reader::Function, offset);
  else
    lowerArguments(lowering, owner, offset);
  lowering.isGuess = false;
}

}  // namespace typein::frontend::microsoft
