// Commodore BASIC and Applesoft: which statements are made fast, and how each one ends.
#include "ir/passes/dialect.h"

#include "ir/core/effects.h"
#include "ir/passes/microsoft/loops.h"
#include "runtime/abi/rom_layout.h"
#include "typein/microsoft_routine.h"

#include <algorithm>
#include <numeric>

namespace typein::passes::microsoft {
namespace {

using ir::Flow;

constexpr int kRoomForGosub = 10;
constexpr int kNoByte = -1;

class MicrosoftTranslator final : public Translator {
public:
  MicrosoftTranslator(Routine& routine, Watched watched)
      : routine(routine), code(routine.code), rom(*routine.program.traits->rom), loops(routine), watched(watched) {}

  void translate(BlockId id) override {
    if (routine.program.blocks[id].terminator.flow == Flow::Next) return loops.close(id);
    const std::size_t mark = code.mark();
    const Facts facts = routine.facts;
    Statement statement(routine, id, watched);
    try {
      statement.translate();
    } catch (const Unsupported&) {
      code.takeBack(mark);
      routine.facts = facts;
      routine.facts.owed.cycles -= routine.program.blocks[id].tick;
      return routine.leave(id, TP_PLAIN);
    }
    end(id, statement);
  }

  void testRoom(int bytes) override {
    code.guess(code.compare(loops.stackPointer(), ir::kGreater | ir::kEqual, code.integer(rom.stackFloor + bytes)),
               Doubt::Missing);
  }

  Value hasNoLoop(int cell) override { return loops.hasNoLoop(cell); }
  void adoptLoop(BlockId opener, int depth) override { loops.adopt(opener, depth); }
  void adoptCall(int depth) override { testForCall(loops.pointerBelow(depth)); }

private:
  void end(BlockId id, Statement& statement) {
    const ir::Block& block = routine.program.blocks[id];
    const ir::Terminator& ending = block.terminator;
    if (ending.flow == Flow::For) return loops.open(id, statement);
    if (ending.flow == Flow::Return) return returnFromGosub();
    const bool calls = ending.flow == Flow::Gosub || ending.flow == Flow::OnGosub;
    if (ending.flow == Flow::Gosub) routine.prepareCall(ending.targets.front().block);
    if (calls) routine.needRoom(kRoomForGosub);
    statement.beginEffects();

    std::vector<Routine::Way> ways;
    ways.reserve(ending.targets.size() + 1);
    for (const ir::Target& target : ending.targets)
      ways.emplace_back([&] { calls ? gosub(block, target) : routine.goTo(target.block, target.cycles); });
    ways.emplace_back([&] { routine.goTo(ending.next, ending.nextCycles); });
    if (ending.flow == Flow::Goto || ending.flow == Flow::Gosub) return ways.front()();
    if (ending.flow == Flow::Branch) return routine.branch(statement.number(ending.value).value, ways[0], ways[1]);
    if (ending.flow != Flow::On && ending.flow != Flow::OnGosub) return ways.back()();
    std::vector<std::int32_t> cases(ending.targets.size());
    std::iota(cases.begin(), cases.end(), 1);
    routine.choose(statement.number(ending.value).value, cases, ways);
  }

  void gosub(const ir::Block& block, const ir::Target& target) {
    code.call(TYPEIN_CALLEE(tp_set_stack_pointer), {code.subtract(loops.stackPointer(), code.integer(TP_GOSUB_FRAME))});
    if (routine.callsOnTerms(target.block) && ignoresFrames(target.block))
      return routine.call(target.block, target.cycles, 0, [&] { fillFrame(block); });
    fillFrame(block);
    routine.call(target.block, target.cycles);
  }

  // Whether nothing in the subroutine's routine can see the stack. Its RETURN need not, if only calls lead there.
  bool ignoresFrames(BlockId entry) const {
    const Plan& plan = routine.workshop.plan;
    const RuntimeNeeds needs{*routine.program.traits, routine.expectations, routine.workshop.cells, true};
    return std::ranges::all_of(plan.parts()[plan.partOf(entry)].blocks, [&](BlockId id) {
      const ir::Block& block = routine.program.blocks[id];
      const ExpectedValues& expected = routine.expectations.in(id);
      if (plan.isEntry(id) && !plan.graph.isOnlyCalled(id)) return false;
      if (!keepsLoops(block) || block.has(ir::Op::CallFunction) || ir::hasEffect(block, ir::kSeesMemory)) return false;
      return expected.each.size() == block.instructions.size() && !needs.ofAny(block, expected);
    });
  }

  void fillFrame(const ir::Block& block) {
    const std::vector<std::uint8_t>& image = routine.program.source.image;
    const auto afterKeyword =
        std::find_if(image.begin() + block.range.begin + 1, image.end(), [](int byte) { return byte != ' '; });
    const Value text = code.call(TYPEIN_CALLEE(tp_address_in_text), {code.integer(afterKeyword - image.begin())});
    code.call(TYPEIN_CALLEE(tp_set_gosub), {loops.stackPointer(), code.integer(rom.gosubToken),
                                            code.integer(block.line), text, code.integer(rom.statementReturn)});
  }

  void testForCall(Value pointer) {
    const Value token = code.load(kMemory, loops.frameAt(pointer, 0), kByte);
    code.guess(code.compare(token, ir::kEqual, code.integer(rom.gosubToken)), Doubt::Missing);
  }

