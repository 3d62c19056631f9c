// The command line. CLI11 is slow to compile, so no other file includes it.
#include "ir/core/input_error.h"
#include "tools/lsp/server.h"
#include "tools/typein/commands.h"
#include "tools/typein/edit_commands.h"
#include "tools/typein/edited_file.h"
#include "tools/typein/files.h"

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <map>
#include <system_error>

namespace typein::tool {
namespace {

// An option whose value is one of some words.
template <class Value, class Variable>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Variable& variable,
                       const std::map<std::string, Value>& choices, const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices)
    words.push_back(choice.first);
  const auto choose = [&variable, choices](const std::string& word) { variable = choices.at(word); };
  return command.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(words))
      ->type_name("")
      ->take_last();
}

void addDialect(CLI::App& command, std::optional<ir::Dialect>& dialect) {
  std::map<std::string, ir::Dialect> dialects;
  for (const ir::Traits* traits : ir::allTraits())
    dialects.emplace(traits->name, traits->dialect);
  addChoice(command, "--dialect", dialect, dialects, "The machine; by default, detected from the content");
}

void addInput(CLI::App& command, InputOptions& input, const std::string& help) {
  command.add_option("files", input.files, help)->type_name("FILE");
  addDialect(command, input.load.dialect);
  command.add_option("--listing", input.load.listing, "Which of an article's listings; by default the longest")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("N");
}

void addOutput(CLI::App& command, std::string& output) {
  command.add_option("-o,--output", output, "The file to write; by default standard output")->type_name("OUT");
}

void addProgram(CLI::App& command, std::string& program) {
  command.add_option("--program", program, "One program of a disk")->type_name("NAME");
}

void addBuildOptions(CLI::App& command, BuildOptions& options) {
  addInput(command, options.input, "Listings, tapes, disks or folders that make one application");
  command.add_option("--poke", options.pokes, "Bytes to put in memory before RUN")
      ->type_name("ADDR=B,B,...")
      ->allow_extra_args(false);
  command.add_option("--load", options.loads, "The same from a binary file")
      ->type_name("FILE@ADDR")
      ->allow_extra_args(false);
  command.add_option("--start", options.input.load.start, "The program on a disk that runs first")->type_name("NAME");
  command.add_option("--goto", options.firstLine, "ZX80: start with GO TO N, which keeps a tape's variables")
      ->check(CLI::Range(0, 32767).description(""))
      ->type_name("N");
  addChoice<int>(command, "--ram", options.input.load.ramKilobytes, {{"1", 1}, {"16", 16}},
                 "ZX80: the memory fitted, in K (16)");
  addChoice<abi::AppleModel>(command, "--model", options.appleModel,
                             {{"plus", abi::AppleModel::Plus}, {"iie", abi::AppleModel::IIe}},
                             "Apple: the II Plus or the enhanced IIe; by default, what the program needs");
  addChoice<bool>(command, "--os", options.proDos, {{"dos33", false}, {"prodos", true}},
                  "Apple: the disk system; by default, what the disk or the listing needs");
  command.add_option("--drive2", options.secondDrive, "Apple: the disk in the second drive")->type_name("IMAGE");
  command.add_option("--stop-after", options.stopAfter, "End the run after N lines")
      ->check(CLI::NonNegativeNumber.description(""))
      ->type_name("N");
  addChoice<int>(command, "-O", options.optimisation, {{"0", 0}, {"1", 2}, {"2", 2}, {"3", 2}},
                 "-O0 builds fastest, and -O2, the default, runs fastest; both behave the same")
      ->option_text("0|2");
  addChoice<bool>(command, "--math", options.fastMath, {{"exact", false}, {"fast", true}},
                  "The ROM's 40-bit results (the default), or doubles");
  command.add_flag("-g", options.debug, "Add what a debugger needs");
  command.add_flag("-w,--no-warnings", options.quiet, "Do not warn about statements that would fail");
}

void addBuild(CLI::App& command, BuildOptions& options) {
  addBuildOptions(command, options);
  command.get_option("files")->required();
  command.add_flag("--static", options.isStatic, "An executable for any Linux, which has no window and no sound");
  command.add_option("-o,--output", options.output, "The file to write; - is standard output")->type_name("OUT");
  addChoice<Emit>(command, "--emit", options.emit,
                  {{"exe", Emit::Executable},
                   {"obj", Emit::Object},
                   {"llvm", Emit::Llvm},
                   {"ir", Emit::Ir},
                   {"c", Emit::C},
                   {"port", Emit::Port},
                   {"html", Emit::Html},
                   {"tokens", Emit::Tokens},
                   {"disk", Emit::Disk}},
                  "What to make; by default what the name after -o says, or else an executable");
  command.get_option("--emit")->each([&options](const std::string&) { options.namesForm = true; });
}

