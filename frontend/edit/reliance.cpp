#include "frontend/edit/reliance.h"

#include "frontend/edit/addresses.h"
#include "frontend/edit/entries.h"
#include "ir/analysis/control_flow.h"
#include "ir/analysis/opcodes.h"
#include "ir/analysis/rehearsal.h"
#include "ir/core/effects.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

using analysis::Interval;
using analysis::kJmp;
using analysis::kJsr;
using ir::BlockId;
using ir::Dialect;
using ir::Op;

constexpr int kMemorySize = 0x10000;
constexpr int kReturnKey = 13;
constexpr Interval kC64KeyboardBuffer{631, 640};
constexpr int kZeroPageSize = 256;
constexpr int kScreenSize = 1024;
constexpr int kHiresSize = 0x2000;
constexpr Interval kTextScreen{1024, 2047};  // On the C64 and the Apple alike.
constexpr int kC64ScreenPointer = 53272;
constexpr int kC64VideoBank = 56576;
constexpr int kAppleChain = 520;  // Where DOS 3.3's CHAIN program is loaded.

bool isPeek(Op op) {
  return op == Op::Peek || op == Op::WordPeek;
}

class Finder {
public:
  Finder(const Document& examined, Reliances& target)
      : document(examined), index(examined.index), found(target), program(examined.lowered()), analyses(program),
        traits(*program.traits), guesser(analyses) {}

  void find(DeadLines deadLines) {
    for (BlockId id = 0; id + 1 < std::ssize(program.blocks); ++id) {
      if (!analyses.flow().isLive(id)) {
        if (deadLines == DeadLines::Stay) examineDeadStatement(id);
        continue;
      }
      examineJump(id);
      examineKeywords(id);
      for (const ir::Instruction& instruction : program.blocks[id].instructions) {
        examineAddress(id, instruction);
        examineHires(id, instruction);
      }
    }
    for (const analysis::DiskUse& use : analyses.diskUses())
      examineDiskUse(use);
    if (document.language().linksLines)
      for (const analysis::Rehearsal::Poke& poke : analyses.rehearsal().pokes)
        touch(poke.block, {poke.address, poke.address});
    for (const abi::Poke& poke : document.source().pokes)
      found.touches.push_back({.offsets = offsetsOf({poke.address, poke.address + std::ssize(poke.bytes) - 1})});
    if (!movesVideoBank) examineScreens();
    examineTrailer();
    keepLineOfSureError();
    if (carriesLineFinder())
      found.all.push_back({Aspect::LineNumbers, placeOfFirstCall(),
                           "the program's machine code has the ROM look for a line by its number"});
  }

private:
  void add(BlockId id, Aspect aspect, std::string_view deed) {
    const ir::Block& block = program.blocks[id];
    found.all.push_back({aspect, ir::locate(program.source, block.range), fmt::format("line {} {}", block.line, deed)});
  }

  ir::Position placeOfFirstCall() const {
    for (const IndexedLine& line : index.lines)
      for (const Statement& statement : line.statements)
        if (isAmong(statement.keyword(), {Syntax::Sys, Syntax::Call, Syntax::Ampersand}))
          return ir::locate(program.source, statement.range);
    return {};
  }

  std::span<const Lexeme> lexemesOf(BlockId id) const {
    const std::uint32_t begin = program.blocks[id].range.begin;
    const std::size_t line = index.lineAt(begin);
    if (line == index.lines.size()) return {};
    for (const Statement& statement : index.lines[line].statements)
      if (begin >= statement.range.begin && begin < statement.range.end) return statement.lexemes;
    return {};
  }

  // Any number after the line before lands on a ZX80's line, so both keep their numbers.
  void keepLanding(BlockId target) {
    const std::size_t line = index.lineAt(program.blocks[target].range.begin);
    if (line > 0) found.keptNumbers.insert(line - 1);
    if (line == index.lines.size()) return;
    found.keptNumbers.insert(line);
    found.entries.insert(line);
  }

