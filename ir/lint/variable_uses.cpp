#include "ir/lint/variable_uses.h"

#include "ir/analysis/disk_uses.h"
#include "ir/analysis/doubtful_names.h"
#include "ir/core/effects.h"

#include <algorithm>

namespace typein::lint {

using ir::Op;

static bool ignoresArgument(const ir::Instruction& instruction) {
  return instruction.op == Op::Rnd || meaningOf(instruction) == ir::Meaning::FreeMemory ||
         meaningOf(instruction) == ir::Meaning::CursorColumn || instruction.op == Op::Usr ||
         instruction.op == Op::CallFunction;
}

// Functions follow their argument. A site in a user function is not the last of its block either, as a yield ends that.
static bool isDummyArgument(const Subject& subject, const Site& site) {
  const Site* after = &site + 1;
  const Site* end = subject.everywhere.data() + subject.everywhere.size();
  while (after != end && after->value > site.value && (*after)->op == Op::ConstInt)
    ++after;
  return after != end && after->value > site.value && ignoresArgument(*after->instruction);
}

static bool isThereForItsValue(const ir::Block& block) {
  const auto hasEffect = [](const ir::Instruction& each) {
    return each.op == Op::Rnd || each.op == Op::Peek || each.op == Op::Usr || each.op == Op::WordUsr ||
           each.op == Op::WordRnd || meaningOf(each) == ir::Meaning::FreeMemory;
  };
  const auto stores = [](const ir::Instruction& each) { return analysis::isStore(each.op); };
  return block.terminator.flow == ir::Flow::Fall && std::ranges::any_of(block.instructions, stores) &&
         std::ranges::none_of(block.instructions, hasEffect);
}

static std::vector<bool> findDoubtfulVariables(const Subject& subject) {
  std::vector<bool> isUnread(subject.blockCount());
  for (const Site& site : subject.everywhere) {
    if (meaningOf(*site.instruction) == ir::Meaning::Fails) isUnread[site.block] = true;
  }
  for (const BrokenName& name : subject.brokenNames)
    isUnread[subject.blockAt(name.range.begin)] = true;
  std::vector<bool> doubtful(subject.program.variables.size());
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    if (!isUnread[id] && !analysis::hasUnreadText(subject.block(id))) continue;
    for (const ir::VariableId variable : analysis::variablesSpeltIn(subject.program, subject.block(id)))
      doubtful[variable] = true;
  }
  // Machine code can find an array by its name, and to fill one is a common job for it.
  const auto callsRam = [&](const Site& site) {
    if (site->op != Op::Sys) return false;
    const int address = subject.constants().address(site.block, *site.instruction).value_or(ir::kNone);
    return !isWithin(subject.traits.memory.rom, address);
  };
  if (std::ranges::none_of(subject.statements, callsRam)) return doubtful;
  for (const Site& site : subject.statements) {
    if (site->op == Op::Dim && site->variable != ir::kNone) doubtful[site->variable] = true;
  }
  return doubtful;
}

std::vector<VariableUse> findVariableUses(const Subject& subject) {
  const std::vector<ir::Variable>& variables = subject.program.variables;
  std::vector<VariableUse> uses(variables.size());
  for (const Site& site : subject.everywhere) {
    if (site->variable == ir::kNone || variables[site->variable].type == ir::VariableType::Function) continue;
    VariableUse& use = uses[site->variable];
    const bool isLive = subject.isLive(site.block);
    if (site->access == ir::Access::Read) {
      use.isMentioned = true;
      if (!use.read && isLive && site->op != Op::Declare && !isDummyArgument(subject, site)) use.read = &site;
    } else if (site->access == ir::Access::Write) {
      if (!use.write) use.write = &site;
      if (!use.assignment && isLive && isThereForItsValue(subject.block(site.block))) use.assignment = &site;
    }
  }
  const std::vector<bool> doubtful = findDoubtfulVariables(subject);
  // The C64's TI$ is read through a function of the machine, and not as a variable.
  for (std::size_t variable = 0; variable < uses.size(); ++variable)
    uses[variable].isUncertain = doubtful[variable] || variables[variable].name == subject.traits.clockVariable;
  return uses;
}

bool sharesVariables(const Subject& subject) {
  const bool loads = std::ranges::any_of(subject.diskUses(), [](const analysis::DiskUse& use) {
    return (use.kind == analysis::DiskUse::Kind::Load && use.verb == "LOAD") || use.name.starts_with("CHAIN") ||
           use.verb == "CHAIN" || use.verb == "STORE" || use.verb == "RESTORE";
  });
  return loads || subject.mayInheritVariables();
}

}  // namespace typein::lint
