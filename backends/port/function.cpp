// The statements are laid out in the listing's order, each with its label and its jumps. Then the jumps are tidied.
#include "backends/port/function.h"

#include "backends/port/text.h"
#include "ir/analysis/control_flow.h"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace typein::port {
namespace {

using ir::BlockId;
using ir::Flow;
using Kind = Statement::Kind;

class Body {
public:
  Body(Subject& subject, const Loops& loops, const Comments& comments, const Blocks& blocks, bool isMain)
      : subject(subject), program(subject.program), plan(subject.plan), expressions(subject), loops(loops),
        comments(comments), blocks(blocks), isMain(isMain), size(static_cast<Label>(program.blocks.size())),
        nextLabel(kKindsOfLabel * size),
        hasStack(isMain && std::ranges::any_of(blocks, [&](BlockId id) { return plan.callsWithinMain(id); })) {}

  std::string write(BlockId entry) {
    std::vector<BlockId> order(blocks.begin(), blocks.end());
    std::ranges::rotate(order, std::ranges::find(order, entry));
    for (const BlockId id : order) {
      code.push_back(Statement::place(id));
      if (id != entry && comments.beforeStatement.contains(id)) {
        for (const std::string& row : comments.beforeStatement.at(id))
          code.push_back({Kind::Comment, row});
      }
      addStatement(id);
    }
    if (hasStack) addReturns();
    straighten(code, nextLabel);
    structure(code);
    if (!code.empty() && code.back().text == "return;") code.pop_back();
    return port::write(code, [&](Label label) { return nameOf(label); });
  }

private:
  // A statement's own label is its block. Two more sets follow those, and then the labels that belong to no statement.
  static constexpr int kKindsOfLabel = 3;
  Label topOf(BlockId loop) const { return size + loop; }
  Label afterCall(BlockId gosub) const { return 2 * size + gosub; }
  Label returnLabel() const { return afterCall(size - 1); }

  std::string stemOf(Label label) const {
    if (label == returnLabel()) return "return_from_gosub";
    if (label < size) return subject.names.label(label);
    if (label >= kKindsOfLabel * size) return "skip";
    const int line = std::min(subject.lines.lineOf(label % size), subject.lines.size() - 1);
    return fmt::format("{}_{}", label < 2 * size ? "loop" : "after_gosub", subject.lines.shownNumber(line));
  }

  std::string nameOf(Label label) {
    if (names.contains(label)) return names.at(label);
    return names[label] = unique(stemOf(label), usedNames);
  }

  void append(Code more) { std::ranges::move(more, std::back_inserter(code)); }
  static Statement failure(std::string_view error) { return Statement::leave(fmt::format("fail(\"{}\");", error)); }

  Statement returning() const {
    return !isMain    ? Statement::leave("return;")
           : hasStack ? Statement::jump(returnLabel())
                      : failure("RETURN WITHOUT GOSUB");
  }

  Code goTo(BlockId target) const {
    if (target == ir::kNone) return {failure("UNDEF'D STATEMENT")};
    const BlockId action = plan.actionAt(target);
    if (blocks.contains(action)) return {Statement::jump(action)};
    return {Statement::plain(subject.names.function(action) + "();"), returning()};
  }

  Code goSub(BlockId from, BlockId target) {
    if (target == ir::kNone) return goTo(target);
    const BlockId action = plan.actionAt(target);
    if (plan.functions().contains(action)) return {Statement::plain(subject.names.function(action) + "();")};
    if (callers.empty() || callers.back() != from) callers.push_back(from);
    return {Statement::plain(fmt::format("push_gosub({});", callers.size())), Statement::jump(action)};
  }

  void addStatement(BlockId id) {
    const ir::Block& block = program.blocks[id];
    const ir::Terminator& end = block.terminator;
    if (end.flow == Flow::For && !alwaysFails(block)) {
      append(loops.begin(id, topOf(id)));
      return append(goTo(end.next));
    }
    const Translation translation = translate(subject, block);
    append(translation.code);
    if (alwaysFails(block) || (!code.empty() && code.back().kind == Kind::Leave)) return;
    const bool emptiesStack = (end.flow == Flow::Run || end.flow == Flow::Clear) && program.traits->clearEmptiesStack;
    if (emptiesStack && hasStack) code.push_back(Statement::plain("gosub_depth = 0;"));
    switch (end.flow) {
    case Flow::Goto:
    case Flow::Run:
      return append(goTo(end.targets[0].block));
    case Flow::Return:
      return code.push_back(returning());
    case Flow::End:
    case Flow::Resume:
      return code.push_back(Statement::leave("end();"));
    case Flow::Branch:
      return addBranch(expressions.test(translation.value), end);
    case Flow::Gosub:
      append(goSub(id, end.targets[0].block));
      break;
    case Flow::On:
    case Flow::OnGosub:
      addOn(id, translation.value);
      break;
    case Flow::ComputedGoto:
    case Flow::ComputedGosub:
      addComputed(id, translation.value);
      if (end.flow == Flow::ComputedGoto) return code.push_back(Statement::leave("end();"));
      break;
    case Flow::Next:
      addNext(id);
      break;
    case Flow::Pop:
      code.push_back(Statement::plain("pop_gosub();"));
      break;
    default:
      break;
    }
    code.push_back(Statement::place(afterCall(id)));
    append(goTo(end.next));
  }

