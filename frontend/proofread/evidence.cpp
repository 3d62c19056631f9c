#include "frontend/proofread/evidence.h"

#include "frontend/lower/lower.h"
#include "frontend/tokenise/image.h"
#include "ir/analysis/data_items.h"
#include "ir/analysis/terms.h"
#include "ir/core/effects.h"

#include <algorithm>

namespace typein::frontend::proof {
namespace {

using ir::Flow;
using ir::Op;

// A program of this line alone. Its columns are offsets into the text, from 1.
std::optional<ir::Source> sourceOf(ir::Dialect dialect, Spelling spelling, const std::string& line) {
  const Language& language = languageOf(dialect);
  Text text{line, std::vector<ir::Position>(line.size())};
  for (std::uint32_t at = 0; at < line.size(); ++at)
    text.positions[at] = {1, at + 1, 1};
  const Code code = tokeniserOf(dialect).encode(text, spelling);
  if (problemOfLine(dialect, 1, code.bytes) || std::ranges::count(code.bytes, language.endOfLine) > 0)
    return std::nullopt;

  const Bytes head = headOfLine(language, 1);
  const Bytes trailer = freshTrailer(dialect);
  // As text, a line that the ZX80 would not take is refused; otherwise it gets a remark.
  ir::Source source{.image = freshHeader(dialect, head.size() + code.bytes.size() + 1, trailer.size()),
                    .isText = false};
  source.image.insert(source.image.end(), head.begin(), head.end());
  source.positions.resize(source.image.size());
  source.image.insert(source.image.end(), code.bytes.begin(), code.bytes.end());
  source.positions.insert(source.positions.end(), code.positions.begin(), code.positions.end());
  source.image.push_back(language.endOfLine);
  source.image.insert(source.image.end(), trailer.begin(), trailer.end());
  source.positions.resize(source.image.size(), {1, static_cast<std::uint32_t>(line.size() + 1), 0});
  return source;
}

bool has(const ir::Block& block, Op op) {
  return std::ranges::count(block.instructions, op, &ir::Instruction::op) > 0;
}

class Examiner {
public:
  Examiner(const ir::Program& program, const std::string& line) : program(program), line(line) {}

  Evidence examine() {
    for (const ir::Remark& remark : program.source.remarks)
      evidence.errors.push_back({spanOf(remark.range), remark.message});
    for (const ir::Block& block : program.blocks) {
      if (block.kind == ir::BlockKind::EndOfText) break;
      examineCode(block);
      examineEnd(block);
    }
    for (const ir::UserFunction& function : program.userFunctions)
      examineCode(function.body);
    // A word that no equals sign follows, like SOUND, is more likely a keyword than a name.
    std::erase_if(evidence.names, [&](const Evidence::Name& name) {
      const auto follows = [&](const Evidence::Error& error) {
        return error.span.begin == std::min(line.find_first_not_of(' ', name.span.end), line.size());
      };
      return name.isWritten && std::ranges::any_of(evidence.errors, follows);
    });
    collectData();
    return std::move(evidence);
  }

private:
  Span spanOf(ir::Range range) const {
    const ir::Position place = ir::locate(program.source, range);
    return place.row == 0 ? Span{} : Span{place.column - 1, place.column - 1 + place.width};
  }

  std::string_view textOf(Span span) const { return std::string_view(line).substr(span.begin, span.end - span.begin); }
  void odd(Oddity kind, Span span) { evidence.oddities.push_back({span, kind}); }

  void addName(const ir::Block& block, const ir::Instruction& use) {
    const auto spelling = std::ranges::find_if(program.spellings, [&](const ir::Spelling& each) {
      return each.variable == use.variable && each.range.begin >= use.range.begin;
    });
    if (spelling == program.spellings.end()) return;
    const ir::Variable& variable = program.variables[use.variable];
    std::string text = (variable.type == ir::VariableType::Function ? "FN " : "") + spelling->text;
    if (variable.isArray) text.append(program.traits->loopsAreOnStack ? use.operands.size() : 1, '(');
    const auto ignores = [&](const ir::Instruction& each) {
      return (each.op == Op::Rnd && &block.instructions[each.operands[0]] == &use) ||
             ((meaningOf(each) == ir::Meaning::FreeMemory || meaningOf(each) == ir::Meaning::CursorColumn) &&
              &each == &use + 1);
    };
    evidence.names.push_back({spanOf(spelling->range), std::move(text), use.access != ir::Access::Read,
                              std::ranges::any_of(block.instructions, ignores)});
  }

