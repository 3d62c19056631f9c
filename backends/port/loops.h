// FOR and NEXT. The machine keeps a loop on its stack; a port knows each NEXT's FOR beforehand.
#pragma once

#include "backends/port/statements.h"

namespace typein::port {

using Locals = std::map<std::string, std::string_view>;  // Names and types.

class Loops {
public:
  explicit Loops(Subject& subject);

  // Ends with the label that NEXT goes back to.
  Code begin(ir::BlockId loop, Label top) const;
  Code next(ir::BlockId loop, Label top) const;

  // For a NEXT that may serve several FORs, or none: whether this one is open.
  Test isOpen(ir::BlockId loop) const;

  const Locals& locals() const { return variables; }

private:
  struct Loop {
    Translation translation;
    std::string counter;
    std::vector<std::string> settings;  // Such as "I_limit = N".
    std::string limit;
    std::string step;
    std::string chooser;  // The variable that says which FOR is open, if any NEXT needs to ask.
    int number = 0;
  };

  void add(ir::BlockId id);
  void addChoosers();
  bool staysTheSame(ir::BlockId id, const Expression& value) const;
  std::string keep(ir::BlockId id, Loop& loop, const Expression& value, std::string_view role);

  Subject& subject;
  std::map<ir::BlockId, Loop> loops;
  Locals variables;
};

}  // namespace typein::port
