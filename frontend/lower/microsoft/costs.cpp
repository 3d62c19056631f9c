// The figures are cycles, measured on the ROMs one construct at a time: see docs/timing.md. The two interpreters are
// nearly the same code, so one set serves both.
#include "frontend/lower/microsoft/costs.h"

#include "frontend/lower/microsoft/line_finder.h"
#include "frontend/parse/microsoft.h"
#include "runtime/charset/keywords.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>

namespace typein::frontend::microsoft {
namespace {

using ir::Flow;
using ir::Op;

constexpr int kCommodoreStatement = 130;
constexpr int kAppleStatement = 90;
constexpr int kLineStart = 45;
constexpr int kKeyword = 110;  // Of a statement that has no operation to stand for it.
constexpr int kSkippedByte = 19;
constexpr int kBlank = 22;
constexpr int kLiteralByte = 21;
constexpr int kFurtherLetter = 60;
constexpr int kBrackets = 360;

// A number in the text is built afresh each time, digit by digit, and then scaled.
constexpr int kFirstDigit = 780;
constexpr int kFurtherDigit = 1130;
constexpr int kFurtherZero = 870;
constexpr int kExponent = 400;
constexpr int kTimesTen = 270;
constexpr int kDivisionByTen = 2350;

constexpr int kJump = 190;
constexpr int kLineDigit = 120;
constexpr int kLinePassed = 47;

// Without the brackets and the operands.
int costOf(const ir::Instruction& instruction) {
  constexpr int kSubscript = 1100;
  const auto count = static_cast<int>(instruction.operands.size());
  if (instruction.callee == "tp_at_depth") return 0;
  switch (instruction.op) {
  case Op::ConstInt:
  case Op::ConstFloat:
  case Op::NeedStack:
  case Op::YieldFloat:
  case Op::LoadFloat:
  case Op::LoadString:
  case Op::BeginFor:
    return 0;
  case Op::Chr:
  case Op::Abs:
  case Op::Restore:
  case Op::Gosub:
  case Op::BeginRead:
  case Op::PrintNewline:
    return 100;
  case Op::StoreFloat:
  case Op::StoreString:
  case Op::LoadInteger:
  case Op::Declare:
  case Op::Return:
    return 215;
  case Op::Literal:
  case Op::PrintString:
  case Op::IsTrue:
    return 320;
  case Op::GetFloat:
  case Op::GetString:
  case Op::Variable:
  case Op::Negate:
  case Op::Sgn:
  case Op::Asc:
  case Op::Peek:
  case Op::Poke:
  case Op::ToAddress:
  case Op::ToSubscript:
    return 405;
  case Op::Multiply:  // The runtime adds the rest, by the bytes of the multiplier.
  case Op::Len:
  case Op::Val:
    return 460;
  case Op::GetInteger:
  case Op::ToByte:
  case Op::Concatenate:
  case Op::LogicalNot:
  case Op::Str:
  case Op::ReadString:
    return 610;
  case Op::Add:
  case Op::Subtract:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::Left:
  case Op::Right:
  case Op::Mid:
    return 730;
  case Op::Compare:
  case Op::StoreInteger:
  case Op::For:
  case Op::Next:
  case Op::ReadFloat:
    return 820;
  case Op::Int:
  case Op::BitNot:
  case Op::CallFunction:
  case Op::PrintNumber:
    return 910;
  case Op::CompareStrings:
  case Op::ReadInteger:
    return 1200;
  case Op::BitAnd:
  case Op::BitOr:
    return 1530;
  case Op::Divide:
    return 2750;
  case Op::Rnd:
    return 3200;
  case Op::Log:
    return 20200;
  case Op::Exp:
  case Op::Sin:
  case Op::Cos:
    return 23900;
  case Op::Atn:
    return 40000;
  case Op::Power:
  case Op::Sqr:
  case Op::Tan:
    return 47500;
  case Op::Element:
  case Op::Target:
  case Op::Dim:
    return 190 + count * kSubscript;
  case Op::Call:  // The machines add the work of their own statements.
    return 40;
  default:
    return 150;
  }
}

int costOfNumber(std::string text, number::Rom rom) {
  const auto keyword = rom == number::Rom::Apple ? charset::applesoftKeyword : charset::c64Keyword;
  std::erase(text, ' ');
  const std::size_t exponent = text.find('E');
  const std::string_view mantissa = std::string_view(text).substr(0, exponent);
  int cost = kFirstDigit;
  bool hasValue = false;
  for (const char digit : mantissa) {
    if (digit == '.') continue;
    if (hasValue) cost += digit == '0' ? kFurtherZero : kFurtherDigit;
    hasValue = hasValue || digit != '0';
  }
  const std::size_t point = mantissa.find('.');
  int scale = point == std::string::npos ? 0 : -static_cast<int>(mantissa.size() - point - 1);
  const std::size_t digits = text.find_first_of("0123456789", exponent);
  if (digits != std::string::npos) {
    constexpr int kLargestScale = 99;
    int power = kLargestScale;
    std::from_chars(text.data() + digits, text.data() + text.size(), power);
    const bool isNegative = text[exponent + 1] == '-' || keyword(text[exponent + 1]) == "-";
    scale += std::min(power, kLargestScale) * (isNegative ? -1 : 1);
    cost += kExponent;
  }
  return cost + (scale < 0 && hasValue ? -scale * kDivisionByTen : std::abs(scale) * kTimesTen);
}

class Costs {
public:
  Costs(ir::Program& program, number::Rom rom) : program(program), rom(rom), finder(program.lines, rom) {
    for (const ir::Thunk& thunk : program.thunks) {
      if (thunk.reader != abi::Reader::Function) continue;
      const ir::VariableId function = program.blocks[thunk.owner].instructions.front().variable;
      functions[function] = ofExpressions(thunk.body);
    }
  }