  bool callsRom(BlockId id) const {
    return std::ranges::any_of(program.blocks[id].instructions, [&](const ir::Instruction& call) {
      const std::optional<int> address = call.op == Op::Sys ? analyses.constants().address(id, call) : std::nullopt;
      return address && ir::isWithin(traits.memory.rom, *address) && !ir::isAmong(traits.routines.jumps, *address);
    });
  }

  bool findsLines(int address) const {
    return ir::isAmong(traits.routines.jumps, address) || ir::isAmong(traits.routines.lineFinders, address);
  }

  // What may be machine code: the numbers in DATA, and the bytes of #poke.
  std::vector<int> findCarriedBytes() const {
    std::vector<int> bytes;
    if (!document.language().linksLines) return bytes;
    for (const analysis::DataItem& item : analysis::findDataItems(program))
      if (item.number) bytes.push_back(static_cast<int>(std::clamp(*item.number, -1.0, 256.0)));
    for (const abi::Poke& poke : document.source().pokes)
      bytes.insert(bytes.end(), poke.bytes.begin(), poke.bytes.end());
    return bytes;
  }

  bool carriesLineFinder() const {
    for (std::size_t at = 0; at + 2 < carried.size(); ++at)
      if ((carried[at] == kJsr || carried[at] == kJmp) && findsLines(carried[at + 1] + 256 * carried[at + 2]))
        return true;
    return false;
  }

  // Whether the program's machine code is among the bytes that it carries.
  bool isCodeInSight() const {
    const auto loads = [](const analysis::DiskUse& use) { return use.kind == analysis::DiskUse::Kind::Load; };
    const auto isCall = [](int byte) { return byte == kJsr || byte == kJmp; };
    return std::ranges::any_of(carried, isCall) && std::ranges::none_of(analyses.diskUses(), loads);
  }

  std::optional<std::uint32_t> numberOf(const Lexeme& lexeme) const {
    const auto* text = reinterpret_cast<const char*>(program.source.image.data());
    return parseNumber({text + lexeme.range.begin, text + lexeme.range.end});
  }

  bool namesALine(BlockId id) const {
    constexpr std::uint32_t kLeastLikelyLine = 10;
    return std::ranges::any_of(lexemesOf(id), [&](const Lexeme& lexeme) {
      const std::uint32_t number = numberOf(lexeme).value_or(0);
      return isAmong(lexeme.kind, {Syntax::Goto, Syntax::Gosub, Syntax::Restore}) ||
             (number >= kLeastLikelyLine && index.landing(number));
    });
  }

  void examineJump(BlockId id) {
    const ir::Terminator& end = program.blocks[id].terminator;
    const analysis::ControlFlow& flow = analyses.flow();
    const bool isComputed = end.flow == ir::Flow::ComputedGoto || end.flow == ir::Flow::ComputedGosub;
    if (end.flow == ir::Flow::Anywhere) {
      found.mayShareNames = true;
      if (!callsRom(id) && (!isCodeInSight() || namesALine(id)))
        add(id, Aspect::LineNumbers, "hands its text to machine code, which may take a line number from it");
    } else if (flow.jumpsAnywhere(id) || (isComputed && !flow.variables().complete)) {
      add(id, Aspect::LineNumbers, "works out where to jump, and typein cannot tell which lines it may choose");
    } else if (isComputed) {
      for (const BlockId target : flow.variables().targets[id])
        keepLanding(target);
    } else if (!document.language().linksLines && end.flow != ir::Flow::Branch && lexemesOf(id).size() > 2) {
      for (const ir::Target& target : end.targets)
        keepLanding(target.block);
    }
  }

  // X=FRE(X), whose argument does not matter.
  bool isLoneFre(BlockId id) const {
    constexpr std::size_t kLength = 6;
    const std::span<const Lexeme> lexemes = lexemesOf(id);
    return lexemes.size() == kLength && lexemes[2].kind == Syntax::Fre;
  }

