#include "backends/port/loops.h"

#include "backends/port/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace typein::port {

using ir::BlockId;

Loops::Loops(Subject& subject) : subject(subject) {
  for (const BlockId id : subject.plan.liveBlocks()) {
    const ir::Block& block = subject.program.blocks[id];
    if (block.terminator.flow == ir::Flow::For && !alwaysFails(block)) add(id);
  }
  addChoosers();
}

void Loops::add(BlockId id) {
  const ir::Block& block = subject.program.blocks[id];
  Loop& loop = loops[id] = {translate(subject, block), subject.names.variable(block.terminator.variable)};
  loop.limit = keep(id, loop, loop.translation.limit, "limit");
  loop.step = keep(id, loop, loop.translation.step, "step");
}

// The machine works a limit out once. If nothing in the loop can change it, C may do so each time round.
bool Loops::staysTheSame(BlockId id, const Expression& value) const {
  const std::vector<std::string> names = identifiersIn(Expressions(subject).value(value).phrase.text);
  if (names.empty()) return true;
  const Blocks& inside = subject.plan.insideLoop(id);
  const auto isUnsteady = [](const std::string& name) { return name.starts_with("fn_") || name.starts_with(kDrawn); };
  if (value.hasEffects || value.readsColumn || std::ranges::any_of(names, isUnsteady)) return false;
  if (!subject.program.traits->loopsAreOnStack && inside.contains(subject.plan.start())) return false;
  const auto isNamed = [&](ir::VariableId variable) {
    return variable != ir::kNone && std::ranges::count(names, subject.names.variable(variable)) > 0;
  };
  if (isNamed(subject.program.blocks[id].terminator.variable)) return false;
  return std::ranges::none_of(subject.plan.withCallees(inside, true), [&](BlockId other) {
    const ir::Block& block = subject.program.blocks[other];
    return block.terminator.flow == ir::Flow::Clear || isNamed(block.terminator.variable) ||
           std::ranges::any_of(block.instructions, [&](const ir::Instruction& instruction) {
             return instruction.access == ir::Access::Write && isNamed(instruction.variable);
           });
  });
}

// Gives the C for a limit or a step: the expression itself, or else a variable that the FOR sets.
std::string Loops::keep(BlockId id, Loop& loop, const Expression& value, std::string_view role) {
  const Phrase phrase = Expressions(subject).value(value).phrase;
  const Blocks& inside = subject.plan.insideLoop(id);
  if (inside.empty() ? !value.hasEffects : staysTheSame(id, value)) return phrase.atLeast(Binding::Sum);
  std::string name = fmt::format("{}_{}", loop.counter, role);
  // The subroutines that stay in main share its variables, but have loops of their own.
  Blocks calls;
  std::ranges::copy_if(inside, std::inserter(calls, calls.end()),
                       [&](BlockId block) { return subject.plan.callsWithinMain(block); });
  if (!calls.empty() && subject.program.traits->loopsAreOnStack) {
    name += std::to_string(subject.program.blocks[id].line);
    while (variables.contains(name))
      name += '_';
    if (subject.plan.withCallees(calls, true).contains(id))
      subject.refuse(subject.program.blocks[id].range, "this loop can begin again in a subroutine that it calls, and "
                                                       "that subroutine can be left without RETURN");
  }
  variables[name] = subject.hasWords() ? "int" : "double";
  loop.settings.push_back(inside.empty() ? "(void)" + phrase.atLeast(Binding::Prefix) : name + " = " + phrase.text);
  return name;
}

// FORs that share a NEXT share a variable.
void Loops::addChoosers() {
  std::set<std::string> names;
  std::map<std::string, int> counts;
  for (const BlockId next : subject.plan.liveBlocks()) {
    const std::vector<BlockId>& served = subject.plan.loopsServed(next);
    if (served.empty() || (served.size() == 1 && !subject.plan.mayMissLoop(next))) continue;
    const Loop& first = loops.at(served.front());
    const std::string name = first.chooser.empty() ? unique(first.counter + "_loop", names) : first.chooser;
    variables[name] = "int";
    for (const BlockId id : served) {
      Loop& loop = loops.at(id);
      if (loop.counter != first.counter)
        subject.refuse(
            subject.program.blocks[next].range,
            fmt::format("this NEXT may serve the loop of {} or of {}; name its variable", first.counter, loop.counter));
      if (loop.number == 0) loop.number = ++counts[loop.counter];
      const std::string old = std::exchange(loop.chooser, name);
      for (auto& [block, other] : loops) {
        if (!old.empty() && other.chooser == old) other.chooser = name;
      }
    }
  }
}

