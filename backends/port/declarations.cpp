#include "backends/port/declarations.h"

#include "backends/port/expressions.h"
#include "backends/port/text.h"

#include <fmt/core.h>

namespace typein::port {
namespace {

using ir::VariableId;

bool isScalar(const ir::Variable& variable) {
  return !variable.isArray && variable.type != ir::VariableType::Function;
}

// The macro lets an element be written as in BASIC, and checks its subscripts.
std::string declareArray(const Subject& subject, VariableId id) {
  const ArrayShape& shape = subject.arrays.at(id);
  const std::string storage = subject.names.storage(id);
  const std::string_view type = subject.cTypeOf(id);
  std::vector<std::string> parameters;
  std::string sizes;
  std::string subscripts;
  for (std::size_t index = 0; index < shape.rank; ++index) {
    parameters.emplace_back(1, 'i' + index);
    if (!shape.bounds) continue;
    sizes += fmt::format("[{}]", (*shape.bounds)[index] + 1);
    subscripts += fmt::format("[at({}, {})]", parameters.back(), (*shape.bounds)[index]);
  }
  const std::string macro = fmt::format("#define {}({})", subject.names.variable(id), joined(parameters));
  if (shape.bounds) return fmt::format("static {} {}{};\n{} {}{}\n", type, storage, sizes, macro, storage, subscripts);
  return fmt::format("static Array {0} = {{.cell_size = sizeof({1}), .rank = {2}}};\n{3} element({1}, {0}, {4})\n",
                     storage, type, shape.rank, macro, joined(parameters));
}

}  // namespace

std::set<VariableId> variablesIn(const Subject& subject, const std::string& code) {
  std::set<std::string> plain;
  std::set<std::string> called;
  forEachIdentifier(code, [&](std::string_view name, char next) { (next == '(' ? called : plain).emplace(name); });
  std::set<VariableId> found;
  for (VariableId id = 0; id < std::ssize(subject.program.variables); ++id) {
    const ir::Variable& variable = subject.program.variables[id];
    const std::string& name = subject.names.variable(id);
    if (variable.isArray ? called.contains(name) || plain.contains(subject.names.storage(id))
                         : isScalar(variable) && plain.contains(name))
      found.insert(id);
  }
  return found;
}

std::string declareVariables(const Subject& subject, const std::set<VariableId>& variables) {
  std::map<std::string_view, std::set<std::string>> scalars;
  std::map<std::string, VariableId> arrays;
  for (const VariableId id : variables) {
    if (subject.program.variables[id].isArray)
      arrays[subject.names.variable(id)] = id;
    else
      scalars[subject.cTypeOf(id)].insert(subject.names.variable(id));
  }
  std::string rows;
  for (const auto& [type, names] : scalars)
    rows += wrapped(fmt::format("static {} {};", type, joined({names.begin(), names.end()})), 0);
  if (!scalars.empty() && !arrays.empty()) rows += '\n';
  for (const auto& [name, id] : arrays)
    rows += declareArray(subject, id);
  return rows;
}

std::string writeDataTable(const Subject& subject, const Comments& comments) {
  std::map<int, std::vector<std::string>> byLine;
  for (const Datum& datum : subject.data) {
    byLine[subject.lines.lineAt(datum.item.range.begin)].push_back(
        subject.dataIsNumbers ? numberLiteral(*datum.number)
                              : Expressions(subject).literal(datum.item.text).phrase.text);
  }
  std::string rows =
      subject.dataIsNumbers ? "static const double data[] = {\n" : "static const char* const data[] = {\n";
  for (const auto& [line, items] : byLine) {
    if (comments.beforeData.contains(line)) {
      for (const std::string& row : comments.beforeData.at(line))
        rows += wrapped(row, 1);
    }
    rows += wrapped(joined(items) + ",", 1);
  }
  return rows + (subject.dataIsNumbers ? "};\n" : "  NULL,\n};\n");
}

std::string writeLineTable(const Subject& subject) {
  std::vector<std::string> numbers;
  numbers.reserve(subject.program.lines.size());
  for (const ir::Line& line : subject.program.lines)
    numbers.push_back(std::to_string(line.number));
  return wrapped("static const int line_numbers[] = {" + joined(numbers) + "};", 0);
}

std::string writeClearVariables(const Subject& subject, const std::set<VariableId>& variables, bool hasData) {
  std::string rows = "static void clear_variables(void) {\n";
  std::vector<std::string> resets;
  for (const VariableId id : variables) {
    const std::string& name = subject.names.variable(id);
    if (subject.program.variables[id].isArray) {
      rows += fmt::format(
          fmt::runtime(subject.arrays.at(id).bounds ? "  memset({0}, 0, sizeof {0});\n" : "  forget(&{0});\n"),
          subject.names.storage(id));
    } else {
      resets.push_back(subject.typeOf(id) == Type::Text ? "set(" + name + ", \"\")" : name + " = 0");
    }
  }
  if (!resets.empty()) rows += wrapped(joined(resets) + ";", 1);
  return rows + (hasData ? "  next_data = 0;\n}\n" : "}\n");
}

std::string writeVariableNamed(const Subject& subject, const std::set<VariableId>& variables) {
  std::string rows;
  for (const VariableId id : variables) {
    if (isScalar(subject.program.variables[id]) && subject.typeOf(id) == Type::Int)
      rows += fmt::format("  if (same(name, \"{}\")) return &{};\n", subject.program.variables[id].name,
                          subject.names.variable(id));
  }
  return "// What is typed for a number may be a variable.\nstatic const int* variable_named(const char* name) {\n" +
         (rows.empty() ? "  (void)name;\n" : rows) + "  return NULL;\n}\n";
}

}  // namespace typein::port
