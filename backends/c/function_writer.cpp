#include "backends/c/function_writer.h"

#include "backends/c/loop_nest.h"
#include "backends/c/text.h"
#include "ir/core/diagnostic.h"
#include "ir/core/flow.h"

#include <fmt/core.h>
#include <map>
#include <utility>

namespace typein::backend::c {
namespace {

// The blocks that control reaches with no goto: by running on, by `continue` and by `break`.
struct Surroundings {
  ir::BlockId following = ir::kNone;
  ir::BlockId loopHead = ir::kNone;
  ir::BlockId afterLoop = ir::kNone;
};

class FunctionWriter {
public:
  FunctionWriter(const ir::Function& function, Scope scope)
      : function(function), program(*function.program), scope(std::move(scope)) {}

  std::string write() {
    switch (function.kind) {
    case ir::Function::Kind::Region:
      return define("int32_t statement", region());
    case ir::Function::Kind::Thunk:
      return define("int32_t statement TP_UNUSED", thunk());
    default:
      return define("int32_t statement TP_UNUSED", kernel());
    }
  }

private:
  std::string define(std::string_view parameter, const std::string& body) const {
    return fmt::format("static int32_t {}({}) {{\n{}}}\n", function.name, parameter, indented(body, 1));
  }

  // The trampoline may enter at any statement, so each is a case.
  std::string region() {
    for (ir::BlockId id = function.first; id < function.end; ++id)
      bodies[id] = statementsOf(program.blocks[id], {.following = id + 1 < function.end ? id + 1 : ir::kNone});
    std::string text = "switch (statement) {\n";
    std::uint32_t rowShown = 0;
    for (ir::BlockId id = function.first; id < function.end; ++id) {
      const ir::Position position = positionOf(program.blocks[id]);
      if (position.row != 0 && std::exchange(rowShown, position.row) != position.row)
        text += "\n" + comment(program.source.rows[position.row - 1]) + "\n";
      text += fmt::format("case {}:\n{}", id, labels.contains(id) ? labels[id] + ":\n" : "");
      text += indented(fmt::format("if (tp_begin({})) return 0;\n{}", id, bodies[id]), 1);
    }
    return text + "}\nreturn 0;\n";
  }

  std::string thunk() {
    const ir::Block& body = program.thunks[function.first].body;
    return quote(body) + writeBlock(body, scope).statements + "return 0;\n";
  }

  std::string kernel() {
    scope.kernel = &program.kernels[function.first];
    const std::vector<Nest> nests = nestLoops(*scope.kernel);
    scope.locals.resize(scope.kernel->locals.size());
    nameLocals(nests);
    writeBodies(nests, {});
    return declareLocals() + "\n" + assemble(nests);
  }

  void nameLocals(const std::vector<Nest>& nests) {
    for (const Nest& nest : nests) {
      nameLocals(nest.body);
      for (const ir::Instruction& instruction : scope.kernel->blocks[nest.block].instructions)
        if (instruction.op == ir::Op::GetLocal && scope.locals[instruction.index].empty())
          scope.locals[instruction.index] = identifiers.make(scope.kernel->locals[instruction.index].name);
    }
  }

  std::string declareLocals() const {
    std::string text = "uint64_t cycles TP_UNUSED = tp_slots[TP_CYCLES_SLOT].bits;\n";
    for (std::size_t i = 0; i < scope.locals.size(); ++i) {
      if (scope.locals[i].empty()) continue;
      const ir::Local& local = scope.kernel->locals[i];
      const std::string_view member = local.type == ir::Type::Float ? "real" : "whole";
      const std::string first = local.slot == ir::kNone ? "0" : fmt::format("tp_slots[{}].{}", local.slot, member);
      text += fmt::format("{} {} = {};\n", typeName(local.type), scope.locals[i], first);
    }
    return text;
  }

  // All of them are written before any is placed, since only then is it known which need labels.
  void writeBodies(const std::vector<Nest>& nests, Surroundings around) {
    for (std::size_t i = 0; i < nests.size(); ++i) {
      const Nest& nest = nests[i];
      around.following = i + 1 < nests.size() ? nests[i + 1].block : around.loopHead;
      if (nest.body.empty())
        bodies[nest.block] = statementsOf(scope.kernel->blocks[nest.block], around);
      else
        writeBodies(nest.body, {.loopHead = nest.block, .afterLoop = around.following});
    }
  }

