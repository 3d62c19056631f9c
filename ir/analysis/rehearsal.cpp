#include "ir/analysis/rehearsal.h"

#include "ir/analysis/opcodes.h"
#include "ir/core/effects.h"
#include "runtime/number/number.h"

#include <algorithm>
#include <map>

namespace typein::analysis {
namespace {

using ir::BlockId;
using ir::Flow;
using ir::Op;
using Outcome = Rehearsal::Outcome;

// In instructions. Reading DATA earns more, as a loader is what is worth following.
constexpr long kAllowance = 30'000;
constexpr long kAllowanceForEachItem = 100;
constexpr long kAllowanceForEachRead = 3'000;  // Enough to draw a line to the point that has been read.
constexpr long kMostEarnedByReading = 400'000;
constexpr int kMostGuesses = 100;
constexpr std::size_t kDeepestStack = 27;

// A number made of fewer DATA items than this is no checksum, and one that is wrong ends the run this soon.
constexpr int kFewestSummed = 4;
constexpr int kStatementsToComplain = 4;

constexpr int kMostSummed = 1 << 20;  // S=S+S doubles the count, which must not overflow.

struct Cell {
  Known known;
  int summed = 0;        // How many DATA items went into it.
  int item = ir::kNone;  // The one that it is a copy of.
};

struct Storage {
  std::map<std::vector<int>, Cell> cells;  // By subscripts; a simple variable has none.
  std::vector<int> bounds;                 // -1 where not known.
  bool exists = false;
  bool forgotten = false;  // An element that is not in `cells` is unknown, and not zero.
};

struct Frame {
  BlockId resume = ir::kNone;
  ir::VariableId variable = ir::kNone;  // None for a GOSUB.
  Known limit;
  Known step;
};

class Player {
public:
  Player(const ir::Program& program, const ControlFlow& flow)
      : program(program), flow(flow), variables(program.variables.size()), visits(flow.size()) {
    result.data = findDataItems(program);
    allowance = kAllowance + kAllowanceForEachItem * static_cast<long>(result.data.size());
  }

  Rehearsal play() {
    for (id = 0; id != ir::kNone && allowance > 0 && guesses < kMostGuesses && stack.size() <= kDeepestStack;) {
      ++visits[id];
      ++sinceMismatch;
      runInstructions();
      if (stopped) break;
      id = nextBlock();
    }
    return std::move(result);
  }

private:
  const ir::Block& block() const { return program.blocks[id]; }
  const Known& operand(const ir::Instruction& instruction, int index) const {
    return known[instruction.operands[index]];
  }

  void runInstructions() {
    known.clear();
    cells.clear();
    allowance -= static_cast<long>(block().instructions.size()) + 1;
    for (const ir::Instruction& instruction : block().instructions) {
      cells.push_back(execute(instruction));
      known.push_back(std::move(cells.back().known));
      if (stopped) return;
    }
  }

  void note(Outcome outcome, double value, double expected, int item) {
    result.block = id;
    result.instruction = static_cast<ir::Value>(known.size());
    result.value = value;
    result.expected = expected;
    result.item = item;
    pending = outcome;
  }

  Cell fail(Outcome outcome, double value = 0, double expected = 0, int item = ir::kNone) {
    // DATA is laid out to be read whichever way the program goes, but a guess may well lead to an impossible number.
    const bool restsOnGuess = guesses > 0 && item == ir::kNone && outcome != Outcome::OutOfData;
    note(outcome, value, expected, item);
    if (!restsOnGuess) result.outcome = outcome;
    stopped = true;
    return {};
  }

