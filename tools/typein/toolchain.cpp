#include "tools/typein/toolchain.h"

#include "ir/core/input_error.h"
#include "tools/typein/files.h"

#include <cerrno>
#include <cstring>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace typein::tool {

namespace fs = std::filesystem;

fs::path ownExecutable() {
  return fs::read_symlink("/proc/self/exe");
}

fs::path installation() {
  return ownExecutable().parent_path().parent_path();
}

fs::path runtimeArchive(const ir::Traits& traits) {
  fs::path archive = installation() / "lib/typein" / fmt::format("libtypein-{}.a", traits.name);
  if (!fs::exists(archive))
    throw ir::InputError(fmt::format("typein: error: the runtime {} is missing; reinstall typein", archive.string()));
  return archive;
}

std::vector<char*> argumentPointers(const std::vector<std::string>& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command)
    words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

// Some tools say nothing when they cannot write.
static bool temporaryFolderIsFull() {
  constexpr std::uintmax_t kLittleRoom = 4 << 20;
  std::error_code failed;
  return fs::space(temporaryFolder(), failed).available < kLittleRoom && !failed;
}

static std::string describeFailure(int waitStatus) {
  std::string text = WIFSIGNALED(waitStatus) ? fmt::format("was ended by a signal: {}", strsignal(WTERMSIG(waitStatus)))
                                             : fmt::format("failed with status {}", WEXITSTATUS(waitStatus));
  if (temporaryFolderIsFull())
    text += fmt::format("; the temporary folder {} is full, and TMPDIR can name another", temporaryFolder().string());
  return text;
}

void runTool(const std::vector<std::string>& command, std::string_view package) {
  const std::vector<char*> words = argumentPointers(command);
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, words.front(), nullptr, nullptr, words.data(), environ))
    throw ir::InputError(fmt::format("typein: error: cannot run {}: {}{}", command.front(), std::strerror(error),
                                     error == ENOENT ? fmt::format("; install the package {}", package) : ""));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0) throw ir::InputError(fmt::format("typein: error: {} {}", command.front(), describeFailure(status)));
}

// As a rule the C library stays dynamic, so that a program can load SDL when it opens a window.
std::string link(const std::vector<std::string>& objects, const ir::Traits& traits, bool keepSymbols,
                 CLibrary library) {
  const ScratchFolder scratch;
  std::vector<std::string> command{"cc", "-o", scratch / "program"};
  for (std::size_t i = 0; i < objects.size(); ++i) {
    command.push_back(scratch / fmt::format("part{}.o", i));
    writeOutput(command.back(), objects[i]);
  }
  command.insert(command.end(), {runtimeArchive(traits), "-l:libstdc++.a", "-static-libgcc", "-lm", "-no-pie",
                                 "-Wl,--gc-sections,-z,noseparate-code"});
  if (library == CLibrary::Static) command.insert(command.end(), {"-static", "-Wl,--wrap=dlopen,--wrap=dlerror"});
  if (!keepSymbols) command.emplace_back("-s");
  runTool(command, "g++");
  return readFile(scratch / "program");
}

}  // namespace typein::tool
