// The files that options name.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace typein::host {

// Nothing if the file cannot be read or is longer than any script or disk; errno then says why.
std::optional<std::string> readFile(const std::string& path);

// Opened before the program starts, so that a wrong path costs no play. A failed write is told once, by close.
class OutputFile {
public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { close(); }

  // Both give what went wrong, or an empty string. An empty path opens nothing, and "-" is standard output.
  std::string open(const std::string& name);
  std::string close();

  bool isOpen() const { return file != nullptr; }
  void write(std::string_view text);
  void write(std::span<const std::uint8_t> bytes);
  void flush();
  void overwriteStart(std::span<const std::uint8_t> bytes);  // Does nothing to a pipe.

private:
  void noteFailure();

  std::FILE* file = nullptr;
  std::string path;
  std::string failure;
};

}  // namespace typein::host
