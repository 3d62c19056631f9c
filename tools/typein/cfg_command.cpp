#include "backends/graph/graph.h"
#include "frontend/lower/lower.h"
#include "ir/core/diagnostic.h"
#include "tools/typein/commands.h"
#include "tools/typein/files.h"
#include "tools/typein/toolchain.h"

#include <fmt/core.h>

namespace typein::tool {

static graph::Graph makeView(const CfgOptions& options) {
  frontend::LoadOptions load = options.input.load;
  load.start = options.program;
  frontend::Inputs inputs = frontend::load(options.input.files, load);
  for (const std::string& note : inputs.notes)
    fmt::print(stderr, "{}{}", note, note.ends_with('\n') ? "" : "\n");

  if (options.view == "programs") {
    std::vector<ir::Program> programs;
    programs.reserve(inputs.programs.size());
    for (ir::Source& source : inputs.programs)
      programs.push_back(frontend::lower(inputs.dialect, std::move(source)));
    return graph::programsView(programs, inputs.start, inputs.disks);
  }
  ir::Source& source = inputs.programs[inputs.start];
  if (inputs.programs.size() > 1 && options.program.empty()) {
    fmt::print(stderr, "typein: note: this is {}, one of {} programs; choose with --program, or see --view programs\n",
               ir::printable(source.name), inputs.programs.size());
  }
  const ir::Program program = frontend::lower(inputs.dialect, std::move(source));
  return options.view == "calls" ? graph::callsView(program) : graph::blocksView(program);
}

static std::string toSvg(const graph::Graph& graph) {
  const ScratchFolder scratch;
  writeOutput(scratch / "graph.dot", graph::toDot(graph));
  runTool({"dot", "-Tsvg", "-o", scratch / "graph.svg", scratch / "graph.dot"}, "graphviz");
  return readFile(scratch / "graph.svg");
}

int cfgCommand(const CfgOptions& options) {
  const std::string output = options.output.empty() ? "-" : options.output;
  if (output != "-") refuseToOverwrite(output, options.input.files);
  const graph::Graph graph = makeView(options);
  const auto write = options.format == "svg"       ? toSvg
                     : options.format == "mermaid" ? graph::toMermaid
                     : options.format == "json"    ? graph::toJson
                                                   : graph::toDot;
  writeOutput(output, write(graph));
  return 0;
}

}  // namespace typein::tool
