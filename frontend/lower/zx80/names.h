// The program's variables, and the places where they are written.
#pragma once

#include "frontend/lower/zx80/text.h"
#include "frontend/parse/tree.h"
#include "ir/core/program.h"

#include <map>
#include <string>
#include <utility>

namespace typein::frontend::zx80 {

class Names {
public:
  Names(ir::Program& program, const Text& text) : program(program), text(text) {}

  // Takes a LETTER, LONG_NAME, STRING_NAME or ARRAY.
  ir::VariableId variable(const Node& name);

private:
  ir::Program& program;
  const Text& text;
  std::map<std::pair<std::string, bool>, ir::VariableId> known;  // By name, and whether it is an array.
};

}  // namespace typein::frontend::zx80
