// The ROMs' search for the line that a jump names.
#pragma once

#include "ir/core/program.h"
#include "runtime/number/number.h"

#include <algorithm>
#include <span>

namespace typein::frontend::microsoft {

// The search goes on from the next line if the target is higher than this one, and otherwise from the start. Applesoft
// compares only the high bytes. It gives up at the first higher number, which matters where lines are out of order.
class LineFinder {
public:
  struct Found {
    ir::BlockId block = ir::kNone;
    int linesPassed = 0;
  };

  LineFinder(std::span<const ir::Line> lines, number::Rom rom)
      : lines(lines), ignoredBits(rom == number::Rom::Apple ? 8 : 0),
        isSorted(std::ranges::is_sorted(lines, {}, &ir::Line::number)) {}

  Found find(std::int32_t number, std::size_t from) const {
    const auto rest = lines.subspan(number >> ignoredBits > lines[from].number >> ignoredBits ? from + 1 : 0);
    const auto isBefore = [number](const ir::Line& line) { return line.number < number; };
    const auto line =
        isSorted ? std::ranges::partition_point(rest, isBefore) : std::ranges::find_if_not(rest, isBefore);
    const bool exists = line != rest.end() && line->number == number;
    return {exists ? line->first : ir::kNone, static_cast<int>(line - rest.begin())};
  }

private:
  std::span<const ir::Line> lines;
  int ignoredBits;
  bool isSorted;
};

}  // namespace typein::frontend::microsoft
