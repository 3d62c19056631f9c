// The commands that explain a program: cfg and xref.
#include "backends/graph/levels.h"
#include "backends/graph/page.h"
#include "backends/graph/tables.h"
#include "frontend/lower/lower.h"
#include "frontend/proofread/check.h"
#include "frontend/tokenise/text.h"
#include "ir/core/diagnostic.h"
#include "ir/core/input_error.h"
#include "ir/lint/lint.h"
#include "tools/typein/commands.h"
#include "tools/typein/files.h"
#include "tools/typein/toolchain.h"

#include <cstdio>
#include <fmt/core.h>

namespace typein::tool {
namespace {

std::string outputOf(const std::string& named, const InputOptions& input) {
  if (named.empty() || named == "-") return "-";
  refuseToOverwrite(named, input.files);
  return named;
}

frontend::Inputs loadInputs(const InputOptions& input, const std::string& program) {
  frontend::LoadOptions load = input.load;
  load.start = program;
  frontend::Inputs inputs = frontend::load(input.files, load);
  tell(inputs.notes);
  return inputs;
}

ir::Program chosenProgram(frontend::Inputs& inputs, const std::string& named, std::string_view otherWay) {
  ir::Source& source = inputs.programs[inputs.start];
  if (inputs.programs.size() > 1 && named.empty()) {
    fmt::print(stderr, "typein: note: this is {}, one of {} programs; choose with --program{}\n",
               ir::printable(source.name), inputs.programs.size(), otherWay);
  }
  return frontend::lower(inputs.dialect, std::move(source));
}

// The lines that one end of --lines stands for. A label takes in the rest of its section.
std::pair<int, int> boundsOf(const graph::Subject& subject, std::string_view word, const std::string& option) {
  const analysis::LineText& lines = subject.lines;
  if (word.empty()) return {0, lines.size() - 1};
  if (const std::optional<std::uint32_t> number = frontend::parseNumber(word)) {
    std::pair bounds{lines.size(), -1};
    for (int line = 0; line < lines.size(); ++line) {
      if (std::cmp_greater_equal(lines.shownNumber(line), *number)) bounds.first = std::min(bounds.first, line);
      if (std::cmp_less_equal(lines.shownNumber(line), *number)) bounds.second = line;
    }
    return bounds;
  }
  for (const analysis::Section& section : findOutline(subject.analyses, lines)) {
    for (int line = section.first; line <= section.last; ++line) {
      if (frontend::upperCase(lines.label(line)) == frontend::upperCase(word)) return {line, section.last};
    }
  }
  failUsage(fmt::format("{}: '{}' is neither a number nor a label of this program", option, ir::printable(word)));
}

void chooseLines(graph::Subject& subject, const std::string& range) {
  if (range.empty()) return;
  const std::string option = "--lines " + ir::printable(range);
  const std::size_t dash = range.find('-');
  subject.first = boundsOf(subject, range.substr(0, dash), option).first;
  subject.last = boundsOf(subject, dash == std::string::npos ? range : range.substr(dash + 1), option).second;
  if (subject.first <= subject.last) return;
  const int count = subject.lines.size();
  failUsage(fmt::format("{}: there is nothing there; the program has {}", option,
                        count == 0 ? "no lines" : subject.lines.span(0, count - 1)));
}

std::vector<std::string> layOut(const std::vector<std::string>& graphs) {
  const ScratchFolder scratch;
  std::vector<std::string> command{"dot", "-Tsvg", "-O"};
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    command.push_back(scratch / std::to_string(index));
    writeOutput(command.back(), graphs[index]);
  }
  runTool(command, "graphviz");
  std::vector<std::string> documents;
  documents.reserve(graphs.size());
  for (std::size_t index = 0; index < graphs.size(); ++index)
    documents.push_back(readFile(scratch / fmt::format("{}.svg", index)));
  return documents;
}

std::string written(const graph::Graph& graph, const std::string& format) {
  if (format == "mermaid") return graph::toMermaid(graph);
  if (format == "json") return graph::toJson(graph);
  if (format == "dot") return graph::toDot(graph);
  if (graph::countLayoutPoints(graph) > graph::kMostLayoutPoints) graph::refuseAsTooBig(graph, "is too big to lay out");
  return layOut({graph::toDot(graph)}).front();
}

std::string showPrograms(frontend::Inputs inputs, const CfgOptions& options) {
  if (options.format == "html") failUsage("--format html shows one program; choose it with --program");
  std::vector<ir::Program> programs;
  programs.reserve(inputs.programs.size());
  for (ir::Source& source : inputs.programs)
    programs.push_back(frontend::lower(inputs.dialect, std::move(source)));
  graph::Subject part(programs[inputs.start]);
  chooseLines(part, options.lines);
  return written(graph::programsView(programs, inputs.start, inputs.disks, options.lines.empty() ? nullptr : &part),
                 options.format);
}

// The rest of the disk counts as it does for `typein lint`.
std::vector<lint::Finding> findingsOn(const ir::Program& chosen, frontend::Inputs inputs) {
  std::vector<ir::Program> programs{chosen};
  for (std::size_t index = 0; index < inputs.programs.size(); ++index) {
    try {
      if (index != inputs.start) programs.push_back(frontend::lower(inputs.dialect, std::move(inputs.programs[index])));
    } catch (const ir::InputError&) {
      continue;  // Another program's fault is not this one's.
    }
  }
  return lint::check(chosen, lint::defaultRules(), frontend::neighboursOf(programs, inputs.disks).front());
}

std::string showProgram(frontend::Inputs inputs, const CfgOptions& options) {
  const ir::Program program = chosenProgram(inputs, options.program, ", or see --view programs");
  graph::Subject subject(program);
  chooseLines(subject, options.lines);
  if (options.format == "html") return graph::toPage(subject, findingsOn(program, std::move(inputs)), layOut);
  if (options.view == "outline")
    return written(graph::outlineView(subject, findOutline(subject.analyses, subject.lines)), options.format);
  if (options.view == "calls") return written(graph::callsView(subject), options.format);
  return written(graph::blocksView(subject, options.format == "json"), options.format);
}

}  // namespace

int cfgCommand(const CfgOptions& options) {
  const std::string output = outputOf(options.output, options.input);
  const auto show = options.view == "programs" ? showPrograms : showProgram;
  writeOutput(output, show(loadInputs(options.input, options.program), options));
  return 0;
}

int xrefCommand(const XrefOptions& options) {
  const std::string output = outputOf(options.output, options.input);
  frontend::Inputs inputs = loadInputs(options.input, options.program);
  const ir::Program program = chosenProgram(inputs, options.program, "");
  graph::Subject subject(program);
  chooseLines(subject, options.lines);
  writeOutput(output, options.format == "json" ? graph::tablesAsJson(subject) : graph::tablesAsText(subject));
  return 0;
}

}  // namespace typein::tool
