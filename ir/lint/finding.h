#pragma once

#include "ir/core/diagnostic.h"

#include <utility>

namespace typein::lint {

// A piece of a listing's rows, and what to put in its place.
struct Replacement {
  ir::Position place;  // A width of 0 inserts. One that reaches past the end of the row takes the row's ending too.
  std::string text;    // A newline in it begins another row.
};

// One way to mend a finding. Its edits do not overlap.
struct Fix {
  std::string title;
  std::vector<Replacement> edits;
  bool isSure = false;  // `typein fix` makes only these.
};

struct Finding : ir::Diagnostic {
  std::int32_t line = 0;        // In BASIC.
  std::int32_t lastLine = -1;   // Of a finding that covers several.
  std::vector<ir::Range> path;  // The statements at which the way to a flow finding turns.
  std::vector<Fix> fixes;       // Alternatives, the likeliest first. Only a text listing has any.

  Finding& note(ir::Range where, std::string text) {
    notes.push_back({std::move(text), where});
    return *this;
  }
};

struct Report {
  ir::Source source;  // ir::locate gives the place of each range in its rows.
  std::vector<Finding> findings;
};

}  // namespace typein::lint
