#include "runtime/host/launch.h"

#include "runtime/host/native/rom_folder.h"
#include "runtime/host/native/save_folder.h"
#include "runtime/host/native/sdl/speaker.h"
#include "runtime/host/native/sdl/window.h"
#include "runtime/host/native/signals.h"
#include "runtime/host/native/terminal/terminal.h"
#include "runtime/host/portable/display_host.h"
#include "runtime/host/portable/stream_host.h"
#include "runtime/host/portable/text.h"
#include "runtime/host/portable/trace_host.h"

#include <sys/stat.h>
#include <unistd.h>

namespace typein::host {
namespace {

bool areSameFile(const std::string& one, const std::string& other) {
  struct stat first{};
  struct stat second{};
  if (one.empty() || other.empty()) return false;
  if (stat(one.c_str(), &first) != 0 || stat(other.c_str(), &second) != 0) return one == other;
  return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

std::string findOverwrite(const Options& options, const Identity& identity) {
  std::vector<std::string> taken = identity.inputFiles;
  taken.push_back(options.keysFile);
  const std::size_t inputs = taken.size();
  for (const std::string* output : {&options.traceFile, &options.recordKeysFile, &options.memoryFile,
                                    &options.screenshotFile, &options.audioFile, &options.coverageFile}) {
    for (std::size_t index = 0; index < taken.size(); ++index)
      if (areSameFile(*output, taken[index]))
        return *output + (index < inputs ? " is an input, and will not be overwritten" : " is named for two outputs");
    taken.push_back(*output);
  }
  return {};
}

// Input from a pipe also makes a filter of the program, so that `echo 5 | ./sieve` prints its answer and is done.
DisplayKind chooseDisplay(const Options& options) {
  if (options.display != DisplayKind::Auto) return options.display;
  const bool hasKeys = isatty(STDIN_FILENO) != 0 || !options.keysFile.empty();
  return hasKeys && outputIsTerminal() ? DisplayKind::Terminal : DisplayKind::Stream;
}

std::unique_ptr<CommonHost> heedingSignals(std::unique_ptr<CommonHost> host) {
  host->heed(std::make_unique<QuitSignals>());
  return host;
}

std::unique_ptr<CommonHost> makeHost(Console& console, const Options& options, const Identity& identity) {
  if (!options.traceFile.empty()) return heedingSignals(std::make_unique<TraceHost>(console, options));
  const DisplayKind kind = chooseDisplay(options);
  if (kind == DisplayKind::Stream) return heedingSignals(std::make_unique<StreamHost>(console, options));
  Devices devices;
  devices.display = kind == DisplayKind::Window ? makeWindow(identity.title) : makeTerminal();
  if (!options.mute) devices.speaker = makeSpeaker();
  return makeDisplayHost(console, options, std::move(devices));
}

}  // namespace

Launch launch(int argc, char** argv, Console& console, const Identity& identity) {
  Options options;
  std::string problem = parseOptions({argv, argv + argc}, options);
  if (problem.empty() && options.help) {
    std::fputs(helpText(options.program, identity.title, console.info().name).c_str(), stdout);
    return {};
  }
  problem = problem.empty() ? findOverwrite(options, identity) : problem + "; see --help";
  if (problem.empty() && !options.romFolder.empty()) problem = readRomFolder(options.romFolder, console.info());
  if (!problem.empty()) {
    complain(options.program, problem);
    return {.status = kStatusWrongUsage};
  }

  std::unique_ptr<CommonHost> host = makeHost(console, options, identity);
  if (!options.saveFolder.empty() || !options.isRepeatable()) {
    const std::string folder = options.saveFolder.empty() ? defaultSaveFolder() : options.saveFolder;
    host->keepSavesIn(std::make_unique<SaveFolder>(folder, identity, console.diskUpdater()));
  }
  return launchWith(std::move(host), options);
}

}  // namespace typein::host