  Cell execute(const ir::Instruction& instruction) {
    switch (instruction.op) {
    case Op::GetFloat:
    case Op::GetInteger:
    case Op::GetString:
    case Op::LoadFloat:
    case Op::LoadInteger:
    case Op::LoadString:
      return load(instruction.operands.empty() ? instruction : block().instructions[instruction.operands[0]]);
    case Op::StoreFloat:
    case Op::StoreInteger:
    case Op::StoreString:
      return store(instruction, {operand(instruction, 1), cells[instruction.operands[1]].summed});
    case Op::Dim:
    case Op::Element:
    case Op::Target:
      return subscript(instruction);
    case Op::BeginRead:
    case Op::BeginInput:
    case Op::BeginGet:
      readsData = instruction.op == Op::BeginRead;
      return {};
    case Op::ReadFloat:
    case Op::ReadInteger:
    case Op::ReadString:
      return read(instruction);
    case Op::Restore:
      nextItem = 0;
      return {};
    case Op::Poke:
      return poke(operand(instruction, 0), operand(instruction, 1));
    case Op::Sys:
      return call(operand(instruction, 0));
    case Op::For:
      opening = {block().terminator.next, block().terminator.variable, operand(instruction, 1),
                 operand(instruction, 2)};
      return {};
    default:
      return calculate(instruction);
    }
  }

  Cell calculate(const ir::Instruction& instruction) {
    printed |= instruction.op == Op::PrintString;
    stopped |= meaningOf(instruction) == ir::Meaning::Fails;
    Cell cell{fold(program, instruction, known)};
    for (const ir::Value value : instruction.operands)
      cell.summed = std::min(cell.summed + cells[value].summed, kMostSummed);
    if (instruction.op == Op::Compare) compareSums(instruction);
    if (cell.known.kind == Known::Kind::IllegalQuantity && operand(instruction, 0).isNumber()) {
      return fail(Outcome::IllegalQuantity, operand(instruction, 0).number, 0, cells[instruction.operands[0]].item);
    }
    stopped |= cell.known.fails();
    return cell;
  }

  void compareSums(const ir::Instruction& compare) {
    const auto relation = static_cast<int>(operand(compare, 2).number);
    const int sumAt = cells[compare.operands[0]].summed > cells[compare.operands[1]].summed ? 0 : 1;
    const Known& sum = operand(compare, sumAt);
    const Known& wanted = operand(compare, 1 - sumAt);
    if (relation != ir::kEqual && relation != (ir::kLess | ir::kGreater)) return;
    if (cells[compare.operands[sumAt]].summed < kFewestSummed || !sum.isNumber() || !wanted.isNumber()) return;
    if (sum.number == wanted.number) return;
    note(Outcome::BadChecksum, sum.number, wanted.number, nextItem - 1);
    sinceMismatch = 0;
    printed = false;
  }

  std::optional<std::vector<int>> subscriptsOf(const ir::Instruction& place) const {
    std::vector<int> subscripts;
    for (const ir::Value value : place.operands) {
      if (!known[value].isNumber()) return std::nullopt;
      subscripts.push_back(static_cast<int>(known[value].number));
    }
    return subscripts;
  }

  Cell subscript(const ir::Instruction& place) {
    Storage& array = variables[place.variable];
    const bool dimensions = place.op == Op::Dim;
    // A second DIM, or the wrong count of subscripts, is for the rules that need no values.
    stopped = array.exists && (dimensions || array.bounds.size() != place.operands.size());
    for (std::size_t index = 0; index < place.operands.size() && !stopped; ++index) {
      const Known& given = known[place.operands[index]];
      const int value = given.isNumber() ? static_cast<int>(given.number) : -1;
      if (!array.exists) array.bounds.push_back(dimensions ? value : kBoundWithoutDim);
      const int bound = array.bounds[index];
      if (bound >= 0 && value > bound) return fail(Outcome::BadSubscript, value, bound);
    }
    array.exists = true;
    return {};
  }

  Cell load(const ir::Instruction& place) const {
    const auto subscripts = subscriptsOf(place);
    if (!subscripts || place.variable == ir::kNone) return {};
    const Storage& storage = variables[place.variable];
    if (const auto found = storage.cells.find(*subscripts); found != storage.cells.end()) return found->second;
    if (storage.forgotten) return {};
    return {program.variables[place.variable].type == ir::VariableType::String ? Known::of("") : Known::of(0)};
  }

