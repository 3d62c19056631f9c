// The values that a signed 16-bit word may have: a list while they are few, and else all between two bounds.
#pragma once

#include "ir/core/op.h"

#include <compare>
#include <vector>

namespace typein::analysis {

class WordSet {
public:
  static constexpr int kLeast = -32768;
  static constexpr int kMost = 32767;

  WordSet() = default;  // No value at all.
  static WordSet of(std::vector<int> values);
  static WordSet between(int least, int most);
  static WordSet any() { return between(kLeast, kMost); }

  bool empty() const { return low > high; }
  bool isList() const { return !listed.empty() || empty(); }
  int least() const { return low; }
  int most() const { return high; }
  std::vector<int> values() const;

  // A bound that moves goes all the way once the values are too many to list, so that a loop is soon settled.
  WordSet widenedBy(const WordSet& other) const;

  // Those that stand in a relation, a sum of ir::Relation, to some value of `other`.
  WordSet where(int relation, const WordSet& other) const;

  // The results of a ZX80 operation, less those that stop the program. One with a single operand ignores `right`.
  WordSet apply(ir::Op op, const WordSet& right) const;

  auto operator<=>(const WordSet&) const = default;

private:
  WordSet applyToBounds(ir::Op op, const WordSet& right) const;

  int low = 0;
  int high = -1;
  std::vector<int> listed;
};

}  // namespace typein::analysis