  // Whether any statement may read the variable before another gives it a value.
  bool isReadAfter(BlockId start, ir::VariableId variable) const {
    const analysis::ControlFlow& flow = analyses.flow();
    std::vector<bool> seen(flow.size());
    std::vector<BlockId> work;
    const auto reach = [&](BlockId id) {
      if (id == ir::kNone || seen[id]) return;
      seen[id] = true;
      work.push_back(id);
    };
    reach(program.blocks[start].terminator.next);
    while (!work.empty()) {
      const BlockId id = work.back();
      work.pop_back();
      const ir::Block& block = program.blocks[id];
      const auto has = [&](ir::Access access) {
        return std::ranges::any_of(block.instructions, [&](const ir::Instruction& each) {
          return each.variable == variable && each.access == access;
        });
      };
      if (has(ir::Access::Read) && !isLoneFre(id)) return true;
      if (has(ir::Access::Write)) continue;
      for (const analysis::EdgeId edge : flow.leaving(id))
        reach(flow.edge(edge).to);
      if (block.terminator.flow != ir::Flow::Return) continue;
      for (const ir::Block& call : program.blocks)
        if (analysis::isGosub(call.terminator.flow)) reach(call.terminator.next);
    }
    return false;
  }

  // X=FRE(0) is how a program collects its garbage.
  bool dropsItsValue(BlockId id) const {
    const ir::Block& block = program.blocks[id];
    const auto store = std::ranges::find_if(block.instructions, analysis::isStore, &ir::Instruction::op);
    if (store == block.instructions.end()) return false;
    const ir::VariableId variable = analysis::variableStored(block, *store);
    const auto uses = [&](const ir::UserFunction& function) {
      return std::ranges::count(function.body.instructions, variable, &ir::Instruction::variable) > 0;
    };
    return !program.variables[variable].isArray && std::ranges::none_of(program.userFunctions, uses) &&
           !isReadAfter(id, variable);
  }

  void examineKeywords(BlockId id) {
    const std::span<const Lexeme> lexemes = lexemesOf(id);
    if (lexemes.empty()) return;
    const Syntax keyword = lexemes.front().kind;
    const auto has = [&](Syntax kind) { return std::ranges::find(lexemes, kind, &Lexeme::kind) != lexemes.end(); };
    if (keyword == Syntax::List) add(id, Aspect::Text, "lists the program's own text");
    if (keyword == Syntax::Del) add(id, Aspect::LineNumbers, "deletes lines by their numbers");
    if (keyword == Syntax::Trace) add(id, Aspect::LineNumbers, "prints the number of each line that runs");
    if (has(Syntax::Fre) && !dropsItsValue(id))
      add(id, Aspect::Size, "uses FRE, which depends on the size of the program");
    const bool answersAreExpressions =
        !document.language().linksLines && keyword == Syntax::Input && !has(Syntax::StringName);
    if (has(Syntax::Usr) || answersAreExpressions || keyword == Syntax::Store || keyword == Syntax::Recall)
      found.mayShareNames = true;
    if (keyword == Syntax::Def && has(Syntax::Peek)) examineDefinition(id, lexemes);
  }

  // The body of a function is not in its block. One that PEEKs is usually given the address.
  void examineDefinition(BlockId id, std::span<const Lexeme> lexemes) {
    for (std::size_t at = 2; at < lexemes.size(); ++at) {
      if (lexemes[at - 2].kind != Syntax::Peek || lexemes[at].kind != Syntax::Number) continue;
      if (const auto address = numberOf(lexemes[at])) touch(id, {*address, *address});
    }
    for (BlockId user = 0; user < std::ssize(program.blocks); ++user) {
      for (const ir::Instruction& call : program.blocks[user].instructions) {
        if (call.op != Op::CallFunction || !defines(lexemes, call.variable)) continue;
        if (const auto address = analyses.constants().address(user, call)) touch(user, {*address, *address});
      }
    }
  }

  bool defines(std::span<const Lexeme> definition, ir::VariableId function) const {
    return std::ranges::any_of(program.spellings, [&](const ir::Spelling& spelling) {
      return spelling.variable == function && spelling.range.begin == definition[2].range.begin;
    });
  }

