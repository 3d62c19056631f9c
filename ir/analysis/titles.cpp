#include "ir/analysis/titles.h"

#include "ir/analysis/address_names.h"
#include "ir/analysis/control_flow.h"
#include "ir/analysis/cross_reference.h"
#include "ir/core/diagnostic.h"
#include "runtime/charset/ascii.h"
#include "runtime/charset/unicode.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Op;

constexpr std::size_t kLongestTitle = 36;
constexpr std::size_t kShortestTitle = 5;
constexpr std::string_view kOrnaments = " \t*-=#+/\\:;,.<>_'\"~^!|&%@[]";

int countLetters(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, charset::isLetter));
}

// The length of the {CLR}, the graphic or the control code's picture that begins the text; 0 for anything else.
std::size_t decorationAt(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first == '{') return text.find('}') + 1;
  // In UTF-8, F0 and up begin the characters past U+FFFF, E2 the symbols from U+2000, and EE and EF the private ones.
  if (first >= 0xf0) return 4;
  return first == 0xe2 || first == 0xee || first == 0xef ? 3 : 0;
}

// Without decorations, and with single blanks.
std::string plainWords(std::string_view text) {
  std::string words;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t decoration = decorationAt(text.substr(at));
    const bool isBlank = text[at] == ' ' || decoration > 0;
    if (!isBlank || !words.ends_with(' ')) words += isBlank ? ' ' : text[at];
    at += std::max<std::size_t>(decoration, 1);
  }
  return std::string(trimmed(words, kOrnaments));
}

// A statement that a REM has switched off.
bool looksLikeCode(std::string_view words) {
  const std::string text = charset::upperCase(std::string(words));
  const std::size_t firstEnd = std::min(text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), text.size());
  const std::string_view first = std::string_view(text).substr(0, firstEnd);
  const std::string_view rest = trimmed(std::string_view(text).substr(firstEnd));
  constexpr std::array<std::string_view, 8> kVerbs{"CALL", "CLEAR", "GOSUB", "GOTO", "INPUT", "POKE", "PRINT", "SYS"};
  if (rest.empty()) return false;
  if (std::ranges::count(kVerbs, first) > 0 && (charset::isDigit(rest.front()) || rest.front() == '"')) return true;
  return (first == "IF" && rest.find("THEN") != std::string::npos) || (first.size() <= 2 && text[firstEnd] == '=');
}

// Such as LINES 820-829 CHANGED BY ..., which tells of the listing and not of what it does.
bool isAboutLines(std::string_view words) {
  const std::string text = charset::upperCase(std::string(words));
  const std::size_t number = text.starts_with("LINE ") || text.starts_with("LINES ") ? text.find(' ') + 1 : 0;
  return number > 0 && charset::isDigit(text[number]) && charset::isDigit(text[number + 1]);
}

// Such as END OF SORT, which stands above the next heading.
bool closesSection(const std::string& heading) {
  const std::string text = charset::upperCase(heading);
  return text.starts_with("END ") || text.ends_with("END") || text.ends_with("ENDE");
}

std::string shortened(std::string text) {
  if (text.size() <= kLongestTitle) return text;
  const std::size_t stop = std::min(text.find(". "), text.find(": "));
  if (stop >= kShortestTitle && stop <= kLongestTitle) return text.substr(0, stop);
  std::size_t end = text.rfind(' ', kLongestTitle);
  if (end == std::string::npos || end < kLongestTitle / 2) end = kLongestTitle;
  while (end > 0 && charset::continuesCharacter(text[end]))
    --end;
  return std::string(trimmed(std::string_view(text).substr(0, end), kOrnaments)) + "...";
}

class Titler {
public:
  Titler(const Analysis& analyses, const LineText& lines, int first, int last)
      : analyses(analyses), program(analyses.program), lines(lines), first(first), code(first),
        begin(lines.firstBlock(first)), end(lines.endBlock(last)) {
    while (code + 1 < lines.size() && lines.isComment(code))
      ++code;
  }

  std::string label() const {
    for (int line = first; line <= code; ++line) {
      if (!lines.label(line).empty()) return lines.label(line);
    }
    return {};
  }

  // A heading, or a comment at the end of the first line, or the one that a jump gives it: GOSUB 900:REM DRAW.
  std::string comment() const {
    std::vector<std::string> comments;
    for (int line = first; line <= code; ++line) {
      comments.insert(comments.end(), lines.notesAbove(line).begin(), lines.notesAbove(line).end());
      const BlockId remark = lines.endBlock(line) - 1;
      if (!explainsJump(remark)) comments.push_back(lines.comment(remark));
    }
    for (BlockId id = begin; id <= lines.firstBlock(code); ++id) {
      for (const EdgeId edge : analyses.flow().entering(id)) {
        const BlockId remark = analyses.flow().edge(edge).from + 1;
        if (remark != id && explainsJump(remark)) comments.push_back(lines.comment(remark));
      }
    }
    std::string found;
    for (const std::string& text : comments) {
      const std::string heading = headingIn(text);
      if (!heading.empty() && !closesSection(heading)) return heading;
      if (found.empty()) found = heading;
    }
    return found;
  }