  void addToLine(std::size_t line) {
    const bool isLast = line + 1 == program.lines.size();
    const ir::BlockId end =
        isLast ? static_cast<ir::BlockId>(program.blocks.size() - 1) : program.lines[line + 1].first;
    // A block has one tick, whichever way it ends. So an IF pays for skipping its line, and the rest gets that back.
    int prepaid = 0;
    for (ir::BlockId id = program.lines[line].first; id < end; ++id) {
      ir::Block& block = program.blocks[id];
      const int skipping = static_cast<int>(program.lines[line].range.end - block.range.end) * kSkippedByte;
      const int cost = ofStatement(block) + ofJumps(block, line, skipping);
      const int refund = std::min(prepaid, cost);
      const bool branches = block.terminator.flow == Flow::Branch;
      block.tick = cost - refund + (branches ? skipping : 0);
      prepaid = block.terminator.flow == Flow::For ? 0 : prepaid - refund + (branches ? skipping : 0);
    }
  }

private:
  int ofStatement(const ir::Block& block) const {
    const int dispatch = rom == number::Rom::Apple ? kAppleStatement : kCommodoreStatement;
    const int entry = (block.continues ? 0 : dispatch) + (block.startsLine ? kLineStart : 0);
    const bool isSkipped = block.kind == ir::BlockKind::Comment || block.kind == ir::BlockKind::Data;
    const bool defines = !block.instructions.empty() && block.instructions.back().op == Op::Define;
    if (!isSkipped && !defines) return entry + ofExpressions(block);
    return entry + kKeyword + static_cast<int>(block.range.end - block.range.begin) * kSkippedByte;
  }

  int ofExpressions(const ir::Block& block) const {
    int cost = ofText(block);
    for (const ir::Instruction& instruction : block.instructions) {
      cost += costOf(instruction);
      const auto body = functions.find(instruction.variable);
      if (instruction.op == Op::CallFunction && body != functions.end()) cost += body->second;
    }
    return cost;
  }

  int ofText(const ir::Block& block) const {
    const std::vector<std::uint8_t>& image = program.source.image;
    const std::vector<ir::Target>& targets = block.terminator.targets;
    int cost = 0;
    std::uint32_t last = block.range.begin;
    for (const auto& [kind, range] : lexMicrosoft(rom, image, block.range.begin)) {
      if (range.begin >= block.range.end || (!targets.empty() && range.begin == targets.front().range.begin)) break;
      const auto size = static_cast<int>(range.end - range.begin);
      cost += static_cast<int>(range.begin - last) * kBlank;
      last = range.end;
      if (kind == "NUMBER") cost += costOfNumber({image.begin() + range.begin, image.begin() + range.end}, rom);
      if (kind == "NAME") cost += (size - 1) * kFurtherLetter;
      if (kind == "STRING") cost += size * kLiteralByte;
      if (kind == "LPAREN") cost += kBrackets;
    }
    return cost;
  }

  // The mean over the targets of an ON, which reads every number up to the one that it wants.
  int ofJumps(const ir::Block& block, std::size_t line, int skipping) const {
    const Flow flow = block.terminator.flow;
    const bool jumps = flow == Flow::Goto || flow == Flow::Gosub || flow == Flow::On || flow == Flow::OnGosub;
    if (!jumps || block.terminator.targets.empty()) return 0;
    int reading = 0;
    int total = 0;
    for (const ir::Target& target : block.terminator.targets) {
      reading += static_cast<int>(std::to_string(target.line).size()) * kLineDigit;
      total += reading + finder.find(target.line, line).linesPassed * kLinePassed;
    }
    return kJump + skipping + total / static_cast<int>(block.terminator.targets.size());
  }

  ir::Program& program;
  number::Rom rom;
  LineFinder finder;
  std::map<ir::VariableId, int> functions;  // The cost of each one's last definition, which its callers pay.
};

}  // namespace

void addTicks(ir::Program& program, number::Rom rom) {
  Costs costs(program, rom);
  for (std::size_t line = 0; line < program.lines.size(); ++line)
    costs.addToLine(line);
}

}  // namespace typein::frontend::microsoft