void addLint(CLI::App& command, LintOptions& options) {
  addInput(command, options.input, "Listings, disks, or folders to search");
  command.add_option("--format", options.format, "How to report (text)")
      ->check(CLI::IsMember({"text", "json", "sarif"}))
      ->type_name("");
  command.add_option("--enable", options.enable, "Rules to turn on")
      ->delimiter(',')
      ->type_name("IDS")
      ->allow_extra_args(false);
  command.add_option("--disable", options.disable, "Rules to turn off")
      ->delimiter(',')
      ->type_name("IDS")
      ->allow_extra_args(false);
  command.add_option("--baseline", options.baseline, "Report only findings that this file does not know")
      ->type_name("FILE");
  command.add_option("--write-baseline", options.writeBaseline, "Record the findings in this file, as known")
      ->type_name("FILE");
  command.add_option("--explain", options.explain, "Describe a rule")->type_name("ID");
  command.add_flag("--list-rules", options.listRules, "Name every rule");
}

void addEditOptions(CLI::App& command, EditOptions& options) {
  addInput(command, options.input, "A listing");
  command.get_option("files")->required()->expected(1);
  addOutput(command, options.output);
  command.add_flag("--in-place", options.inPlace, "Replace the listing itself");
}

void addCfg(CLI::App& command, CfgOptions& options) {
  addInput(command, options.input, "Listings or disks");
  command.get_option("files")->required();
  command.add_option("--format", options.format, "What to write (dot)")
      ->check(CLI::IsMember({"dot", "svg", "mermaid", "json", "html"}))
      ->type_name("");
  command.add_option("--view", options.view, "What to show (blocks)")
      ->check(CLI::IsMember({"blocks", "outline", "calls", "programs"}))
      ->type_name("");
  command.add_option("--lines", options.lines, "Only these lines, and a stub for each neighbour")->type_name("A-B");
  addProgram(command, options.program);
  addOutput(command, options.output);
}

void addXref(CLI::App& command, XrefOptions& options) {
  addInput(command, options.input, "A listing, tape or disk");
  command.get_option("files")->required();
  command.add_option("--format", options.format, "What to write (text)")
      ->check(CLI::IsMember({"text", "json"}))
      ->type_name("");
  command.add_option("--lines", options.lines, "Only the uses in these lines")->type_name("A-B");
  addProgram(command, options.program);
  addOutput(command, options.output);
}

void addRewrite(CLI::App& command, RewriteOptions& options) {
  addEditOptions(command, options.edit);
  command.get_option("files")->expected(1, -1)->description("A listing, and then any other files of its application");
  addProgram(command, options.edit.input.load.start);
  command.add_flag("--force", options.force, "Go on, with a warning, where the program might notice the edit");
}

void addRenumber(CLI::App& command, RewriteOptions& options) {
  constexpr int kLastLine = 63999;
  addRewrite(command, options);
  CLI::Option* first = command.add_option("--first", options.renumber.first, "The first line's new number (10)");
  first->check(CLI::Range(0, kLastLine).description(""))->type_name("N");
  CLI::Option* step = command.add_option("--step", options.renumber.step, "From each line to the next (10)");
  step->check(CLI::Range(1, kLastLine).description(""))->type_name("N");
  CLI::Option* lines = command.add_option("--lines", options.lines, "Only these lines")->type_name("A-B");
  command.add_flag("--labels", options.toLabels, "Put labels in place of the numbers")->excludes(first, step, lines);
}

void addRename(CLI::App& command, RewriteOptions& options) {
  addRewrite(command, options);
  command.get_option("files")->expected(1)->allow_extra_args(false)->description("A listing");
  command.add_option("old", options.oldName, "A variable, A(), FN A, a label or a line's number")->required();
  command.add_option("new", options.newName, "What it is to be")->required();
}

