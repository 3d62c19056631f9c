#include "ir/lint/variable_uses.h"

#include "ir/analysis/disk_uses.h"

#include <algorithm>
#include <set>

namespace typein::lint {

using ir::Op;

static bool ignoresArgument(const ir::Instruction& instruction) {
  return instruction.op == Op::Rnd || instruction.callee == "tp_fre" || instruction.callee == "tp_pos" ||
         instruction.op == Op::Usr || instruction.op == Op::CallFunction;
}

// Functions follow their argument. A site in a thunk is not the last of its block either, as a yield ends that.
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
           each.op == Op::WordRnd || each.callee == "tp_fre";
  };
  const auto stores = [](const ir::Instruction& each) { return analysis::isStore(each.op); };
  return block.terminator.flow == ir::Flow::Fall && std::ranges::any_of(block.instructions, stores) &&
         std::ranges::none_of(block.instructions, hasEffect);
}

// The first one and two characters of every word in the statements that fail or are handed to machine code.
static std::set<std::string> findDoubtfulNames(const Subject& subject) {
  std::vector<bool> isDoubtful(subject.blockCount());
  for (const Site& site : subject.everywhere) {
    if (site->callee == "tp_fail") isDoubtful[site.block] = true;
  }
  for (const BrokenName& name : subject.brokenNames)
    isDoubtful[subject.blockAt(name.range.begin)] = true;
  const std::vector<std::uint8_t>& image = subject.program.source.image;
  const auto isLetter = [&](std::uint32_t at) { return image[at] >= 'A' && image[at] <= 'Z'; };
  std::set<std::string> names;
  for (ir::BlockId id = 0; id < subject.blockCount(); ++id) {
    const ir::Block& block = subject.block(id);
    if (!isDoubtful[id] && block.terminator.flow != ir::Flow::Anywhere) continue;
    for (std::uint32_t at = block.range.begin; at < block.range.end; ++at) {
      if (!isLetter(at)) continue;
      names.emplace(image.begin() + at, image.begin() + at + 1);
      names.emplace(image.begin() + at, image.begin() + at + 2);
    }
  }
  return names;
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
  const std::set<std::string> doubtful = findDoubtfulNames(subject);
  for (std::size_t variable = 0; variable < uses.size(); ++variable) {
    const std::string& name = variables[variable].name;
    // TI$ is read through a function of the machine, and not as a variable.
    uses[variable].isUncertain = doubtful.contains(name.substr(0, name.find_first_of("$%"))) || name == "TI$";
  }
  return uses;
}

bool sharesVariables(const Subject& subject) {
  const bool loads = std::ranges::any_of(subject.diskUses(), [](const analysis::DiskUse& use) {
    return (use.kind == analysis::DiskUse::Kind::Load && use.verb == "LOAD") || use.name.starts_with("CHAIN");
  });
  return loads || (subject.hasNeighbours && !subject.facts.printsDiskCommands);
}

}  // namespace typein::lint
