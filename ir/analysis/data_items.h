// The items of a program's DATA statements, as READ finds them.
#pragma once

#include "ir/core/program.h"

#include <optional>

namespace typein::analysis {

struct DataItem {
  ir::Range range;
  std::string text;
  std::optional<double> number;  // None if READ would refuse it as a number.
};

std::vector<DataItem> findDataItems(const ir::Program& program);

}  // namespace typein::analysis