  void returnFromGosub() {
    Value pointer = loops.pointerBelow(static_cast<int>(routine.facts.loops.size()));
    if (!routine.facts.isOnCall) {
      pointer = code.call(TYPEIN_CALLEE(tp_pass_loops), {pointer, code.integer(rom.isApple() ? UINT8_MAX : kNoByte)},
                          kAddress);
      testForCall(pointer);
    }
    routine.beginEffects();
    code.call(TYPEIN_CALLEE(tp_set_stack_pointer), {code.add(pointer, code.integer(TP_GOSUB_FRAME))});
    routine.returnToCaller();
  }

  Routine& routine;
  Code& code;
  const typein::microsoft::Layout& rom;
  Loops loops;
  Watched watched;
};

class Microsoft final : public Dialect {
public:
  Microsoft(const Graph& graph, const Expectations& expectations, const Cells& cells)
      : graph(graph), program(graph.program), expectations(expectations), cells(cells) {
    bool findsVariables = false;
    bool peeksAnywhere = false;
    for (BlockId id = 0; id < graph.size(); ++id) {
      watched.heap = watched.heap || maySeeHeap(id);
      for (const analysis::RealInterval& address : peeksOf(id)) {
        findsVariables = findsVariables || (address.isPoint() && pointsAtVariables(address.least));
        peeksAnywhere = peeksAnywhere || (address.most > UINT8_MAX && mayBeInHeap(address));
      }
    }
    watched.variables = findsVariables && peeksAnywhere;
  }

  std::vector<bool> findPlain() const override {
    std::vector<bool> plain(graph.size());
    for (BlockId id = 0; id < graph.size(); ++id) {
      plain[id] = plain[id] || !canBeFast(program.blocks[id]);
      if (ir::hasEffect(program.blocks[id], ir::kSeesAccumulator)) keepAccumulatorFor(id, plain);
    }
    return plain;
  }

  std::map<BlockId, Step> findSteps() const override {
    const RuntimeNeeds needs{*program.traits, expectations, cells};
    std::map<BlockId, Step> steps;
    for (BlockId id = 0; id < graph.size(); ++id) {
      const std::optional<Step> step = findStep(program.blocks[id], expectations.in(id));
      if (step && !needs.ofAny(program.blocks[id], expectations.in(id))) steps[id] = *step;
    }
    return steps;
  }

  std::unique_ptr<Translator> translatorFor(Routine& routine) const override {
    return std::make_unique<MicrosoftTranslator>(routine, watched);
  }

private:
  bool canBeFast(const ir::Block& block) const {
    const ir::Terminator& ending = block.terminator;
    const auto isMissing = [](const ir::Target& target) { return target.block == kNone; };
    if (ir::hasEffect(block, ir::kRearranges) || std::ranges::any_of(ending.targets, isMissing)) return false;
    if (ending.variable == kNone) return true;
    const ir::Variable& counter = program.variables[ending.variable];
    return cells.of(ending.variable) != kNone && !counter.isArray && counter.type == ir::VariableType::Float;
  }

  // Routines leave nothing in the accumulator, so whatever may be the last to set it stays plain.
  void keepAccumulatorFor(BlockId reader, std::vector<bool>& plain) const {
    std::set<BlockId> seen;
    for (std::vector<BlockId> work{reader}; !work.empty();) {
      const BlockId block = work.back();
      work.pop_back();
      if (!seen.insert(block).second) continue;
      plain[block] = true;
      if (block != reader && ir::hasEffect(program.blocks[block], ir::kSetsAccumulator)) continue;
      for (const BlockId before : graph.predecessors(block)) {
        work.push_back(before);
        for (const BlockId callee : graph.callees(before))
          std::ranges::copy_if(graph.subroutines().at(callee).body, std::back_inserter(work),
                               [&](BlockId last) { return program.blocks[last].terminator.flow == Flow::Return; });
      }
      if (graph.subroutines().contains(block))
        std::ranges::copy(graph.subroutines().at(block).callers, std::back_inserter(work));
    }
  }

  std::vector<analysis::RealInterval> peeksOf(BlockId id) const {
    std::vector<analysis::RealInterval> addresses;
    const std::vector<Expected>& values = expectations.in(id).each;
    for (std::size_t value = 0; value < values.size(); ++value)
      if (const ir::Instruction& instruction = program.blocks[id].instructions[value]; instruction.op == ir::Op::Peek)
        addresses.push_back(values[instruction.operands.front()].range);
    return addresses;
  }

  bool pointsAtVariables(double address) const {
    const typein::microsoft::Layout& rom = *program.traits->rom;
    return address == rom.variables || address == rom.arrays || address == rom.variablePlace;
  }

  // The zero page counts, for its pointers.
  bool mayBeInHeap(const analysis::RealInterval& address) const {
    return !address.isWithin({UINT8_MAX + 1, static_cast<double>(program.traits->imageAddress)}) &&
           !address.isWithin({static_cast<double>(program.traits->firstDeviceAddress), UINT16_MAX});
  }

  bool maySeeHeap(BlockId id) const {
    const std::vector<Expected>& values = expectations.in(id).each;
    const auto sees = [&](const ir::Instruction& instruction) {
      const ir::Effects& effects = ir::effectsOf(instruction);
      if (!effects.has(ir::kSeesMemory)) return effects.has(ir::kRunsCode);
      return mayBeInHeap(values[instruction.operands.front()].range);
    };
    return !values.empty() && std::ranges::any_of(program.blocks[id].instructions, sees);
  }

  const Graph& graph;
  const ir::Program& program;
  const Expectations& expectations;
  const Cells& cells;
  Watched watched;
};

}  // namespace
}  // namespace typein::passes::microsoft

std::unique_ptr<typein::passes::Dialect>
typein::passes::microsoftDialect(const Graph& graph, const Expectations& expectations, const Cells& cells) {
  return std::make_unique<microsoft::Microsoft>(graph, expectations, cells);
}