  std::string assemble(const std::vector<Nest>& nests) {
    std::string text;
    for (const Nest& nest : nests) {
      if (!nest.body.empty()) {
        text += "for (;;) {\n" + indented(assemble(nest.body), 1) + "}\n";
        continue;
      }
      if (labels.contains(nest.block)) text += labels[nest.block] + ":;\n";
      if (!bodies[nest.block].empty()) text += quote(scope.kernel->blocks[nest.block]) + bodies[nest.block];
    }
    return text;
  }

  ir::Position positionOf(const ir::Block& block) const {
    if (block.kind == ir::BlockKind::EndOfText) return {};
    const ir::Position position = ir::locate(program.source, block.range);
    return position.row <= program.source.rows.size() ? position : ir::Position{};
  }

  // A comment with the statement's own part of its line, unless that was the last one given.
  std::string quote(const ir::Block& block) {
    const ir::Position position = positionOf(block);
    if (position.row == 0 || std::exchange(quoted, block.range) == block.range) return "";
    const std::string& row = program.source.rows[position.row - 1];
    const std::string text = row.substr(std::min<std::size_t>(position.column - 1, row.size()), position.width);
    return comment(fmt::format("{}: {}", block.line, text)) + "\n";
  }

  std::string statementsOf(const ir::Block& block, const Surroundings& around) {
    BlockText text = writeBlock(block, scope);
    // A statement that leaves by a guard is run again outside, and is counted there.
    if (scope.kernel && block.tick != 0) text.statements += fmt::format("cycles += {};\n", block.tick);
    return text.statements + ending(block, text.decision, around);
  }

  std::string ending(const ir::Block& block, const Expression& decision, const Surroundings& around) {
    const ir::Terminator& terminator = block.terminator;
    switch (ir::transferOf(terminator.flow)) {
    case ir::Transfer::Next:
      return goOnTo(terminator.next, around);
    case ir::Transfer::Target:
      return goOnTo(terminator.targets.front().block, around);
    case ir::Transfer::Branch:
      return branch(decision, terminator.targets.front().block, terminator.next, around);
    case ir::Transfer::Choice:
      return choice(decision, terminator.targets) + goOnTo(terminator.next, around);
    default:
      return scope.kernel ? leaveBy(block.exit) + ";\n" : "return 0;\n";
    }
  }

  std::string branch(const Expression& condition, ir::BlockId taken, ir::BlockId other, const Surroundings& around) {
    if (taken != ir::kNone && taken == around.following)
      return fmt::format("if ({}) {};\n", condition.isFalse(), jumpTo(other, around));
    const std::string first = fmt::format("if ({}) {};\n", condition.isTrue(), jumpTo(taken, around));
    return first + goOnTo(other, around);
  }

  std::string choice(const Expression& picked, const std::vector<ir::Target>& targets) {
    std::string text = fmt::format("switch ({}) {{\n", picked.isTruth ? "(int32_t)" + picked.operand() : picked.text);
    for (std::size_t i = 0; i < targets.size(); ++i)
      text += fmt::format("case {}: {};\n", i + 1, jumpTo(targets[i].block, {}));
    return text + "}\n";
  }

  std::string goOnTo(ir::BlockId block, const Surroundings& around) {
    return block != ir::kNone && block == around.following ? "" : jumpTo(block, around) + ";\n";
  }

  std::string jumpTo(ir::BlockId block, const Surroundings& around) {
    if (block == ir::kNone) return "return tp_fail(TP_UNDEFINED_LINE), 0";
    if (block == around.loopHead) return "continue";
    if (block == around.afterLoop) return "break";
    const std::int32_t line = (scope.kernel ? scope.kernel->blocks : program.blocks)[block].line;
    // A statement of another region is reached through the trampoline.
    if (!scope.kernel && (block < function.first || block >= function.end))
      return fmt::format("return /* line {} */ {}", line, block);
    std::string& label = labels[block];
    if (label.empty()) label = identifiers.make(fmt::format("line_{}", line));
    return "goto " + label;
  }

  const ir::Function& function;
  const ir::Program& program;
  Scope scope;
  Identifiers identifiers;
  std::map<ir::BlockId, std::string> bodies;
  std::map<ir::BlockId, std::string> labels;  // Of the blocks that a goto names.
  ir::Range quoted;
};

}  // namespace

std::string writeFunction(const ir::Function& function, Scope scope) {
  return FunctionWriter(function, std::move(scope)).write();
}

}  // namespace typein::backend::c
