#include "backends/c/emit.h"
#include "backends/llvm/compile.h"
#include "backends/port/port.h"
#include "frontend/source/disk_output.h"
#include "ir/core/print.h"
#include "tools/typein/files.h"
#include "tools/typein/machine_files.h"
#include "tools/typein/web_page.h"

#include <fmt/core.h>
#include <utility>

namespace typein::tool {

static std::string defaultOutput(const Application& application, Emit emit) {
  switch (emit) {
  case Emit::Executable:
    return application.title;
  case Emit::Object:
    return application.title + ".o";
  case Emit::C:
  case Emit::Port:
    return application.title + ".c";
  case Emit::Html:
    return application.title + ".html";
  case Emit::Tokens:
    return application.title + std::string(ir::traitsOf(application.inputs.dialect).files.usualExtension);
  case Emit::Disk:
    return application.title + frontend::usualDiskExtension(application.inputs);
  default:
    return "-";
  }
}

// A .o is a tape for the ZX80, and an object file for the others, so it is settled once the inputs are read.
static Emit formOfName(const std::string& output) {
  const std::string extension = frontend::extensionOf(output);
  if (frontend::isAmong(extension, "HTML HTM")) return Emit::Html;
  if (frontend::isAmong(extension, "PRG 80") || frontend::contains(frontend::upperCase(output), "#FC0801"))
    return Emit::Tokens;
  if (frontend::dialectOfDisk(extension)) return Emit::Disk;
  if (extension == "C") return Emit::C;
  if (extension == "LL") return Emit::Llvm;
  if (extension == "O") return Emit::Object;
  if (frontend::isAmong(extension, "BAS P00 T64 TAP G64 D13 WOZ NIB WAV ZIP GZ"))
    failUsage(output +
              " is named as a kind of file that typein does not build; `typein list` gives a listing, and --emit "
              "chooses what to make whatever the name");
  return Emit::Executable;
}

static std::optional<ir::Dialect> dialectOfName(const std::string& output) {
  const std::string extension = frontend::extensionOf(output);
  if (extension == "PRG") return ir::Dialect::C64;
  return extension == "80" ? ir::Dialect::Zx80 : frontend::dialectOfDisk(extension);
}

static void requireOneDisk(const frontend::Inputs& inputs) {
  if (const ir::Traits& traits = ir::traitsOf(inputs.dialect); !traits.hasDisks())
    failUsage(fmt::format("the {} has no disks; --emit tokens writes a tape", traits.machine));
  if (inputs.disks.size() != 1)
    failUsage(fmt::format("--emit disk writes one disk, and {} are given", inputs.disks.size()));
}

static std::string portOf(Application application, BuildOptions options) {
  const abi::Settings& settings = application.settings;
  if (!settings.pokes.empty() || settings.firstLine != abi::kNone || settings.stopAfter != abi::kNone)
    failUsage("a port has no machine to poke, load, start part-way or stop; use --emit c");
  frontend::Inputs& inputs = application.inputs;
  inputs.programs = {inputs.programs[std::exchange(inputs.start, 0)]};
  options.fastMath = true;
  return port::emitPort(lower(std::move(application), options).programs.front());
}

static std::string product(Application application, const BuildOptions& options, const std::string& output) {
  if (options.emit == Emit::Tokens) return tokensFile(std::move(application), options);
  if (options.emit == Emit::Disk) return diskImageFile(std::move(application), options, output);
  if (options.emit == Emit::Port) return portOf(std::move(application), options);
  const ir::Module module = lower(std::move(application), options);
  switch (options.emit) {
  case Emit::Ir:
    return ir::print(module) + native::print(compile(module, options));
  case Emit::Llvm:
    return backend::compileLlvmText(compile(module, options), {.debug = options.debug});
  case Emit::Object:
    return backend::compileObject(compile(module, options), {.debug = options.debug});
  case Emit::C:
    return backend::emitC(compile(module, options));
  case Emit::Html:
    return buildWebPage(module, options);
  default:
    return buildExecutable(module, options);
  }
}

int buildCommand(BuildOptions options) {
  if (!options.namesForm) options.emit = formOfName(options.output);
  frontend::LoadOptions& load = options.input.load;
  if (options.emit == Emit::Disk || options.emit == Emit::Tokens) {
    load.likelyDialect = dialectOfName(options.output);
    options.quiet = true;  // Nothing is compiled.
  }
  if (options.emit == Emit::Disk) load.oneDisk = frontend::extensionOf(options.output);
  load.needsProgram = options.emit != Emit::Disk;
  if (options.isStatic && options.emit != Emit::Executable) failUsage("--static is only for an executable");
  Application application = loadApplication(options);
  const ir::Dialect dialect = application.inputs.dialect;
  if (!options.namesForm && options.emit == Emit::Object && ir::traitsOf(dialect).files.usualExtension == ".o")
    options.emit = Emit::Tokens;
  if (!options.namesForm && load.likelyDialect.value_or(dialect) != dialect)
    failUsage(fmt::format("{} is named as a file of the {}, and the program is for the {}", options.output,
                          ir::traitsOf(*load.likelyDialect).machine, ir::traitsOf(dialect).machine));
  if (options.emit == Emit::Disk) requireOneDisk(application.inputs);
  const std::string output = options.output.empty() ? defaultOutput(application, options.emit) : options.output;
  refuseToOverwrite(output, application.files);
  writeOutput(output, product(std::move(application), options, output), options.emit == Emit::Executable);
  return 0;
}

}  // namespace typein::tool