  Interval offsetsOf(Interval addresses) const {
    return addresses - Interval{traits.imageAddress, traits.imageAddress};
  }

  void touch(BlockId id, Interval addresses) {
    const ir::Block& block = program.blocks[id];
    const Touch next{ir::locate(program.source, block.range), static_cast<std::uint32_t>(block.line),
                     offsetsOf(addresses)};
    if (next.offsets.most >= 0) found.touches.push_back(next);
    // A long stretch of the zero page is being searched or shown, and no pointer in it is meant.
    if (addresses.most - addresses.least <= 1) examinePointer(id, addresses);
  }

  void examinePointer(BlockId id, Interval addresses) {
    for (const ir::TellingWord& pointer : traits.memory.tellingWords) {
      if (overlap(addresses, Interval{pointer.address, pointer.address + 1}).isEmpty()) continue;
      add(id, pointer.aspect, fmt::format("uses address {}, which holds {}", addresses.least, pointer.meaning));
      found.mayShareNames = true;
    }
  }

  void examineAddress(BlockId id, const ir::Instruction& instruction) {
    const bool calls = analysis::callsAddress(instruction.op);
    if (!calls && !isPeek(instruction.op) && !analysis::isPoke(instruction.op)) return;
    if (calls && !callsRom(id)) found.mayShareNames = true;
    const std::optional<int> exact = analyses.constants().address(id, instruction);
    for (const auto& [span, hasHighBase, isAsked] : guesser.valuesOf(id, instruction.operands.front())) {
      if (span.least < -kMemorySize || span.most >= kMemorySize) continue;
      const int wrap = span.most < 0 && traits.negativeAddresses ? kMemorySize : 0;
      const Interval addresses{static_cast<int>(span.least) + wrap, static_cast<int>(span.most) + wrap};
      // A small number that is not the whole address is only its offset from something unknown.
      if (exact || hasHighBase) touch(id, addresses);
      if (isAsked && !hasHighBase && addresses.most < kZeroPageSize)
        add(id, Aspect::Text, "uses an address that the player gives, which may be in the program's own text");
      if (instruction.op == Op::Poke) examineKeyPoked(id, instruction, addresses);
    }
    if (instruction.op == Op::Poke && exact && document.dialect() == Dialect::C64)
      examineScreenPoke(id, instruction, *exact);
    if (instruction.op == Op::Sys && exact) examineCall(id, *exact);
  }

  void examineHires(BlockId id, const ir::Instruction& instruction) {
    const ir::Meaning meaning = meaningOf(instruction);
    if (meaning != ir::Meaning::ClearsHiresPage1 && meaning != ir::Meaning::ClearsHiresPage2) return;
    const int page = meaning == ir::Meaning::ClearsHiresPage1 ? kHiresSize : 2 * kHiresSize;
    touch(id, {page, page + kHiresSize - 1});
  }

  // The C64's screen can be put over BASIC's pointers or the program, unless it is in another bank of memory.
  void examineScreenPoke(BlockId id, const ir::Instruction& poke, int address) {
    if (address == kC64VideoBank) movesVideoBank = true;
    const std::optional<int> value = analyses.constants().whole(id, poke.operands[1]);
    if (address == kC64ScreenPointer && value) screens.emplace_back(id, (*value >> 4) * kScreenSize);
  }

  void examineScreens() {
    for (const auto& [id, start] : screens) {
      if (start == 0) add(id, Aspect::Text, "puts the screen at address 0, where it shows BASIC's pointers");
      touch(id, {start, start + kScreenSize - 1});
    }
  }

  void examineKeyPoked(BlockId id, const ir::Instruction& poke, Interval addresses) {
    if (document.dialect() == Dialect::C64 && addresses.isWithin(kC64KeyboardBuffer) && printsCommands(document) &&
        analyses.constants().whole(id, poke.operands[1]).value_or(kReturnKey) == kReturnKey)
      add(id, Aspect::Text,
          "puts RETURN in the keyboard buffer, so that the machine takes what is printed for commands");
  }

