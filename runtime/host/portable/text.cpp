#include "runtime/host/portable/text.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace typein::host {

std::size_t utf8Length(char first) {
  const auto byte = static_cast<unsigned char>(first);
  if (byte < 0xC2 || byte > 0xF4) return 1;
  return byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

void complain(std::string_view program, std::string_view message) {
  std::fprintf(stderr, "%s: %s\n", std::string(program).c_str(), std::string(message).c_str());
}

std::string describeFailure(std::string_view action, std::string_view path) {
  const char* reason = std::strerror(errno);
  return "cannot " + std::string(action) + " " + std::string(path) + ": " + reason;
}

std::string describeMissingDisk(std::size_t number, std::size_t count) {
  return "there is no disk " + std::to_string(number) + ": the program has " + std::to_string(count);
}

}  // namespace typein::host