void addList(CLI::App& command, ListOptions& options) {
  addInput(command, options.input, "A listing, tape or disk");
  command.get_option("files")->required();
  command.add_option("--program", options.program, "One program or text file of a disk")->type_name("NAME");
  command.add_flag("--petcat", options.forPetcat, "C64: in lower case and in ASCII, as VICE's petcat reads");
}

void addExtract(CLI::App& command, ExtractOptions& options) {
  command.add_option("image", options.image, "A disk, or a tape of several files")->type_name("IMAGE")->required();
  command.add_option("-o,--output", options.output, "A new or empty folder; by default, named after the image")
      ->type_name("FOLDER");
}

int dispatch(int argc, char** argv) {
  CLI::App app("typein compiles and analyses ZX80, Commodore 64 and Applesoft BASIC.", "typein");
  app.set_version_flag("--version", "typein " TYPEIN_VERSION);
  app.require_subcommand(1);
  BuildOptions build;
  LintOptions lint;
  EditOptions fix;
  RewriteOptions rewrite;
  std::optional<ir::Dialect> servedDialect;
  CfgOptions cfg;
  XrefOptions xref;
  ListOptions list;
  ExtractOptions extract;
  CLI::App& run =
      *app.add_subcommand("run", "Compile, then run at once; with --dialect and no file, the machine's prompt");
  run.footer("Options after -- go to the program; -- --help lists them.");
  addBuildOptions(run, build);
  run.add_flag("--watch", build.watches, "Start again whenever a source changes");
  addBuild(*app.add_subcommand("build", "Make a stand-alone executable"), build);
  addLint(*app.add_subcommand("lint", "Find the bugs in a listing"), lint);
  addEditOptions(*app.add_subcommand("fix", "Mend the characters that a scanner or a typist has misread"), fix);
  addRenumber(*app.add_subcommand("renumber", "Give the lines new numbers, or labels"), rewrite);
  addRename(*app.add_subcommand("rename", "Give a variable, function or label another name"), rewrite);
  addRewrite(*app.add_subcommand("minify", "Write the smallest program that does the same"), rewrite);
  addCfg(*app.add_subcommand("cfg", "Draw the control flow"), cfg);
  addXref(*app.add_subcommand("xref", "List where each variable, line and address is used"), xref);
  addList(*app.add_subcommand("list", "Show any input as a clean listing, or a disk's catalogue"), list);
  addExtract(*app.add_subcommand("extract", "Write a disk's files to a folder that builds the same disk"), extract);
  CLI::App& server = *app.add_subcommand("lsp", "Serve an editor, on standard input and output");
  addDialect(server, servedDialect);
  server.add_flag("--stdio")->description("What some editors add; it is the only way");

  char** const end = argv + argc;
  const bool runs = argc > 1 && std::string_view(argv[1]) == "run";
  char** const separator = runs ? std::find(argv, end, std::string_view("--")) : end;
  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::fputs(app.help().c_str(), stderr);
    return argc > 1 && app.exit(error) == 0 ? 0 : ir::InputError::kUsageOrUnreadable;
  }
  if (run.parsed()) return runCommand(build, {std::min(separator + 1, end), end});
  if (app.got_subcommand("build")) return buildCommand(build);
  if (app.got_subcommand("extract")) return extractCommand(extract);
  if (app.got_subcommand("lint")) return lintCommand(lint);
  if (app.got_subcommand("fix")) return fixCommand(fix);
  if (app.got_subcommand("renumber")) return renumberCommand(rewrite);
  if (app.got_subcommand("rename")) return renameCommand(rewrite);
  if (app.got_subcommand("minify")) return minifyCommand(rewrite);
  if (server.parsed()) return lsp::serve(servedDialect);
  if (app.got_subcommand("xref")) return xrefCommand(xref);
  if (app.got_subcommand("cfg")) return cfgCommand(cfg);
  return listCommand(list);
}

int dispatchAndFlush(int argc, char** argv) {
  try {
    const int status = dispatch(argc, argv);
    finishStandardOutput();
    return status;
  } catch (const std::system_error& error) {
    errno = error.code().value();  // This is how fmt tells that it could not write.
    finishStandardOutput();
    throw;
  }
}

}  // namespace
}  // namespace typein::tool

int main(int argc, char** argv) {
  try {
    return typein::tool::dispatchAndFlush(argc, argv);
  } catch (const typein::ir::InputError& error) {
    typein::tool::tell(error.what());
    return error.status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "typein: internal error: %s\n", error.what());
    return typein::ir::InputError::kCannotCompile;
  }
}