  // The first quoted text that is long enough to tell something, or else the longest.
  std::string printed() const {
    constexpr int kFewestLetters = 3;
    constexpr int kEnoughLetters = 6;
    std::string best;
    for (BlockId id = begin; id < end && countLetters(best) < kEnoughLetters; ++id) {
      if (program.blocks[id].terminator.flow == ir::Flow::Branch || fileUsedIn(id, id + 1) != nullptr) continue;
      for (const ir::Instruction& instruction : program.blocks[id].instructions) {
        if (instruction.type != ir::Type::String || countLetters(best) >= kEnoughLetters) continue;
        const std::string text = lines.textOf(instruction.range);
        if (!text.starts_with('"')) continue;
        const std::string words = plainWords(text.substr(1, text.find('"', 1) - 1));
        if (countLetters(words) > countLetters(best)) best = trimmed(words, "() ");
      }
    }
    return countLetters(best) < kFewestLetters ? "" : '"' + shortened(best) + '"';
  }

  std::string deeds() const {
    if (lines.holds(code, ir::BlockKind::Data) && !lines.holds(code, ir::BlockKind::Code)) return "DATA";
    if (const DiskUse* use = fileUsedIn(begin, end)) return shortened(ir::printable(use->verb + " " + use->name));
    if (does(Op::BeginRead)) return "reads DATA" + variablesSet(" into ");
    if (does(Op::BeginGet)) return "reads a key";
    if (does(Op::BeginInput)) return "asks" + variablesSet(" for ");
    if (std::string address = addressUsed(); !address.empty()) return address;
    if (std::string variables = variablesSet("sets "); !variables.empty()) return variables;
    return does(Op::PrintString) || does(Op::PrintNumber) || does(Op::PrintNewline) ? "prints" : "";
  }

private:
  bool explainsJump(BlockId remark) const {
    if (program.blocks[remark].startsLine || remark == 0) return false;
    const ir::Flow flow = program.blocks[remark - 1].terminator.flow;
    return flow == ir::Flow::Gosub || flow == ir::Flow::Goto;
  }

  bool does(Op op) const {
    return std::any_of(program.blocks.begin() + begin, program.blocks.begin() + end,
                       [&](const ir::Block& block) { return block.has(op); });
  }

  const DiskUse* fileUsedIn(BlockId from, BlockId limit) const {
    const auto use = std::ranges::lower_bound(analyses.diskUses(), from, {}, &DiskUse::block);
    return use != analyses.diskUses().end() && use->block < limit ? &*use : nullptr;
  }

  std::string addressUsed() const {
    for (BlockId id = begin; id < end; ++id) {
      for (const AddressUse& use : addressesIn(analyses, id)) {
        const std::optional<AddressName> name = nameOfAddress(*program.traits, use.address);
        if (use.kind == AddressUse::Kind::Call)
          return "calls " + (name && name->area == name->name ? name->name : "machine code");
        if (name && use.kind == AddressUse::Kind::Poke) return "writes to " + name->area;
      }
    }
    return {};
  }

  // The counters of loops say nothing.
  std::string variablesSet(std::string_view lead) const {
    constexpr std::size_t kMostNames = 3;
    std::vector<ir::VariableId> set;
    for (BlockId id = begin; id < end; ++id) {
      for (const ir::Instruction& instruction : program.blocks[id].instructions) {
        const bool isSet = instruction.access == ir::Access::Write || instruction.op == Op::Dim;
        if (!isSet || program.blocks[id].terminator.flow == ir::Flow::For) continue;
        if (set.size() <= kMostNames && std::ranges::count(set, instruction.variable) == 0)
          set.push_back(instruction.variable);
      }
    }
    std::string text;
    for (std::size_t index = 0; index < set.size(); ++index)
      text += (index == 0 ? std::string(lead) : ", ") + (index < kMostNames ? fullName(program, set[index]) : "...");
    return text;
  }

  const Analysis& analyses;
  const ir::Program& program;
  const LineText& lines;
  int first;
  int code;  // The first line that is not a comment.
  BlockId begin;
  BlockId end;
};

}  // namespace

std::string headingIn(std::string_view comment) {
  const std::string words = plainWords(comment);
  return countLetters(words) < 2 || looksLikeCode(words) || isAboutLines(words) ? "" : shortened(words);
}

int startOfHeading(const LineText& lines, int line) {
  while (line > 0 && lines.isComment(line - 1) && !lines.followsBlankRow(line))
    --line;
  return line;
}

Title titleOf(const Analysis& analyses, const LineText& lines, int first, int last) {
  const Titler titler(analyses, lines, first, last);
  if (std::string text = titler.label(); !text.empty()) return {text, Title::From::Label};
  if (std::string text = titler.comment(); !text.empty()) return {text, Title::From::Comment};
  if (std::string text = titler.printed(); !text.empty()) return {text, Title::From::Printed};
  return {titler.deeds(), Title::From::Deeds};
}

}  // namespace typein::analysis