  Cell store(const ir::Instruction& instruction, Cell cell) {
    const ir::Instruction& place = block().instructions[instruction.operands[0]];
    if (place.variable == ir::kNone) return {};
    Storage& storage = variables[place.variable];
    const double given = cell.known.number;
    cell.known = stored(*program.traits, instruction.op, cell.known);
    if (cell.known.fails()) return fail(Outcome::IllegalQuantity, given, 0, cell.item);
    if (const auto subscripts = subscriptsOf(place)) {
      storage.cells[*subscripts] = std::move(cell);
    } else {
      storage.cells.clear();
      storage.forgotten = true;
    }
    return {};
  }

  Cell read(const ir::Instruction& instruction) {
    const auto runsUnknownTimes = [](const Frame& frame) {
      return frame.variable != ir::kNone && !frame.limit.isKnown();
    };
    if (readsData && std::ranges::any_of(stack, runsUnknownTimes)) nextItem = ir::kNone;
    if (!readsData || nextItem == ir::kNone) return store(instruction, {});
    if (nextItem == static_cast<int>(result.data.size())) return fail(Outcome::OutOfData);
    const int item = nextItem++;
    if (item == itemsSeen) {
      ++itemsSeen;
      if (itemsSeen * kAllowanceForEachRead <= kMostEarnedByReading) allowance += kAllowanceForEachRead;
    }
    const DataItem& data = result.data[item];
    if (instruction.op == Op::ReadString) return store(instruction, {Known::of(data.text), 1, item});
    if (!data.number) return fail(Outcome::TextAsNumber, 0, 0, item);
    return store(instruction, {Known::of(*data.number), 1, item});
  }

  Cell poke(const Known& address, const Known& value) {
    memoryIsKnown &= address.isNumber();
    if (!address.isNumber()) return {};
    const auto where = static_cast<int>(address.number);
    if (program.traits->memory.dataPointer.contains(where)) nextItem = ir::kNone;
    const int byte = value.isNumber() ? static_cast<int>(value.number) : ir::kNone;
    if (poked.insert_or_assign(where, byte).second && guesses == 0) result.pokes.push_back({id, where});
    return {};
  }

  // A program's own machine code is often there to RESTORE to a line. A small routine that has been POKEd can be seen
  // not to be: it has no operand that is READ's pointer, calls nothing, jumps only within itself, and returns.
  bool mayRestore(int address) const {
    const ir::Traits& traits = *program.traits;
    if (isWithin(traits.memory.rom, address)) return false;
    std::vector<int> code;
    for (int at = address; poked.contains(at); ++at)
      code.push_back(poked.at(at));
    const ir::AddressRange own{address, address + static_cast<int>(code.size())};
    for (std::size_t at = 0; at < code.size(); ++at) {
      const int byte = code[at];
      if (byte == ir::kNone || byte == kJsr || byte == kJmpIndirect || traits.memory.dataPointer.contains(byte))
        return true;
      if (byte == kJmp && (at + 2 >= code.size() || !own.contains(code[at + 1] + 256 * code[at + 2]))) return true;
    }
    return !ir::isAmong(code, kRts);
  }

  Cell call(const Known& address) {
    const bool unfilled = address.isNumber() && !poked.contains(static_cast<int>(address.number));
    if (unfilled && memoryIsKnown && guesses == 0) result.callsBeforeCode.push_back(id);
    memoryIsKnown = false;
    if (!address.isNumber() || mayRestore(static_cast<int>(address.number))) nextItem = ir::kNone;
    return {};
  }

  BlockId guess(BlockId first, BlockId second) {
    // A line that jumps to itself only waits, as for a key, so the way on is certain.
    const ir::Terminator& then = program.blocks[first].terminator;
    if (then.flow == Flow::Goto && then.targets[0].line == block().line) return second;
    ++guesses;
    sinceMismatch = kStatementsToComplain;
    return visits[first] < visits[second] ? first : second;
  }

  BlockId jump(const ir::Terminator& end, std::size_t target) {
    if (isGosub(end.flow)) stack.push_back({end.next});
    return end.targets[target].block;
  }

