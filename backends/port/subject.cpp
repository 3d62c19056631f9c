#include "backends/port/subject.h"

#include "backends/port/text.h"
#include "ir/analysis/rehearsal.h"
#include "ir/core/input_error.h"
#include "runtime/number/number.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace typein::port {
namespace {

using ir::Op;

constexpr double kMostFixedCells = 32768;
constexpr std::size_t kHighestRank = 8;  // As in library/common.c.
constexpr std::size_t kMostRefusalsShown = 5;
constexpr std::size_t kMostLinesListed = 40;

std::vector<Datum> findData(const ir::Program& program) {
  std::vector<Datum> data;
  for (const analysis::DataItem& item : analysis::findDataItems(program)) {
    const std::vector<std::uint8_t> bytes(item.text.begin(), item.text.end());
    const double value = number::parseFast(program.traits->floats, bytes).value;
    data.push_back({item, item.number ? std::optional(value) : std::nullopt});
  }
  return data;
}

}  // namespace

Subject::Subject(const ir::Program& program)
    : program(program), analyses(program), lines(program), plan(analyses), data(findData(program)),
      dataIsNumbers(!data.empty() && !readsText() &&
                    std::ranges::all_of(data, [](const Datum& datum) { return datum.number.has_value(); })),
      ranges(program, dataRange()), names(analyses, lines) {
  for (const ir::BlockId block : plan.liveBlocks())
    survey(program.blocks[block], ir::kNone);
  for (const ir::UserFunction& function : program.userFunctions) {
    if (!plan.isLive(function.owner)) continue;
    definitions.emplace(definedBy(program, function).first, &function);
    survey(function.body, definedBy(program, function).second);
  }
  for (const Datum& datum : data) {
    for (const unsigned char code : datum.item.text)
      noteCodes(ValueRange::of(code));
  }
  findRandomFunctions();
  for (const auto& [entry, body] : plan.functions())
    names.nameFunction(entry, std::min(lines.lineOf(*body.rbegin()), lines.size() - 1));
}

bool Subject::readsText() const {
  return std::ranges::any_of(program.blocks, [](const ir::Block& block) {
    return std::ranges::count(block.instructions, Op::BeginRead, &ir::Instruction::op) > 0 &&
           std::ranges::count(block.instructions, Op::ReadString, &ir::Instruction::op) > 0;
  });
}

// A number in quotes is refused by the machine, but not by the port.
ValueRange Subject::dataRange() const {
  ValueRange range = ValueRange::of(0);
  for (const Datum& datum : data) {
    const bool isQuoted = program.source.image[datum.item.range.begin] == '"';
    if (datum.number) range = hull(range, ValueRange::of(*datum.number));
    if (isQuoted && datum.item.text.find_first_not_of("0123456789+-.E ") == std::string::npos) range = {};
  }
  return range;
}

void Subject::survey(const ir::Block& block, ir::VariableId parameter) {
  const std::vector<ValueRange> values = ranges.in(block, parameter);
  for (const ir::Instruction& instruction : block.instructions) {
    if (instruction.variable != ir::kNone && program.variables[instruction.variable].isArray)
      noteArray(instruction, values);
    if (instruction.op == Op::Chr) noteCodes(values[instruction.operands[0]]);
    if (instruction.op != Op::Literal) continue;
    const auto first = program.source.image.begin() + static_cast<int>(values[instruction.operands[0]].least);
    std::for_each(first, first + static_cast<int>(values[instruction.operands[1]].least),
                  [&](std::uint8_t code) { noteCodes(ValueRange::of(code)); });
  }
}

void Subject::noteCodes(ValueRange codes) {
  codes = {std::floor(codes.least), std::floor(codes.most)};
  repertoire.zero = repertoire.zero || codes.contains(0) || codes.contains(kStandInForZero);
  const bool isPlain = codes.isWithin({' ', '['}) || codes.isWithin({']', ']'}) || codes.isWithin({'\r', '\r'});
  repertoire.beyondAscii = repertoire.beyondAscii || !isPlain;
}

void Subject::noteArray(const ir::Instruction& instruction, const std::vector<ValueRange>& values) {
  const std::size_t rank = hasWords() ? 1 : instruction.operands.size();
  ArrayShape& shape =
      arrays.try_emplace(instruction.variable, ArrayShape{rank, std::vector(rank, analysis::kBoundWithoutDim)})
          .first->second;
  if (rank != shape.rank) refuse(instruction.range, "this array has another number of subscripts elsewhere");
  if (rank > kHighestRank) refuse(instruction.range, fmt::format("a port takes up to {} subscripts", kHighestRank));
  if (instruction.op != Op::Dim && instruction.op != Op::DimWords) return;
  std::optional bounds = std::vector<int>();
  double cells = 1;
  for (const ir::Value operand : instruction.operands) {
    const ValueRange bound = values[operand];
    cells *= bound.most + 1;
    if (bound.least != bound.most || bound.least < 0 || cells > kMostFixedCells) bounds.reset();
    if (bounds) bounds->push_back(static_cast<int>(bound.least));
  }
  const bool isFirst = dimensioned.insert(instruction.variable).second;
  shape.bounds = isFirst ? bounds : std::nullopt;
}

void Subject::findRandomFunctions() {
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (const auto& [name, function] : definitions) {
      const auto draws = [&](const ir::Instruction& instruction) { return drawsRandom(instruction); };
      if (std::ranges::any_of(function->body.instructions, draws)) hasGrown |= randomFunctions.insert(name).second;
    }
  }
}

bool Subject::drawsRandom(const ir::Instruction& instruction) const {
  return instruction.op == Op::Rnd || instruction.op == Op::WordRnd ||
         (instruction.op == Op::CallFunction && randomFunctions.contains(instruction.variable));
}

Type Subject::typeOf(ir::VariableId variable) const {
  if (program.variables[variable].type == ir::VariableType::String) return Type::Text;
  return ranges.of(variable).fitsInt() ? Type::Int : Type::Double;
}

std::string_view Subject::cTypeOf(ir::VariableId variable) const {
  return typeOf(variable) == Type::Text ? "Text" : typeOf(variable) == Type::Int ? "int" : "double";
}

void Subject::refuse(ir::Range where, const std::string& why) {
  refusals.try_emplace(lines.lineAt(where.begin), ir::Diagnostic{ir::Severity::Error, "", why, where});
}

void Subject::throwIfRefused() const {
  if (refusals.empty()) return;
  std::string message;
  std::vector<std::string> numbers;
  for (const auto& [line, refusal] : refusals) {
    if (numbers.size() < kMostRefusalsShown) message += ir::render(program.source, refusal);
    if (numbers.size() < kMostLinesListed) numbers.push_back(std::to_string(lines.shownNumber(line)));
  }
  const std::size_t others = refusals.size() - numbers.size();
  throw ir::InputError(fmt::format(
      "{}{}: error: cannot port {}{} {}{}; a port only calculates, prints and asks, but --emit c takes any program",
      message, ir::displayName(program.source), lines.goesByRows() ? "row" : "line", refusals.size() > 1 ? "s" : "",
      joined(numbers), others > 0 ? fmt::format(" and {} more", others) : ""));
}

}  // namespace typein::port
