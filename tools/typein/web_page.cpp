#include "tools/typein/web_page.h"

#include "backends/c/emit.h"
#include "ir/core/diagnostic.h"
#include "ir/core/input_error.h"
#include "ir/passes/compile.h"
#include "tools/typein/files.h"
#include "tools/typein/toolchain.h"

#include <algorithm>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/Compression.h>
#include <map>

namespace typein::tool {
namespace {

namespace fs = std::filesystem;

// A second of clang and Asyncify, for the hottest routines. A page is played at the machine's pace.
constexpr std::size_t kBudgetOfAPage = 3500;

fs::path webRuntime() {
  fs::path folder = installation() / "lib/typein/wasm";
  if (!fs::exists(folder / "page.html"))
    throw ir::InputError("typein: error: this typein was built without its runtime for web pages; install the packages "
                         "binaryen lld-19 llvm-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32, and build "
                         "typein again");
  return folder;
}

// The program's own code, as a module that the page links with the runtime's; see runtime/web/LinkRuntime.cmake.
std::string compileWasm(const ir::Module& module, const std::string& runtime, const BuildOptions& options) {
  const ScratchFolder scratch;
  const passes::Options effort{
      .makesRoutines = options.optimisation > 0, .budget = kBudgetOfAPage, .keepsQuickRoutines = false};
  writeOutput(scratch / "program.c", backend::emitC(passes::compile(module, effort)));
  runTool({"clang-19", "--target=wasm32-wasi", "-mcpu=mvp", "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint",
           "-mmutable-globals", "-fPIC", options.optimisation > 0 ? "-O2" : "-O0", "-DTYPEIN_PLAIN_NAMES", "-I",
           installation() / "include", "-c", scratch / "program.c", "-o", scratch / "program.o"},
          "clang-19, with wasi-libc");
  runTool({"wasm-ld-19", "--experimental-pic", "-shared", "--unresolved-symbols=report-all",
           "--allow-undefined-file=" + runtime + ".exports", "--export=__main_argc_argv", "--strip-debug",
           scratch / "program.o", "-o", scratch / "linked.wasm"},
          "lld-19");
  // A page must not block. Asyncify lets the program's whole stack be put aside while it waits, and taken up again. The
  // two other passes take away most of the locals that it adds, in a third of the time of -O1.
  runTool({"wasm-opt", "--no-validation", "--asyncify", "--pass-arg=asyncify-imports@" + readFile(runtime + ".waits"),
           "--simplify-locals-nostructure", "--reorder-locals", scratch / "linked.wasm", "-o",
           scratch / "program.wasm"},
          "binaryen");
  return readFile(scratch / "program.wasm");
}

std::string packed(std::string_view bytes) {
  llvm::SmallVector<std::uint8_t> deflated;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(bytes), deflated);
  return llvm::encodeBase64(deflated);
}

// A page is for others to see, and the folders of whoever built it are no business of theirs.
void forgetFolders(ir::Source& source) {
  source.file = fs::path(source.file).filename();
  for (ir::Include& include : source.includes)
    include.file = fs::path(include.file).filename();
}

std::string asHtmlText(std::string text) {
  std::ranges::replace(text, '\t', ' ');
  std::string escaped;
  for (const char character : ir::printable(text)) {
    const bool isMarkup = std::string_view("<>&\"'").find(character) != std::string_view::npos;
    escaped += isMarkup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return escaped;
}

std::string listings(const ir::Module& module) {
  std::string html;
  for (const ir::Program& program : module.programs) {
    const ir::Source& source = program.source;
    const std::string name = source.name.empty() ? source.file : source.name;
    html += "<h2>" + asHtmlText(name) + "</h2>\n<pre>";
    for (const std::string& row : source.rows)
      html += asHtmlText(row) + "\n";
    html += "</pre>\n";
  }
  return html;
}

// {{NAME}} is one of the values, or else a file beside the template. What is put in is not searched again.
std::string fillTemplate(const fs::path& file, const std::map<std::string, std::string>& values) {
  const std::string form = readFile(file);
  std::string page;
  std::size_t done = 0;
  for (std::size_t open = form.find("{{"); open != std::string::npos; open = form.find("{{", done)) {
    const std::size_t close = form.find("}}", open);
    if (close == std::string::npos) break;
    const std::string name = form.substr(open + 2, close - open - 2);
    page += form.substr(done, open - done);
    page += values.contains(name) ? values.at(name) : readFile(file.parent_path() / name);
    done = close + 2;
  }
  return page + form.substr(done);
}

}  // namespace

std::string buildWebPage(ir::Module module, const BuildOptions& options) {
  const fs::path folder = webRuntime();
  const std::string runtime = folder / module.traits->name;
  for (ir::Program& program : module.programs)
    forgetFolders(program.source);
  return fillTemplate(folder / "page.html", {{"title", asHtmlText(module.title)},
                                             {"listings", listings(module)},
                                             {"runtime", packed(readFile(runtime + ".wasm"))},
                                             {"program", packed(compileWasm(module, runtime, options))}});
}

}  // namespace typein::tool
