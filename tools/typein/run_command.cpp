// `typein run`, and its cache of executables.
#include "ir/core/input_error.h"
#include "tools/typein/files.h"
#include "tools/typein/pipeline.h"
#include "tools/typein/toolchain.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

namespace typein::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCachedPrograms = 100;

fs::path cacheFolder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/') return fs::path(cache) / "typein";
  const char* home = std::getenv("HOME");
  return home && *home ? fs::path(home) / ".cache/typein" : fs::path();
}

// Names everything that the executable depends on, typein itself included.
std::string cacheName(const Application& application, const BuildOptions& options) {
  const frontend::Inputs& inputs = application.inputs;
  abi::Manifest all{
      application.title, {}, static_cast<std::uint32_t>(inputs.start), inputs.disks, application.settings};
  for (const ir::Source& source : inputs.programs)
    all.programs.push_back({source.name, source.file, source.image, source.rows});
  const abi::Bytes bytes = abi::serialise(all);
  std::string key(bytes.begin(), bytes.end());
  key += fmt::format("{} {} {}", options.optimisation, options.debug, options.debug ? fs::current_path().string() : "");
  for (const fs::path& file : {ownExecutable(), runtimeArchive(ir::traitsOf(inputs.dialect))})
    key += fmt::format("{} {} {}", file.string(), fs::file_size(file),
                       fs::last_write_time(file).time_since_epoch().count());
  return fmt::format("{:016x}", std::hash<std::string>()(key));
}

void forgetOldest(const fs::path& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> programs;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
    programs.emplace_back(entry.last_write_time(ignored), entry.path());
  std::ranges::sort(programs, std::ranges::greater());
  for (std::size_t i = kCachedPrograms; i < programs.size(); ++i)
    fs::remove(programs[i].second, ignored);
}

// The cache only saves time, so a failure to fill it is no error.
void remember(const fs::path& path, const std::string& executable) {
  std::error_code failed;
  fs::create_directories(path.parent_path(), failed);
  if (failed) return;
  try {
    writeOutput(path, executable, true);
  } catch (const ir::InputError&) {
    return;
  }
  forgetOldest(path.parent_path());
}

// Returns only if it fails.
void become(const fs::path& executable, const std::vector<std::string>& arguments) {
  std::fflush(nullptr);
  execv(executable.c_str(), argumentPointers(arguments).data());
}

}  // namespace

int runCommand(const BuildOptions& options, const std::vector<std::string>& programArguments) {
  Application application = loadApplication(options);
  std::vector<std::string> arguments{application.title};
  arguments.insert(arguments.end(), programArguments.begin(), programArguments.end());

  const fs::path folder = cacheFolder();
  const fs::path cached = folder / cacheName(application, options);
  if (!folder.empty()) become(cached, arguments);

  const std::string executable = buildExecutable(compile(std::move(application), options), options);
  if (!folder.empty()) {
    remember(cached, executable);
    become(cached, arguments);
  }
  // With no cache to run it from, it runs from memory.
  const int memory = memfd_create("typein", MFD_CLOEXEC);
  if (write(memory, executable.data(), executable.size()) == std::ssize(executable))
    become(fmt::format("/proc/self/fd/{}", memory), arguments);
  throw ir::InputError(fmt::format("typein: error: cannot start the program: {}", std::strerror(errno)));
}

}  // namespace typein::tool