  // The index of a loop that can be seen from here, or -1.
  int findLoop(ir::VariableId variable) const {
    for (auto index = static_cast<int>(stack.size()) - 1; index >= 0 && stack[index].variable != ir::kNone; --index) {
      if (variable == ir::kNone || stack[index].variable == variable) return index;
    }
    return -1;
  }

  BlockId closeLoop(const ir::Terminator& end) {
    const int index = findLoop(end.variable);
    if (index < 0) return ir::kNone;
    stack.resize(index + 1);
    const Frame& loop = stack.back();
    Known& counter = variables[loop.variable].cells[{}].known;
    const bool counted = counter.isNumber() && loop.limit.isNumber() && loop.step.isNumber();
    counter = counted
                  ? stored(*program.traits, Op::StoreFloat, Known::of(number::add(loop.step.number, counter.number)))
                  : Known{};
    const auto sign = [](double value) { return value < 0 ? -1 : value > 0 ? 1 : 0; };
    const bool isDelay = loop.resume == id && counted;
    if (isDelay) counter = {};
    if (counter.isNumber() && sign(counter.number - loop.limit.number) != sign(loop.step.number)) return loop.resume;
    guesses += counted ? 0 : 1;
    stack.pop_back();
    return end.next;
  }

  BlockId dropGosub() {
    while (!stack.empty()) {
      const Frame frame = stack.back();
      stack.pop_back();
      if (frame.variable == ir::kNone) return frame.resume;
    }
    return ir::kNone;
  }

  BlockId nextBlock() {
    const ir::Terminator& end = block().terminator;
    const Known& choice = end.value == ir::kNone ? Known{} : known[end.value];
    switch (end.flow) {
    case Flow::Fall:
      return flow.leaving(id).empty() || flow.edge(flow.leaving(id)[0]).keepsStack() ? end.next : ir::kNone;
    case Flow::Goto:
    case Flow::Gosub:
      return jump(end, 0);
    case Flow::Branch:
      if (!choice.isNumber()) return guess(end.targets[0].block, end.next);
      return choice.number != 0 ? end.targets[0].block : end.next;
    case Flow::On:
    case Flow::OnGosub:
      if (!choice.isNumber()) return ir::kNone;
      if (choice.number < 1 || choice.number > static_cast<double>(end.targets.size())) return end.next;
      return jump(end, static_cast<std::size_t>(choice.number) - 1);
    case Flow::For:
      if (const int older = findLoop(end.variable); older >= 0) stack.resize(older);
      if (!variables[end.variable].cells[{}].known.isNumber()) opening.limit = {};
      stack.push_back(opening);
      return end.next;
    case Flow::Next:
      return closeLoop(end);
    case Flow::Return:
      return dropGosub();
    case Flow::Pop:
      return dropGosub() == ir::kNone ? ir::kNone : end.next;
    case Flow::Clear:
      variables.assign(variables.size(), {});
      stack.clear();
      nextItem = 0;
      return end.next;
    case Flow::End:
      if (printed && sinceMismatch <= kStatementsToComplain && block().kind == ir::BlockKind::Code)
        result.outcome = pending;
      return ir::kNone;
    default:
      return ir::kNone;
    }
  }

  const ir::Program& program;
  const ControlFlow& flow;
  Rehearsal result;
  std::vector<Storage> variables;
  std::vector<Frame> stack;
  std::vector<int> visits;
  std::map<int, int> poked;  // The byte at each address, or none if it is not known.

  BlockId id = 0;
  std::vector<Known> known;  // The values of this statement's instructions,
  std::vector<Cell> cells;   // and where they came from.
  Frame opening;

  int nextItem = 0;  // None when it is not known.
  int itemsSeen = 0;
  long allowance = 0;
  int guesses = 0;
  Outcome pending = Outcome::NothingWrong;
  long sinceMismatch = kStatementsToComplain;
  bool printed = false;
  bool readsData = false;
  bool memoryIsKnown = true;
  bool stopped = false;
};

}  // namespace

Rehearsal rehearse(const ir::Program& program, const ControlFlow& flow) {
  return program.traits->loopsAreOnStack ? Player(program, flow).play() : Rehearsal{};
}

}  // namespace typein::analysis