  void examineCall(BlockId id, int address) {
    if (findsLines(address)) add(id, Aspect::LineNumbers, "has the ROM look for a line by its number");
    if (document.dialect() == Dialect::Applesoft && address == kAppleChain)
      add(id, Aspect::Names, "hands its variables to another program");
  }

  // Whether an error in the statement comes straight back to it, with no choice, question or repair on the way.
  bool failsOverAndOver(BlockId id) const {
    const BlockId handler = analyses.flow().handlerAt(id);
    const auto breaksCircle = [](const ir::Block& block) {
      const auto intervenes = [](Op op) { return op == Op::BeginInput || op == Op::BeginGet || op == Op::Sys; };
      const ir::Flow flow = block.terminator.flow;
      return (flow != ir::Flow::Fall && flow != ir::Flow::For && flow != ir::Flow::Next) ||
             std::ranges::any_of(block.instructions, intervenes, &ir::Instruction::op);
    };
    return handler != ir::kNone && handler <= id &&
           std::none_of(program.blocks.begin() + handler, program.blocks.begin() + id, breaksCircle);
  }

  void examineDiskUse(const analysis::DiskUse& use) {
    if (!analyses.flow().isLive(use.block)) return;
    // Each error leaves bytes on the stack. When that overflows, the addresses among them decide what happens.
    if (use.verb == "RUN" && failsOverAndOver(use.block))
      add(use.block, Aspect::Size, "is its own error handler, and overflows the stack if its file is missing");
    if (use.verb == "BRUN" || use.verb == "EXEC" || use.verb == "-") found.mayShareNames = true;
    if (use.verb == "CHAIN") add(use.block, Aspect::Names, "hands its variables to another program");
    if (use.verb == "STORE" || use.verb == "RESTORE")
      add(use.block, Aspect::Names, "keeps its variables in a file, by their names");
    if (document.dialect() != Dialect::C64 || use.verb != "LOAD") return;
    // With a third argument it loads machine code or data, to that file's own address.
    if (std::ranges::count(lexemesOf(use.block), Syntax::Comma, &Lexeme::kind) >= 2) return;
    add(use.block, Aspect::Names, "loads another program, which takes over its variables");
    add(use.block, Aspect::Size, "loads another program, which must fit in the room that this one takes");
  }

  // Lines that nothing leads to may be a tool for the typist to RUN, like the checksum routine of a magazine.
  void examineDeadStatement(BlockId id) {
    for (const ir::Instruction& instruction : program.blocks[id].instructions) {
      if (!isPeek(instruction.op)) continue;
      const int address = analyses.constants().address(id, instruction).value_or(ir::kNone);
      const auto isPlaceInText = [&](const ir::TellingWord& pointer) {
        return pointer.address == address && pointer.aspect == Aspect::Text;
      };
      if (std::ranges::any_of(traits.memory.tellingWords, isPlaceInText)) examinePointer(id, {address, address});
    }
  }

  // The message is printed over the program's picture, so its length is part of what the program leaves there.
  void keepLineOfSureError() {
    using Outcome = analysis::Rehearsal::Outcome;
    const analysis::Rehearsal& run = analyses.rehearsal();
    const auto draws = [](const analysis::Rehearsal::Poke& poke) { return kTextScreen.contains(poke.address); };
    const bool fails = run.outcome != Outcome::NothingWrong && run.outcome != Outcome::BadChecksum;
    if (!fails || std::ranges::none_of(run.pokes, draws)) return;
    const ir::Block& block = program.blocks[run.block];
    found.keptNumbers.insert(index.lineAt(block.range.begin));
    found.notes.push_back({ir::Severity::Warning, ir::locate(program.source, block.range),
                           fmt::format("line {} keeps its number, which the program will show over its picture when it "
                                       "stops there with an error; `typein lint` tells why",
                                       block.line)});
  }