  void examineCode(const ir::Block& block) {
    const std::vector<ir::Instruction>& instructions = block.instructions;
    const bool readsData = has(block, Op::BeginRead);
    const ir::Instruction* lastPrinted = nullptr;
    for (const ir::Instruction& instruction : instructions) {
      if (instruction.variable != ir::kNone) addName(block, instruction);
      const ir::Instruction* first = instruction.operands.empty() ? nullptr : &instructions[instruction.operands[0]];
      const Op op = instruction.op;
      evidence.readsText |= readsData && op == Op::ReadString;
      evidence.readsNumber |= readsData && (op == Op::ReadFloat || op == Op::ReadInteger);
      const bool takesWhole = op == Op::ToByte || op == Op::ToSubscript || op == Op::ToAddress;
      if (takesWhole && first->op == Op::ConstFloat && textOf(spanOf(first->range)).find('.', 1) != std::string::npos)
        odd(Oddity::FractionForWhole, spanOf(first->range));
      if (op != Op::PrintNumber && op != Op::PrintString) continue;
      examineItem(instruction, *first, lastPrinted);
      lastPrinted = &instruction;
    }
  }

  void examineItem(const ir::Instruction& print, const ir::Instruction& value, const ir::Instruction* before) {
    const Span span = spanOf(print.range);
    const std::size_t sign = line.find_last_not_of(' ', span.begin - 1);
    if (analysis::isComparison(value) && value.range == print.range && line[sign] == ';')
      odd(Oddity::PrintedComparison, {sign, span.end});
    if (!before) return;
    const Span earlier = spanOf(before->range);
    if (!trimmed(textOf({earlier.end, std::max(earlier.end, span.begin)})).empty()) return;
    const bool beginsLikeNumber = isDigit(line[span.begin]) || line[span.begin] == '.';
    const bool areNumbers = print.op == Op::PrintNumber && before->op == Op::PrintNumber;
    if (areNumbers && (beginsLikeNumber || line[earlier.end - 1] != ')'))
      odd(Oddity::NumbersRunTogether, {earlier.begin, span.end});
  }

  void examineCondition(const ir::Block& block, ir::Value value) {
    const ir::Instruction& test = block.instructions[value];
    const Op op = test.op;
    if (op == Op::Subtract || op == Op::WordSubtract) odd(Oddity::DifferenceAsCondition, spanOf(test.range));
    const bool joins = op == Op::BitAnd || op == Op::BitOr || op == Op::LogicalAnd || op == Op::LogicalOr ||
                       op == Op::WordAnd || op == Op::WordOr || op == Op::WordNot;
    if (!joins && op != Op::IsTrue) return;
    for (const ir::Value operand : test.operands)
      examineCondition(block, operand);
  }

  void examineJump(const ir::Block& block, Span whole) {
    const ir::Terminator& end = block.terminator;
    if (program.traits->missingLineMeansNext || (end.flow == Flow::Run && end.targets[0].line == ir::kNone)) return;
    for (const ir::Target& target : end.targets)
      evidence.targets.push_back({spanOf(target.range), target.line});
    if (end.flow == Flow::On || end.flow == Flow::OnGosub) return;
    // The ROM reads the digits, and passes over whatever follows them.
    const std::string_view text = trimmedEnd(textOf(whole));
    const std::size_t digits = text.find_first_of("0123456789");
    const bool hasNumber = end.targets[0].range != block.range || digits == 0;
    const bool isBare = !hasNumber && block.range.end - block.range.begin == 1;
    if (isBare || (hasNumber && text.find_first_not_of("0123456789 ", digits) == std::string_view::npos)) return;
    odd(Oddity::TextAfterJump, whole);
  }

