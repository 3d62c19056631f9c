// Writes one fast routine. It goes through the statements once, in the order of the text, and carries along what its
// tests have shown. At the top of a loop it declares what is to hold, and every way there tests whatever of that it
// does not know. A dialect's Translator does the statements themselves.
#pragma once

#include "ir/passes/facts.h"
#include "ir/passes/made.h"
#include "ir/passes/plan.h"

#include <span>

namespace typein::passes {

// A bold routine takes for whole all that may be, and in the range that is expected. A cautious one takes over if that
// keeps being wrong.
enum class Guessing : std::uint8_t { Bold, Cautious };

// What a statement tested that the top of its loop could have.
struct Needs {
  std::set<Flag> flags;
  int room = 0;
};

// What all the routines of one program share.
struct Workshop {
  const Plan& plan;
  const Cells& cells;
  const abi::Settings& settings;
  std::vector<CellSet> made;  // By block.
  std::vector<abi::Charge> charges;
  std::vector<native::FunctionId> functions;  // By part: its bold routine, if it has one.
  std::vector<Needs> needs;                   // By block, from the last time that it was written.
  std::map<BlockId, Facts> terms;             // What a caller is to make sure of, for each small subroutine.
};

void agreeTerms(Workshop& workshop);  // Once the needs are known.

bool keepsLoops(const ir::Block& block);  // It neither opens nor closes one.
// The variables that the statements read before they write them, up to the first call.
std::set<ir::VariableId> readFirst(const Graph& graph, std::span<const BlockId> blocks);
// Declares the expected range of each that is likely to be whole.
void declareWholes(const Workshop& workshop, BlockId block, const std::set<ir::VariableId>& variables, Facts& declared);

class Translator {
public:
  virtual ~Translator() = default;

  // Ends every way out of the statement by one of Routine's functions for that.
  virtual void translate(BlockId statement) = 0;

  // These are for a dialect whose loops are on the stack.
  virtual void testRoom(int /*bytes*/) {}
  virtual Value hasNoLoop(int /*cell*/) { return kNone; }
  // Guesses that the loop of this FOR has `depth` others above it, and takes it over.
  virtual void adoptLoop(BlockId /*opener*/, int /*depth*/) {}
  virtual void adoptCall(int /*depth*/) {}  // Guesses that a GOSUB's frame is below so many loops.
};

class Routine {
public:
  Routine(Workshop& workshop, int part, Guessing guessing, native::Function& function);

  // `fallback` is the cautious routine, or kNone.
  void write(Translator& translator, native::FunctionId fallback);
  bool guessesAtAll() const { return hasGuessed; }

  Workshop& workshop;
  const ir::Program& program;
  const Expectations& expectations;
  Code code;
  Facts facts;

  bool isBold() const { return guessing == Guessing::Bold; }
  bool takesWhole(const Expected& value) const { return isBold() ? value.isLikelyWhole() : value.isSurelyWhole(); }
  Interval guessedRange(const Expected& value) const { return isBold() ? value.wholeRange() : kWhole; }

  const Step* stepAt(BlockId block) const { return isBold() ? plan.shortLoops().stepAt(block) : nullptr; }

  // Each tests what is not known yet.
  Value readWhole(ir::VariableId variable, const Interval& range);
  void need(Flag flag);
  void needRoom(int bytes);
  bool wish(Flag flag);        // Only tells whether it is known, and asks the top of the loop to test it.
  bool wishIfMade(Flag flag);  // The same, for a variable that may well not exist.

  void chargeSearch(ir::VariableId variable);
  void payCharge();
  void spend(Value cycles);

  // The statement's effects begin, and nothing can be guessed any more.
  void beginEffects();
  // The same, before plain functions are called. Every way out then asks whether the routine can go on.
  void beginPlainCalls(bool areQuiet = false);

  // Goes on to the next statement by way of the runtime if this is not 0. For the end of a statement that only runs on.
  void leaveIf(Value mustLeave);

  // Ways out of a statement.
  using Way = std::function<void()>;
  void goTo(BlockId target, std::uint32_t cycles = 0);
  void branch(Value condition, const Way& taken, const Way& other);
  void choose(Value value, const std::vector<std::int32_t>& cases,
              const std::vector<Way>& ways);  // The last is for none.
  void prepareCall(BlockId target);           // Before the effects begin, if there is only one target.
  bool callsOnTerms(BlockId target) const;    // Whether that has made sure of a small subroutine's bold routine.
  // Its frame has been pushed. `unlessItReturns` is done before the routine leaves in any other case.
  void call(BlockId target, std::uint32_t cycles, std::uint32_t cyclesBack = 0, const Way& unlessItReturns = {});
  void returnToCaller();  // Its frame has been taken off.
  void leave(BlockId statement, int reason);

private:
  struct Arrival {
    native::BlockId block = kNone;  // Empty, and jumped to.
    Facts facts;
  };
  struct Head {
    native::BlockId block = kNone;
    Facts declared;
    bool isBegun = false;  // So any further way there is the way round.
  };

  void writeStatement(BlockId block);
  bool arriveAt(BlockId block);
  void arriveAtHead(BlockId block, std::vector<Arrival>& ways);
  // loop_heads.cpp
  Facts declare(BlockId head, const std::optional<Facts>& forward) const;
  void declareCounters(BlockId head, Facts& declared) const;
  void declareNeeds(BlockId head, Facts& declared) const;
  void conformTo(BlockId head);
  void conformWhole(BlockId head, ir::VariableId variable);

  // subroutines.cpp
  void arriveByCall(BlockId entry);
  void meetTerms(BlockId entry, int frameSize);
  void passOnUnlessReturned(Value result, const Way& first);

  // entrances.cpp
  void planEntrances();
  std::vector<BlockId> wayTo(BlockId entry) const;
  void writeEntrance(native::FunctionId fallback);
  void passCallsOnTerms();
  void writeDispatch(native::BlockId otherwise);
  void passGate(BlockId head);
  void testTime(BlockId head);

  using Bounds = std::vector<std::pair<ir::VariableId, Interval>>;
  void findBounds(Value condition, bool holds, Bounds& bounds) const;
  void follow(std::span<const native::BlockId> blocks, std::span<const Way> ways);
  void openCharge();
  void allowGuesses(BlockId restart);
  native::BlockId exitTo(BlockId statement, int reason);
  Value test(Flag flag);

  const Plan& plan;
  const Graph& graph;
  int part;
  Guessing guessing;
  native::Function& function;
  Translator* translator = nullptr;

  std::map<BlockId, std::vector<Arrival>> arrivals;
  std::map<BlockId, Head> heads;
  std::map<BlockId, native::BlockId> entrances;
  std::map<BlockId, native::BlockId> callEntrances;  // For a routine that has met the terms.
  std::map<BlockId, native::BlockId> gates;          // The tops of the loops that have an entrance inside.
  std::map<std::pair<native::BlockId, Value>, ir::VariableId> reads;
  std::map<std::int32_t, native::BlockId> exits;
  native::BlockId passingOn = kNone;  // Of what a call gave, if that was no return.
  BlockId reached = kNone;            // In the text.
  BlockId statement = kNone;          // That is being written, and so none between statements.
  BlockId prepared = kNone;           // The last statement that has met its callee's terms.
  bool countsLine = false;
  bool calledPlain = false;
  bool hasGuessed = false;
};

}  // namespace typein::passes
