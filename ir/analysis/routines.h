// Which routine each statement belongs to. BASIC does not say, and code may be shared, so this is a reader's view: the
// main program takes what it comes to first, and then each subroutine takes what it comes to from its entry.
#pragma once

#include "ir/analysis/control_flow.h"

namespace typein::analysis {

using RoutineId = std::int32_t;

struct Routine {
  ir::BlockId entry = 0;
  RoutineId enclosing = ir::kNone;  // The subroutine that runs on into this one, which is then its second entry.
};

class Routines {
public:
  static constexpr RoutineId kMain = 0;

  Routines(const ir::Program& program, const ControlFlow& flow);

  const std::vector<Routine>& all() const { return routines; }
  RoutineId of(ir::BlockId block) const { return owners[block]; }  // None for a block that no routine comes to.

private:
  void claim(RoutineId routine, ir::BlockId block, std::vector<ir::BlockId>& claimed);
  void spread(std::vector<ir::BlockId>& claimed, bool withinStretch);
  std::vector<ir::BlockId> claimSubroutines(const std::vector<ir::BlockId>& entries);
  void claimCallees(std::vector<ir::BlockId> callers);
  void findEnclosing();

  const ControlFlow& flow;
  std::vector<Routine> routines;
  std::vector<RoutineId> owners;
  std::vector<int> stretches;  // The text is cut into stretches at each entry.
};

}  // namespace typein::analysis
