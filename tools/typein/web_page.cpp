#include "tools/typein/web_page.h"

#include "backends/c/emit.h"
#include "ir/core/diagnostic.h"
#include "ir/core/input_error.h"
#include "tools/typein/files.h"
#include "tools/typein/toolchain.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace typein::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCompilerPackages =
    "clang-19, with lld-19 llvm-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32";

fs::path installation() {
  return ownExecutable().parent_path().parent_path();
}

fs::path webRuntime() {
  fs::path folder = installation() / "lib/typein/wasm";
  if (!fs::exists(folder / "libtypein-common.a"))
    throw ir::InputError(fmt::format("typein: error: this typein was built without its runtime for web pages; "
                                     "install the packages binaryen and {}, and build typein again",
                                     kCompilerPackages));
  return folder;
}

std::string compileWasm(const ir::Module& module, const fs::path& runtime, bool optimises) {
  const ScratchFolder scratch;
  writeOutput(scratch / "program.c", backend::emitC(module));
  runTool({"clang-19", "--target=wasm32-wasi", "-mcpu=mvp", "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint",
           optimises ? "-O2" : "-O0", "-DTYPEIN_PLAIN_NAMES", "-I", installation() / "include", "-c",
           scratch / "program.c", "-o", scratch / "program.o"},
          kCompilerPackages);
  runTool({"clang-19", "--driver-mode=g++", "--target=wasm32-wasi", scratch / "program.o",
           runtime / fmt::format("libtypein-{}.a", module.traits->name), runtime / "libtypein-common.a",
           "-Wl,--strip-debug,--stack-first,-z,stack-size=1048576", "-o", scratch / "linked.wasm"},
          kCompilerPackages);
  // A page must not block. Asyncify lets the program's whole stack be put aside while it waits, and taken up again.
  runTool({"wasm-opt", "--asyncify", "--pass-arg=asyncify-imports@page.wait", optimises ? "-O1" : "-O0",
           scratch / "linked.wasm", "-o", scratch / "program.wasm"},
          "binaryen");
  return readFile(scratch / "program.wasm");
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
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
    const std::string name = source.name.empty() ? fs::path(source.file).filename().string() : source.name;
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

std::string buildWebPage(const ir::Module& module, bool optimises) {
  const fs::path runtime = webRuntime();
  return fillTemplate(runtime / "page.html", {{"title", asHtmlText(module.title)},
                                              {"listings", listings(module)},
                                              {"program", base64(compileWasm(module, runtime, optimises))}});
}

}  // namespace typein::tool
