// Follows the opening of a Microsoft BASIC program with the values that are known, which is how its DATA and its
// machine-code loaders can be checked. Keys, PEEKs and RND are not known; an IF on one goes the way less trodden.
#pragma once

#include "ir/analysis/control_flow.h"
#include "ir/analysis/data_items.h"

namespace typein::analysis {

constexpr int kBoundWithoutDim = 10;

struct Rehearsal {
  enum class Outcome : std::uint8_t {
    NothingWrong,
    OutOfData,
    TextAsNumber,
    BadSubscript,     // `value` is the subscript, and `expected` the bound.
    IllegalQuantity,  // `value` is the argument.
    BadChecksum,      // `value` is the sum.
  };

  struct Poke {
    ir::BlockId block = ir::kNone;
    int address = 0;
  };

  Outcome outcome = Outcome::NothingWrong;
  ir::BlockId block = ir::kNone;
  ir::Value instruction = ir::kNone;
  double value = 0;
  double expected = 0;
  int item = ir::kNone;  // The DATA item that is to blame; for a checksum, the last one read.

  std::vector<DataItem> data;
  std::vector<Poke> pokes;
  std::vector<ir::BlockId> callsBeforeCode;  // SYS or CALL to an address that nothing before had POKEd.
};

Rehearsal rehearse(const ir::Program& program, const ControlFlow& flow);

}  // namespace typein::analysis
