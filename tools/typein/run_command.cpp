// `typein run`, once or with --watch.
#include "ir/core/input_error.h"
#include "tools/typein/cache.h"
#include "tools/typein/files.h"
#include "tools/typein/toolchain.h"
#include "tools/typein/watched_files.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace typein::tool {
namespace {

using Arguments = std::vector<std::string>;

constexpr std::chrono::milliseconds kLookInterval{100};

volatile std::sig_atomic_t endingSignal = 0;

// Returns only if it fails, with the reason.
std::string become(const Executable& executable, const std::string& title, Arguments arguments) {
  arguments.insert(arguments.begin(), title);
  const std::vector<char*> words = argumentPointers(arguments);
  std::fflush(nullptr);
  if (!executable.file.empty()) execv(executable.file.c_str(), words.data());
  // With no cache to run it from, it runs from memory.
  const int memory = memfd_create("typein", MFD_CLOEXEC);
  if (write(memory, executable.bytes.data(), executable.bytes.size()) == std::ssize(executable.bytes))
    fexecve(memory, words.data(), environ);
  return fmt::format("typein: error: cannot start the program: {}", std::strerror(errno));
}

class Watcher {
public:
  Watcher(const BuildOptions& buildOptions, const Arguments& programArguments)
      : options(buildOptions), arguments(programArguments) {}

  // Until a signal comes.
  void run() {
    sources.add(options.input.files);
    while (endingSignal == 0) {
      start();
      waitForChange();
      stop();
    }
  }

private:
  void start() {
    neighbours = {};
    try {
      Application application = loadApplication(options);
      sources.add(application.files);
      const std::string title = application.title;
      spawn(cachedExecutable(std::move(application), options), title);
    } catch (const ir::InputError& error) {
      tell(error.what());
      for (const std::string& file : options.input.files)
        neighbours.add({std::filesystem::absolute(file).parent_path()});
      tellWaiting();
    }
  }

  void spawn(const Executable& executable, const std::string& title) {
    std::fflush(nullptr);
    program = fork();
    if (program < 0)
      throw ir::InputError(fmt::format("typein: error: cannot start a process: {}", std::strerror(errno)));
    if (program > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::signal(SIGTERM, SIG_DFL);
    if (endingSignal == 0) fmt::print(stderr, "{}\n", become(executable, title, arguments));
    _exit(ir::InputError::kCannotCompile);
  }

  void waitForChange() {
    while (endingSignal == 0 && !sources.takeChange() && !neighbours.takeChange()) {
      std::this_thread::sleep_for(kLookInterval);
      if (program > 0 && waitpid(program, nullptr, WNOHANG) == program) {
        program = 0;
        tellWaiting();
      }
    }
  }

  // On SIGTERM a program keeps its saves and gives the terminal back.
  void stop() {
    if (program <= 0) return;
    kill(program, SIGTERM);
    while (waitpid(program, nullptr, 0) < 0 && errno == EINTR) {
    }
    program = 0;
  }

  static void tellWaiting() {
    if (endingSignal == 0) fmt::print(stderr, "typein: waiting for a change; Ctrl-C ends\n");
  }

  const BuildOptions& options;
  const Arguments& arguments;
  WatchedFiles sources;
  WatchedFiles neighbours;  // After a failure, which may lie in an included file that is not known yet.
  pid_t program = 0;
};

int watch(const BuildOptions& options, const Arguments& arguments) {
  // Any other fault may be mended by the next save, but a name that is mistyped never will be.
  for (const std::string& file : options.input.files)
    if (!std::filesystem::exists(file)) loadApplication(options);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, [](int caught) { endingSignal = caught; }) == SIG_IGN) std::signal(signal, SIG_IGN);
  Watcher(options, arguments).run();
  std::signal(endingSignal, SIG_DFL);
  return std::raise(endingSignal);
}

}  // namespace

int runCommand(const BuildOptions& options, const Arguments& programArguments) {
  if (options.watches) return watch(options, programArguments);
  Application application = loadApplication(options);
  const std::string title = application.title;
  throw ir::InputError(become(cachedExecutable(std::move(application), options), title, programArguments));
}

}  // namespace typein::tool
