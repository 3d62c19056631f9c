#pragma once

#include "ir/core/diagnostic.h"

namespace typein::lint {

struct Finding : ir::Diagnostic {
  std::int32_t line = 0;        // In BASIC.
  std::int32_t lastLine = -1;   // Of a finding that covers several.
  std::vector<ir::Range> path;  // The statements at which the way to a flow finding turns.

  Finding& note(ir::Range where, std::string text) {
    notes.push_back({std::move(text), where});
    return *this;
  }
};

}  // namespace typein::lint