  void examineTrailer() {
    // Applesoft often saves a byte or two more than the program has.
    constexpr std::size_t kSpareBytes = 2;
    const bool holdsVariables = !document.language().linksLines;
    const std::size_t end = index.lines.empty() ? 0 : index.lines.back().stored.end + 1;
    const std::size_t plain = freshTrailer(document.dialect()).size() + (holdsVariables ? 0 : kSpareBytes);
    if (program.source.image.size() <= end + plain) return;
    found.mayShareNames = true;
    if (holdsVariables)
      found.all.push_back({Aspect::Names, {}, "the program comes with variables, which #after gives"});
    else
      found.all.push_back({Aspect::Size, {}, "the bytes that #after gives would move, and they may be machine code"});
  }

  const Document& document;
  const Index& index;
  Reliances& found;
  const ir::Program program;
  const analysis::Analysis analyses;
  const ir::Traits& traits;
  AddressGuesser guesser;
  std::vector<std::pair<BlockId, int>> screens;  // The addresses that POKEs give the screen.
  bool movesVideoBank = false;
  const std::vector<int> carried = findCarriedBytes();
};

// A REM is where a program keeps machine code and scores. That is safe while the REM stays where it is.
bool isInUnmovedComment(const Document& before, const Document& after, Interval offsets) {
  const Bytes& image = before.source().image;
  return std::ranges::any_of(before.index.lines, [&](const IndexedLine& line) {
    const Statement& last = line.statements.back();
    const auto begin = static_cast<std::ptrdiff_t>(last.range.begin);
    const auto end = static_cast<std::ptrdiff_t>(line.stored.end);
    const Bytes& edited = after.source().image;
    return last.keyword() == Syntax::Rem && offsets.isWithin({begin, end}) && end < std::ssize(edited) &&
           std::equal(image.begin() + begin, image.begin() + end + 1, edited.begin() + begin);
  });
}

std::optional<Reliance> relianceOf(const Touch& touch, const Document& before, const Document& after) {
  const auto firstOffset = static_cast<std::int64_t>(freshHeader(before.dialect(), 0, 0).size());
  const Interval old{firstOffset, std::ssize(before.source().image) - 1};
  const Interval touched =
      overlap(touch.offsets, hull(old, Interval{firstOffset, std::ssize(after.source().image) - 1}));
  if (touched.isEmpty() || isInUnmovedComment(before, after, touch.offsets)) return std::nullopt;
  return Reliance{Aspect::Text, touch.position,
                  fmt::format("{} may use address {}, which {} in the program's own text",
                              touch.position.row == 0 ? "a #poke or #load" : fmt::format("line {}", touch.line),
                              touched.least + ir::traitsOf(before.dialect()).imageAddress,
                              old.contains(touched.least) ? "is" : "would be")};
}

}  // namespace

Reliances findReliances(const Document& document, const Setting& setting, DeadLines deadLines) {
  Reliances found;
  Finder(document, found).find(deadLines);
  findEntries(document, setting, found);
  return found;
}

void requireUnnoticed(const Document& before, const Document& after, const Reliances& reliances,
                      std::set<Aspect> changed, const Setting& setting, std::vector<Message>& notes) {
  if (before.source().image == after.source().image) return;
  changed.insert(Aspect::Text);
  if (before.source().image.size() != after.source().image.size()) changed.insert(Aspect::Size);
  std::vector<Reliance> noticing;
  std::ranges::copy_if(reliances.all, std::back_inserter(noticing),
                       [&](const Reliance& each) { return changed.contains(each.aspect); });
  for (const Touch& touch : reliances.touches)
    if (std::optional<Reliance> reliance = relianceOf(touch, before, after)) noticing.push_back(std::move(*reliance));
  // A use of the text is the better reason, since the flow analysis also takes it for a jump with no bound.
  const auto plainest = std::ranges::find(noticing, Aspect::Text, &Reliance::aspect);
  if (plainest != noticing.end()) std::iter_swap(noticing.begin(), plainest);
  std::set<std::uint32_t> rowsTold;
  for (const Reliance& each : noticing) {
    if (!setting.force)
      throw Refusal(each.position, each.why + ", so the edit might change what the program does", true);
    if (rowsTold.insert(each.position.row).second) notes.push_back({ir::Severity::Warning, each.position, each.why});
  }
}

}  // namespace typein::frontend
