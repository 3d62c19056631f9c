#include "runtime/basic/run/position.h"
#include "runtime/charset/unicode.h"

#include <algorithm>
#include <cctype>

namespace typein::basic {

static bool hasRow(const abi::Program& program, const abi::Statement& statement) {
  return statement.row != 0 && statement.row <= program.rows.size();
}

// The first row of an included file has the file's name and a newline before it.
static std::string placeOf(const abi::Program& program, std::uint32_t row) {
  for (std::uint32_t first = row; first > 0; --first) {
    const std::string& text = program.rows[first - 1];
    if (const std::size_t end = text.find('\n'); end != std::string::npos)
      return text.substr(0, end) + ":" + std::to_string(row - first + 1);
  }
  return program.file + ":" + std::to_string(row);
}

static std::string rowOf(const abi::Program& program, const abi::Statement& statement) {
  if (!hasRow(program, statement)) return std::to_string(statement.line);
  const std::string& row = program.rows[statement.row - 1];
  return row.substr(row.find('\n') + 1);
}

static std::string_view withoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

static const abi::Statement* startOfLine(const abi::Program& program, const abi::Statement* statement) {
  while (!statement->startsLine && statement != program.statements.data())
    --statement;
  return statement;
}

// Its number or its label, as written.
static std::string textBefore(const abi::Program& program, const abi::Statement& start) {
  return hasRow(program, start) ? rowOf(program, start).substr(0, start.column - 1) : std::to_string(start.line);
}

bool hasWrittenNumber(const abi::Program& program, const abi::Statement& statement) {
  const std::string before = textBefore(program, *startOfLine(program, &statement));
  return before.find(std::to_string(statement.line)) != std::string::npos &&
         std::isalpha(static_cast<unsigned char>(withoutBlanks(before).front())) == 0;
}

static std::string labelAbove(const abi::Program& program, const abi::Statement& statement) {
  for (const abi::Statement* start = startOfLine(program, &statement); hasRow(program, *start);) {
    const bool isFirst = start == program.statements.data();
    const std::uint32_t rowBefore = isFirst ? 0 : start[-1].row;
    for (std::uint32_t row = start->row; row > rowBefore; --row) {
      const std::string text = row == start->row ? textBefore(program, *start) : program.rows[row - 1];
      const std::string_view word = withoutBlanks(std::string_view(text).substr(text.find('\n') + 1));
      if (word.ends_with(':') && word.find_first_of(" #") == std::string_view::npos)
        return std::string(word.substr(0, word.size() - 1));
    }
    if (isFirst) break;
    start = startOfLine(program, start - 1);
  }
  return {};
}

std::string withoutLineNumber(std::string message, const abi::Statement& statement) {
  for (const char* lead : {" IN ", "/"}) {
    const std::string place = lead + std::to_string(statement.line);
    if (const std::size_t at = message.find(place); at != std::string::npos) return message.erase(at, place.size());
  }
  return message;
}

std::string inLabel(const abi::Program& program, const abi::Statement& statement) {
  const std::string label = labelAbove(program, statement);
  return label.empty() ? label : " in " + label;
}

std::string captionOf(const abi::Program& program, const abi::Statement& statement) {
  std::string row = rowOf(program, statement);
  if (hasWrittenNumber(program, statement)) return row;
  const std::string place = placeOf(program, statement.row);
  const std::string_view shown =
      std::string_view(place).substr(place.starts_with(program.file + ":") ? program.file.size() + 1 : 0);
  return "row " + std::string(shown) + inLabel(program, statement) + ": " + row.substr(statement.column - 1);
}

static std::string placeOfLine(const abi::Program& program, int line) {
  const auto start = std::ranges::find(program.statements, line, &abi::Statement::line);
  std::string number = "line " + std::to_string(line);
  if (start == program.statements.end() || !hasRow(program, *start)) return number;
  const std::string place = placeOf(program, start->row);
  return hasWrittenNumber(program, *start) ? place + " (" + number + ")" : place + inLabel(program, *start);
}

const char* listGosubs(const abi::Program& program, const std::vector<int>& lines) {
  static std::string text;
  text.clear();
  for (auto line = lines.begin(); line != lines.end();) {
    const auto others = std::find_if(line, lines.end(), [&](int other) { return other != *line; });
    text += (text.empty() ? "" : ", ") + placeOfLine(program, *line);
    if (others - line > 1) text += " " + std::to_string(others - line) + " times over";
    line = others;
  }
  return text.c_str();
}

std::string describe(const abi::Program& program, const abi::Statement& statement, std::string_view label,
                     std::string_view message) {
  std::string text = program.file;
  if (hasRow(program, statement)) text = placeOf(program, statement.row) + ":" + std::to_string(statement.column);
  text.append(": ").append(label).append(": ").append(message);
  if (!hasRow(program, statement)) return text;

  const std::string row = rowOf(program, statement);
  const std::size_t indent = charset::countCharacters(std::string_view(row).substr(0, statement.column - 1));
  return text + "\n" + row + "\n" + std::string(indent, ' ') + "^";
}

}  // namespace typein::basic
