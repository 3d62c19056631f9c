#include "ir/analysis/cross_reference.h"

#include "ir/analysis/control_flow.h"
#include "ir/core/effects.h"

#include <algorithm>
#include <cstdlib>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Op;

constexpr int kAddressMask = 0xffff;
constexpr int kSmallestBase = 256;  // A smaller number in a sum is the offset, not the address.
constexpr int kLoopReach = 8;       // Statements between a FOR and a POKE that uses its counter.

std::optional<AddressUse::Kind> kindOfUse(const ir::Instruction& instruction) {
  if (isPoke(instruction.op)) return AddressUse::Kind::Poke;
  if (callsAddress(instruction.op)) return AddressUse::Kind::Call;
  if (instruction.op == Op::Peek || instruction.op == Op::WordPeek) return AddressUse::Kind::Peek;
  if (meaningOf(instruction) == ir::Meaning::Waits) return AddressUse::Kind::Wait;
  return std::nullopt;
}

// The first value of the loop, just above, that counts with this variable.
std::optional<int> startOfLoop(const Analysis& analyses, BlockId block, ir::VariableId counter) {
  for (BlockId id = block - 1; id >= std::max(block - kLoopReach, 0); --id) {
    const ir::Block& loop = analyses.program.blocks[id];
    if (loop.terminator.flow != ir::Flow::For || loop.terminator.variable != counter) continue;
    for (const ir::Instruction& instruction : loop.instructions) {
      if (instruction.op == Op::StoreFloat) return analyses.constants().whole(id, instruction.operands.back());
      if (instruction.op == Op::WordFor) return analyses.constants().whole(id, instruction.operands.front());
    }
  }
  return std::nullopt;
}

// The sum of the known terms of a sum, with or without the first values of loops.
int knownPart(const Analysis& analyses, BlockId block, ir::Value value, bool countsLoops) {
  if (const std::optional<int> whole = analyses.constants().whole(block, value)) return *whole;
  const ir::Instruction& instruction = analyses.program.blocks[block].instructions[value];
  const auto partOf = [&](std::size_t operand) {
    return knownPart(analyses, block, instruction.operands[operand], countsLoops);
  };
  switch (instruction.op) {
  case Op::ToAddress:
  case Op::Subtract:
  case Op::WordSubtract:
    return partOf(0);
  case Op::Add:
  case Op::WordAdd:
    return (partOf(0) + partOf(1)) % (kAddressMask + 1);
  case Op::GetFloat:
  case Op::GetWord:
    return countsLoops ? startOfLoop(analyses, block, instruction.variable).value_or(0) : 0;
  default:
    return 0;
  }
}

std::optional<AddressUse> useOf(const Analysis& analyses, BlockId block, const ir::Instruction& instruction) {
  const std::optional<AddressUse::Kind> kind = kindOfUse(instruction);
  if (!kind) return std::nullopt;
  if (const std::optional<int> address = analyses.constants().address(block, instruction))
    return AddressUse{*kind, *address};
  int base = knownPart(analyses, block, instruction.operands.front(), false);
  if (std::abs(base) < kSmallestBase) base = knownPart(analyses, block, instruction.operands.front(), true);
  return std::abs(base) < kSmallestBase ? std::nullopt : std::optional(AddressUse{*kind, base & kAddressMask, true});
}

std::string decorated(const ir::Variable& variable, const std::string& spelling) {
  return variable.type == ir::VariableType::Function ? "FN " + spelling : spelling + (variable.isArray ? "()" : "");
}

void noteVariables(const ir::Block& block, int line, std::vector<VariableEntry>& entries) {
  for (const ir::Instruction& instruction : block.instructions) {
    if (instruction.variable == ir::kNone) continue;
    VariableEntry& entry = entries[instruction.variable];
    if (instruction.access == ir::Access::Write) entry.set.insert(line);
    if (instruction.access == ir::Access::Read) entry.read.insert(line);
    if (instruction.access == ir::Access::None) entry.dimensioned.insert(line);
  }
}

std::vector<VariableEntry> findVariables(const ir::Program& program, const LineText& lines) {
  std::vector<VariableEntry> entries(program.variables.size());
  for (BlockId id = 0; lines.lineOf(id) < lines.size(); ++id)
    noteVariables(program.blocks[id], lines.lineOf(id), entries);
  // A name with no instruction is in a DEF FN's body, a SYS's arguments, or the like.
  for (const ir::Spelling& spelling : program.spellings) {
    VariableEntry& entry = entries[spelling.variable];
    const std::string name = decorated(program.variables[spelling.variable], spelling.text);
    if (entry.name.empty()) entry.name = name;
    if (name != entry.name && std::ranges::count(entry.spellings, name) == 0) entry.spellings.push_back(name);
    entry.variable = spelling.variable;
    const int line = lines.lineAt(spelling.range.begin);
    if (!entry.set.contains(line) && !entry.dimensioned.contains(line)) entry.read.insert(line);
  }
  std::erase_if(entries, [](const VariableEntry& entry) { return entry.name.empty(); });
  std::ranges::sort(entries, {}, &VariableEntry::name);
  return entries;
}

std::string_view wordFor(const ir::Program& program, const Edge& edge) {
  if (edge.effect == StackEffect::Pushes) return "gosub";
  if (edge.kind == EdgeKind::Goto || edge.kind == EdgeKind::Computed) return "goto";
  const ir::Flow flow = program.blocks[edge.from].terminator.flow;
  if (edge.kind == EdgeKind::Error && flow == ir::Flow::OnError) return "onerr";
  return edge.kind == EdgeKind::Run && flow == ir::Flow::Run ? "run" : "";
}

}  // namespace

CrossReference findCrossReference(const Analysis& analyses, const LineText& lines) {
  const ir::Program& program = analyses.program;
  CrossReference found{.variables = findVariables(program, lines)};
  for (const Edge& edge : analyses.flow().edges()) {
    const std::string_view word = wordFor(program, edge);
    if (!word.empty() && lines.lineOf(edge.to) < lines.size())
      found.jumps[lines.lineOf(edge.to)][word].insert(lines.lineOf(edge.from));
  }
  for (BlockId id = 0; lines.lineOf(id) < lines.size(); ++id) {
    for (const ir::Target& target : program.blocks[id].terminator.targets) {
      if (target.block == ir::kNone && target.line != ir::kNone) found.missing[target.line].insert(lines.lineOf(id));
    }
    for (const ir::Instruction& instruction : program.blocks[id].instructions) {
      if (const std::optional<AddressUse> use = useOf(analyses, id, instruction))
        found.addresses[{use->address, use->isBase}][use->kind].insert(lines.lineOf(id));
      else if (const std::optional<AddressUse::Kind> kind = kindOfUse(instruction))
        found.computedAddresses[*kind].insert(lines.lineOf(id));
    }
  }
  return found;
}

std::vector<AddressUse> addressesIn(const Analysis& analyses, BlockId block) {
  std::vector<AddressUse> uses;
  for (const ir::Instruction& instruction : analyses.program.blocks[block].instructions) {
    if (const std::optional<AddressUse> use = useOf(analyses, block, instruction)) uses.push_back(*use);
  }
  return uses;
}

std::string fullName(const ir::Program& program, ir::VariableId variable) {
  const auto first = std::ranges::find(program.spellings, variable, &ir::Spelling::variable);
  return decorated(program.variables[variable],
                   first == program.spellings.end() ? program.variables[variable].name : first->text);
}

}  // namespace typein::analysis
