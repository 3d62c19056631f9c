// Where each variable is read and written, for the rules about those that are only one or the other.
#pragma once

#include "ir/lint/rule.h"

namespace typein::lint {

struct VariableUse {
  const Site* read = nullptr;        // The first whose value matters, in code that can run.
  const Site* write = nullptr;       // The first of any kind.
  const Site* assignment = nullptr;  // The first that is there only for its value.
  bool isMentioned = false;          // Read in any way at all.
  bool isUncertain = false;          // Its name is in a statement that could not be understood.
};

std::vector<VariableUse> findVariableUses(const Subject& subject);

// Whether the program may hand its variables to another, or get them from one.
bool sharesVariables(const Subject& subject);

}  // namespace typein::lint
