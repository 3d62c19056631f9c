// The IR. A program is a list of blocks, one for each statement, in the order of the text. A value never leaves its
// block, so control can enter at any statement, as it can on the machines.
#pragma once

#include "ir/core/op.h"
#include "ir/core/source.h"
#include "ir/core/traits.h"
#include "runtime/abi/manifest.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace typein::ir {

using Value = std::int32_t;  // The index, in its block, of the instruction that gives it.
using BlockId = std::int32_t;
using VariableId = std::int32_t;
using abi::kNone;

enum class VariableType : std::uint8_t { Float, Integer, String, Word, Function };

struct Variable {
  std::string name;  // What the machine keeps of it, with $ or %, but no brackets or FN.
  VariableType type = VariableType::Float;
  bool isArray = false;
  std::int32_t key = 0;  // What the runtime knows it by.
};

// One place where a variable is written down.
struct Spelling {
  VariableId variable = kNone;
  std::string text;  // In full, without blanks, with $ or %.
  Range range;
};

enum class Access : std::uint8_t { None, Read, Write };

struct Instruction {
  Op op = Op::Call;
  Type type = Type::Void;
  std::vector<Value> operands;
  VariableId variable = kNone;  // Passed to the runtime before the operands.
  Access access = Access::None;
  double constant = 0;      // ConstInt and ConstFloat.
  std::string_view callee;  // The runtime function, if there is one.
  Range range;
};

// How a statement ends. Its instructions have already done the work on the stack, so back ends need only know where
// compiled code goes, which is in brackets; an event that is pending overrides that. The kinds are for the analyses.
enum class Flow : std::uint8_t {
  Fall,           // [next]
  Goto,           // [target]
  Branch,         // [target if `value` is not 0, else next] IF: the target follows THEN, and `next` is the next line.
  Gosub,          // [target] It returns to `next`.
  On,             // [the target that `value` picks, counting from 1, else next]
  OnGosub,        // The same; the frame is pushed only if a target is picked.
  For,            // [next] Opens a loop of `variable`.
  Next,           // [next] Or back to the block after its FOR. A bare NEXT has no `variable`.
  Pop,            // [next]
  Clear,          // [next]
  OnError,        // [next] Arms the target as the handler.
  Run,            // [target] Clears first.
  MayChain,       // [next] Or another program starts: the C64's LOAD.
  Anywhere,       // [next] Machine code was handed the rest of the statement, and may GOTO any line.
  ComputedGoto,   // [trampoline] To the line `value`; with no value, to any.
  ComputedGosub,  // [trampoline] The same; it returns to `next`.
  Return,         // [trampoline]
  Resume,         // [trampoline]
  End,            // [trampoline] END, STOP, NEW, LIST, or the end of the text; also the end of a user function.
  Fail,           // [trampoline] An error that is certain. `next` is the statement after it in the text.
};

struct Target {
  BlockId block = kNone;      // None if the line does not exist: going there raises the machine's error.
  std::int32_t line = kNone;  // As written.
  Range range;
  std::uint32_t cycles = 0;  // That the machine takes to find the line.
};

struct Terminator {
  Flow flow = Flow::Fall;
  Value value = kNone;
  std::vector<Target> targets;
  BlockId next = kNone;
  VariableId variable = kNone;
  std::uint32_t nextCycles = 0;  // That a Branch takes to skip to `next`.
};

// Comments and DATA do nothing when they run.
enum class BlockKind : std::uint8_t { Code, Comment, Data, Empty, EndOfText };

struct Block {
  BlockKind kind = BlockKind::Code;
  std::int32_t line = 0;
  Range range;  // As abi::Statement's begin and end.
  bool startsLine = false;
  bool continues = false;  // See abi::Statement.
  std::uint32_t tick = 0;  // The machine's cycles.
  std::vector<Instruction> instructions;
  Terminator terminator;

  bool has(Op op) const { return std::ranges::find(instructions, op, &Instruction::op) != instructions.end(); }
};

struct Line {
  std::int32_t number = 0;
  Range range;  // With its link and number.
  BlockId first = kNone;
};

// The body of a DEF FN, which is read when the function is called.
struct UserFunction {
  BlockId owner = kNone;  // The statement that holds the text.
  Block body;
};

struct Program {
  const Traits* traits = nullptr;
  Source source;
  std::vector<Variable> variables;
  std::vector<Spelling> spellings;  // In the order of the text.
  std::vector<Line> lines;
  std::vector<Block> blocks;  // The last is the EndOfText.
  std::vector<UserFunction> userFunctions;
};

// All that goes into one executable.
struct Module {
  const Traits* traits = nullptr;
  std::string title;
  std::vector<Program> programs;
  std::uint32_t start = 0;
  std::vector<abi::Disk> disks;
  abi::Settings settings;
};

}  // namespace typein::ir