  void examineCall(const ir::Block& block, Span whole) {
    const auto call = std::ranges::find(block.instructions, Op::Sys, &ir::Instruction::op);
    if (call == block.instructions.end()) return evidence.unread.push_back(whole);
    const Span rest{line.find_first_not_of(' ', spanOf(call->range).end), whole.end};
    if (rest.begin >= rest.end) return;
    evidence.unread.push_back(rest);
    if (!contains(",\"(", textOf(rest).substr(0, 1))) odd(Oddity::TextAfterCall, whole);
  }

  // A colon that ends a PRINT, with no statement after it, may be a semicolon.
  void examineBeforeEmpty(const ir::Block& block) {
    if (!has(block, Op::PrintNewline) || !(has(block, Op::PrintString) || has(block, Op::PrintNumber))) return;
    const std::size_t colon = line.find(':', spanOf(block.range).end);
    if (colon != std::string::npos && line[colon - 1] != ' ') odd(Oddity::EmptyAfterPrint, {colon, colon + 1});
  }

  void examineEnd(const ir::Block& block) {
    const ir::Terminator& end = block.terminator;
    const Span whole = spanOf(block.range);
    // Where no keyword begins a ZX80 statement, the lowering takes it for machine code and passes over it.
    const Language& language = languageOf(program.traits->dialect);
    if (!language.linksLines && whole.end > whole.begin &&
        !language.startsStatement(program.source.image[block.range.begin])) {
      evidence.errors.assign(1, {{whole.begin, whole.begin + 1}, "the ZX80 needs a keyword here"});
    } else if (block.kind == ir::BlockKind::Comment || block.kind == ir::BlockKind::Data) {
      evidence.unread.push_back({whole.begin + 1, whole.end});
    } else if (block.kind == ir::BlockKind::Empty) {
      if (&block != program.blocks.data()) examineBeforeEmpty(*(&block - 1));
    } else if (end.flow == Flow::Fail && evidence.errors.empty()) {
      evidence.errors.push_back({whole, "the machine would not take this statement"});
    } else if (end.flow == Flow::Anywhere) {
      examineCall(block, whole);
    } else if (end.flow == Flow::Branch) {
      examineCondition(block, end.value);
    } else if (end.flow == Flow::For) {
      examineLoop(block);
    } else if (!end.targets.empty()) {
      examineJump(block, whole);
    }
  }

  // NEXT need not name the variable, so FOR counts as reading it.
  void examineLoop(const ir::Block& block) {
    const auto store = std::ranges::find(block.instructions, Op::StoreFloat, &ir::Instruction::op);
    if (store == block.instructions.end()) return;
    const ir::Instruction& first = block.instructions[store->operands[1]];
    if (first.op == Op::GetFloat && first.variable == block.terminator.variable &&
        program.variables[first.variable].name == "I")
      odd(Oddity::LoopFromItself, spanOf(first.range));
    const Span name = spanOf(block.instructions[store->operands[0]].range);
    const auto counter =
        std::ranges::find_if(evidence.names, [&](const auto& each) { return name.contains(each.span.begin); });
    if (counter != evidence.names.end()) evidence.names.push_back({counter->span, counter->spelling, false, true});
  }

  void collectData() {
    std::uint32_t last = 0;
    for (const analysis::DataItem& item : analysis::findDataItems(program)) {
      if (last == 0 || program.source.image[last] != ',') evidence.data.emplace_back();
      last = item.range.end;
      evidence.data.back().push_back({spanOf(item.range), item.number});
    }
  }

  const ir::Program& program;
  const std::string& line;
  Evidence evidence;
};

}  // namespace

Evidence examine(ir::Dialect dialect, Spelling spelling, const std::string& line) {
  std::optional<ir::Source> source = sourceOf(dialect, spelling, line);
  if (!source) return {.unread = {{0, line.size()}}};
  const ir::Program program = lower(dialect, std::move(*source));
  return Examiner(program, line).examine();
}

}  // namespace typein::frontend::proof
