#include "runtime/basic/run/position.h"

#include <algorithm>

namespace typein::basic {

static bool hasRow(const abi::Program& program, const abi::Statement& statement) {
  return statement.row != 0 && statement.row <= program.rows.size();
}

std::string rowOf(const abi::Program& program, const abi::Statement& statement) {
  return hasRow(program, statement) ? program.rows[statement.row - 1] : std::to_string(statement.line);
}

std::string describe(const abi::Program& program, const abi::Statement& statement, std::string_view label,
                     std::string_view message) {
  std::string text = program.file;
  if (hasRow(program, statement)) text += ":" + std::to_string(statement.row) + ":" + std::to_string(statement.column);
  text.append(": ").append(label).append(": ").append(message);
  if (!hasRow(program, statement)) return text;

  const std::string row = rowOf(program, statement);
  const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
  const auto indent = std::ranges::count_if(row.substr(0, statement.column - 1), startsCharacter);
  return text + "\n" + row + "\n" + std::string(indent, ' ') + "^";
}

}  // namespace typein::basic
