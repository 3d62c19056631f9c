#include "frontend/source/input_file.h"

#include "frontend/tokenise/listing.h"
#include "ir/core/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace typein::frontend {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = 1 << 20;  // Five times a disk.
constexpr std::size_t kLargestInput = 8 << 20;
constexpr std::size_t kMostFilesInFolder = 256;

[[noreturn]] void cannotRead(const std::string& path, std::string_view why) {
  throw ir::InputError(diagnostic(path, {}, "error", fmt::format("cannot read it: {}", why)),
                       ir::InputError::kUsageOrUnreadable);
}

// Reads only up to the limit, because a device or a pipe may never end.
Bytes readFile(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) cannotRead(path, std::strerror(errno));
  Bytes bytes(kLargestFile + 1);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) cannotRead(path, std::strerror(errno));
  if (bytes.size() > kLargestFile)
    refuse(path, "the file is larger than 1 MB, which is too big for any listing, tape or disk of these machines");
  bytes.shrink_to_fit();
  return bytes;
}

std::vector<std::string> filesIn(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_regular_file(ignored) && !entry->path().filename().string().starts_with('.'))
      paths.push_back(entry->path().string());
    if (paths.size() > kMostFilesInFolder)
      refuse(folder,
             fmt::format("the folder has more than {} files, which is too many for a disk", kMostFilesInFolder));
  }
  if (error) cannotRead(folder, error.message());
  if (paths.empty()) refuse(folder, "the folder has no files");
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

std::vector<InputFile> readInputs(const std::vector<std::string>& paths, std::vector<std::string>& notes) {
  std::vector<InputFile> files;
  std::size_t total = 0;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const std::string folder = fs::is_directory(path, ignored) ? path : "";
    for (const std::string& file : folder.empty() ? std::vector{path} : filesIn(folder)) {
      try {
        files.push_back({file, readFile(file), folder});
        total += files.back().bytes.size();
      } catch (const ir::InputError& error) {
        if (folder.empty()) throw;
        notes.push_back(leftOutNote(error.what()));
      }
      if (total > kLargestInput) refuse(path, "the files together are larger than 8 MB");
    }
  }
  return files;
}

std::string baseName(std::string_view path) {
  path = path.substr(0, path.find_last_not_of('/') + 1);
  return std::string(path.substr(path.find_last_of('/') + 1));
}

std::string extensionOf(std::string_view path) {
  const std::string name = baseName(path);
  const std::size_t dot = name.find_last_of('.');
  return dot == std::string::npos ? "" : upperCase(name.substr(dot + 1));
}

std::string leftOutNote(std::string error) {
  constexpr std::string_view kError = ": error: ";
  if (const std::size_t at = error.find(kError); at != std::string::npos)
    error.replace(at, kError.size(), ": warning: left out: ");
  return error;
}

}  // namespace typein::frontend
