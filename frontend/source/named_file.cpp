#include "frontend/source/named_file.h"

#include "frontend/source/input_file.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace typein::frontend {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> inAnyCase(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return path;
  const std::string wanted = upperCase(path.filename().string());
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator(); entry.increment(error))
    if (upperCase(entry->path().filename().string()) == wanted) return path.parent_path() / entry->path().filename();
  return std::nullopt;
}

}  // namespace

std::string findBeside(std::string name, const std::vector<std::string>& otherFiles) {
  std::ranges::replace(name, '\\', '/');
  for (const fs::path other : otherFiles)
    if (const std::optional<fs::path> found = inAnyCase(other.parent_path() / name)) return *found;
  return fs::path(otherFiles.front()).parent_path() / name;
}

std::string absolutePath(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved.string();
}

std::optional<Bytes> readNamedFile(const std::string& path, std::string& whyNot) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size > kLargestFile) {
    whyNot = error ? error.message() : "it is larger than 1 MB";
    return std::nullopt;
  }
  Bytes bytes(size);
  std::ifstream file(path, std::ios::binary);
  if (file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) return bytes;
  whyNot = std::strerror(errno);
  return std::nullopt;
}

}  // namespace typein::frontend