  void addBranch(const Test& test, const ir::Terminator& end) {
    Code otherwise = goTo(end.next);
    if (otherwise.size() == 1) {
      code.push_back(Statement::when(!test, std::move(otherwise)));
    } else {
      code.push_back(Statement::when(test, {Statement::jump(nextLabel)}));
      append(std::move(otherwise));
      code.push_back(Statement::place(nextLabel++));
    }
    append(goTo(end.targets[0].block));
  }

  // Neighbours that do the same share their code.
  void addCase(Statement& choice, BlockId from, int value, BlockId target, bool isAsBefore) {
    const std::string head = fmt::format("case {}:", value);
    if (isAsBefore) {
      choice.body.back().text += " " + head;
      return;
    }
    const bool calls = analysis::isGosub(program.blocks[from].terminator.flow);
    choice.body.push_back({.kind = Kind::Case, .text = head, .body = calls ? goSub(from, target) : goTo(target)});
  }

  void addOn(BlockId id, const Expression& value) {
    const std::vector<ir::Target>& targets = program.blocks[id].terminator.targets;
    const bool isByte =
        value.type == Type::Int && value.range.isWithin({0, UINT8_MAX}) && value.phrase.binding > Binding::Relation;
    Statement choice{Kind::Switch, isByte ? value.phrase.text : expressions.call("byte", {value})};
    for (std::size_t index = 0; index < targets.size(); ++index) {
      constexpr std::size_t kLongestHead = 60;
      const bool isAsBefore = index > 0 && targets[index].block == targets[index - 1].block &&
                              choice.body.back().text.size() < kLongestHead;
      addCase(choice, id, static_cast<int>(index) + 1, targets[index].block, isAsBefore);
    }
    code.push_back(std::move(choice));
  }

  void addComputed(BlockId id, const Expression& value) {
    Statement choice{Kind::Switch, expressions.call("line_from", {value})};
    for (const BlockId target : plan.computedTargets(id)) {
      if (subject.lines.lineOf(target) < subject.lines.size())
        addCase(choice, id, program.blocks[target].line, target, false);
    }
    if (program.blocks[id].terminator.flow == Flow::ComputedGosub)
      choice.body.push_back({.kind = Kind::Case, .text = "default:", .body = {Statement::leave("end();")}});
    code.push_back(std::move(choice));
  }

  void addNext(BlockId id) {
    std::vector<BlockId> served = plan.loopsServed(id);
    std::erase_if(served, [&](BlockId loop) { return !blocks.contains(loop); });
    const bool mayMiss = served.empty() || plan.mayMissLoop(id);
    for (const BlockId loop : served) {
      const Label other = nextLabel++;
      if (served.size() == 1 && mayMiss)
        code.push_back(Statement::when(!loops.isOpen(loop), {failure("NEXT WITHOUT FOR")}));
      else if (loop != served.back() || mayMiss)
        code.push_back(Statement::when(!loops.isOpen(loop), {Statement::jump(other)}));
      append(loops.next(loop, topOf(loop)));
      code.push_back(Statement::jump(afterCall(id)));
      code.push_back(Statement::place(other));
    }
    code.push_back(failure("NEXT WITHOUT FOR"));
  }

  void addReturns() {
    Statement choice{Kind::Switch, "pop_gosub()"};
    for (std::size_t index = 0; index < callers.size(); ++index) {
      const std::string head = index + 1 < callers.size() ? fmt::format("case {}:", index + 1) : "default:";
      choice.body.push_back({.kind = Kind::Case, .text = head, .body = {Statement::jump(afterCall(callers[index]))}});
    }
    code.push_back(Statement::place(returnLabel()));
    code.push_back(std::move(choice));
  }

  Subject& subject;
  const ir::Program& program;
  const Plan& plan;
  Expressions expressions;
  const Loops& loops;
  const Comments& comments;
  const Blocks& blocks;
  bool isMain;
  Label size;
  Label nextLabel;
  bool hasStack;
  Code code;
  std::vector<BlockId> callers;  // The GOSUBs that use the stack, which holds their numbers from 1.
  std::map<Label, std::string> names;
  std::set<std::string> usedNames;
};

}  // namespace

std::string writeBody(Subject& subject, const Loops& loops, const Comments& comments, BlockId entry,
                      const Blocks& blocks, bool isMain) {
  const std::string body = Body(subject, loops, comments, blocks, isMain).write(entry);
  return declareLocals(subject, body, loops.locals()) + body;
}

std::string declareLocals(const Subject& subject, const std::string& body, const Locals& known) {
  std::map<std::string, int> counts;
  for (const std::string& name : identifiersIn(body))
    ++counts[name];
  std::map<std::string_view, std::vector<std::string>> byType;
  std::string unread;
  for (const auto& [name, count] : counts) {
    const bool isDrawn =
        name.starts_with(kDrawn) && name.size() > kDrawn.size() && std::isdigit(name[kDrawn.size()]) != 0;
    if (!isDrawn && !known.contains(name)) continue;
    if (isDrawn)
      byType[subject.hasWords() ? "int" : "double"].push_back(name);
    else
      byType[known.at(name)].push_back(name + " = 0");
    int writes = 0;
    for (std::size_t at = body.find(name + " = "); at != std::string::npos; at = body.find(name + " = ", at + 1))
      ++writes;
    if (writes >= count) unread += fmt::format("  (void){};\n", name);
  }
  std::string rows;
  for (const auto& [type, names] : byType)
    rows += wrapped(fmt::format("{} {};", type, joined(names)), 1);
  return rows.empty() ? rows : rows + unread + "\n";
}

}  // namespace typein::port