static std::string stepOf(const std::string& counter, const std::string& step, bool comesFirst) {
  if (step == "1" || step == "-1") {
    const std::string signs = step == "1" ? "++" : "--";
    return comesFirst ? signs + counter : counter + signs;
  }
  const bool isNegative = step.starts_with('-') && step.find_first_not_of("-.0123456789") == std::string::npos;
  const std::string text = isNegative ? counter + " -= " + step.substr(1) : counter + " += " + step;
  return comesFirst ? "(" + text + ")" : text;
}

// By their ranges, or as in X-1 and X+1.
static bool isAtMost(const Expression& a, const Expression& b, const std::string& counter) {
  if (a.range.most <= b.range.least) return true;
  const auto baseOf = [](const Expression& sum) { return sum.offset ? sum.updated : sum.phrase.text; };
  const std::vector<std::string> names = identifiersIn(baseOf(a));
  const bool isSteady = !a.hasEffects && !b.hasEffects && !names.empty() && std::ranges::count(names, counter) == 0 &&
                        std::ranges::none_of(names, [](const std::string& name) { return name.starts_with("fn_"); });
  return isSteady && baseOf(a) == baseOf(b) && a.offset.value_or(0) <= b.offset.value_or(0);
}

Code Loops::begin(BlockId id, Label top) const {
  const Loop& loop = loops.at(id);
  const Translation& translation = loop.translation;
  Code code = translation.code;
  if (!loop.chooser.empty()) code.push_back(Statement::plain(fmt::format("{} = {};", loop.chooser, loop.number)));
  std::vector<std::string> settings = loop.settings;
  if (!translation.start.empty()) settings.insert(settings.begin(), translation.start);
  if (!settings.empty()) {
    Statement start = Statement::plain(joined(settings) + ";");
    start.label = top;
    const bool goesUp =
        translation.step.range.least > 0 && isAtMost(translation.first, translation.limit, loop.counter);
    const bool goesDown =
        translation.step.range.most < 0 && isAtMost(translation.limit, translation.first, loop.counter);
    if (goesUp || goesDown)
      start.forHead = fmt::format("for ({}; {} {} {}; {})", joined(settings), loop.counter,
                                  goesUp ? "<=" : ">=", loop.limit, stepOf(loop.counter, loop.step, false));
    code.push_back(std::move(start));
  }
  code.push_back(Statement::place(top));
  return code;
}

Code Loops::next(BlockId id, Label top) const {
  const Loop& loop = loops.at(id);
  const ValueRange step = loop.translation.step.range;
  const std::string stepped = stepOf(loop.counter, loop.step, true);
  const auto compared = [&](std::string_view sign) {
    return Phrase{fmt::format("{} {} {}", stepped, sign, loop.limit), Binding::Relation};
  };
  const std::string call =
      fmt::format("goes_on({}, {}, {})", stepOf(loop.counter, loop.step, false), loop.limit, loop.step);
  const Test test = step.least > 0  ? Test{compared("<="), compared(">")}
                    : step.most < 0 ? Test{compared(">="), compared("<")}
                                    : Test{{call}, {"!" + call, Binding::Prefix}};
  Statement statement = Statement::when(test, {Statement::jump(top)});
  statement.label = top;
  if (loop.chooser.empty() || !subject.program.traits->loopsAreOnStack) return {statement};
  return {statement, Statement::plain(loop.chooser + " = 0;")};
}

Test Loops::isOpen(BlockId id) const {
  const Loop& loop = loops.at(id);
  return {{fmt::format("{} == {}", loop.chooser, loop.number), Binding::Relation},
          {fmt::format("{} != {}", loop.chooser, loop.number), Binding::Relation}};
}

}  // namespace typein::port
