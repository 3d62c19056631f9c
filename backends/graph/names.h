// The listing's own words for its lines and subroutines.
#pragma once

#include "ir/core/program.h"

namespace typein::graph {

// As the user wrote it, safe to show.
std::string textOfLine(const ir::Program& program, const ir::Line& line);

// For each block, the label that jumps name it by, if there is one.
std::vector<std::string> findLabels(const ir::Program& program);

// The label, or else the line number and any comment that heads the subroutine.
std::string subroutineTitle(const ir::Program& program, const std::vector<std::string>& labels, ir::BlockId entry);

}  // namespace typein::graph
