#include "backends/c/emit.h"

#include "backends/c/function_writer.h"
#include "backends/c/text.h"
#include "ir/core/diagnostic.h"
#include "ir/core/print.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <utility>

namespace typein::backend {
namespace {

constexpr std::size_t kBytesInRow = 24;

constexpr std::string_view kOpening = R"({title}
/* A BASIC program for the {machine}, translated by typein. To build it:
 *
 *   cc -O2 THIS_FILE.c $(pkg-config --cflags --libs typein-runtime)
 *
 * A lines_ function holds a stretch of the listing. It is entered at a statement, and returns the one to go on with.
 * After an error, NEXT or RETURN the runtime chooses that: then tp_begin refuses, and what is returned is ignored.
 * A text_ function is text that is read at run time, such as the body of a DEF FN. A loop_ function is a second,
 * faster copy of a loop, which tp_begin runs when it can. */
#include <typein/generated.h>
#include <typein/names/{dialect}.h>

#include <typein/{dialect}.h>
)";

constexpr std::string_view kClosing = R"(
int main(int argc, char** argv) {{
  static const tp_application application = {{manifest, sizeof manifest, functions, {arrays}}};
  return tp_main(&application, argc, argv);
}}
)";

std::string_view elementType(abi::Storage storage) {
  return storage == abi::Storage::Double ? "double" : storage == abi::Storage::Short ? "int16_t" : "int32_t";
}

class FileWriter {
public:
  explicit FileWriter(const ir::Module& module) : module(module), layout(ir::layOut(module)) {}

  std::string write() {
    text = fmt::format(kOpening, fmt::arg("title", c::comment(module.title)),
                       fmt::arg("machine", module.traits->machine), fmt::arg("dialect", module.traits->name));
    if (std::ranges::any_of(module.programs, [](const ir::Program& program) { return !program.kernels.empty(); }))
      text += "#include <typein/kernel_steps.h>\n";
    declareVariables();
    declareArrays();
    defineFunctions();
    defineTables();
    return text + fmt::format(kClosing, fmt::arg("arrays", arrays.empty() ? "0" : "arrays"));
  }

private:
  void declareVariables() {
    std::map<std::pair<std::string, std::int32_t>, std::string> declared;
    std::string rows;
    for (const ir::Program& program : module.programs) {
      std::vector<std::string>& names = variables[&program];
      for (const ir::Variable& variable : program.variables) {
        std::string& identifier = declared[{ir::displayName(variable), variable.key}];
        if (identifier.empty()) {
          identifier = identifiers.make(ir::displayName(variable));
          rows += fmt::format("  {} = {:#06x},\n", identifier, variable.key);
        }
        names.push_back(identifier);
      }
    }
    if (rows.empty()) return;
    text += "\n/* Variables live in the machine's memory. The runtime knows them by these keys. */\n";
    text += "enum {\n" + rows + "};\n";
  }

  void declareArrays() {
    if (!module.arrays.empty()) text += "\n/* The copies of arrays that the loop_ functions work on. */\n";
    for (const ir::NativeArray& array : module.arrays) {
      arrays.push_back(identifiers.make("copy_of_" + array.name));
      text += fmt::format("static _Alignas(TP_ARRAY_ALIGNMENT) {} {}[{}];\n", elementType(array.storage), arrays.back(),
                          array.capacity);
    }
  }

  void defineFunctions() {
    const ir::Program* program = nullptr;
    for (const ir::Function& function : layout.functions) {
      if (std::exchange(program, function.program) != function.program)
        text += "\n" + c::comment(ir::displayName(program->source)) + "\n";
      text += "\n" + c::writeFunction(function, {.variables = variables[program], .arrays = arrays});
    }
  }

  void defineTables() {
    text += "\nstatic const tp_function functions[] = {\n";
    for (const ir::Function& function : layout.functions)
      text += "  " + function.name + ",\n";
    text += "};\n";
    if (!arrays.empty()) text += fmt::format("\nstatic void* const arrays[] = {{{}}};\n", fmt::join(arrays, ", "));

    text += "\n/* All that is not code: the program as the machine holds it, its statements, disks and settings. */\n";
    text += "static const uint8_t manifest[] = {\n";
    for (std::span<const std::uint8_t> rest = layout.manifest; !rest.empty();) {
      const auto row = rest.first(std::min(rest.size(), kBytesInRow));
      text += fmt::format("  {},\n", fmt::join(row, ","));
      rest = rest.subspan(row.size());
    }
    text += "};\n";
  }

  const ir::Module& module;
  const ir::Layout layout;
  c::Identifiers identifiers;
  std::map<const ir::Program*, std::vector<std::string>> variables;
  std::vector<std::string> arrays;
  std::string text;
};

}  // namespace

std::string emitC(const ir::Module& module) {
  return FileWriter(module).write();
}

}  // namespace typein::backend
