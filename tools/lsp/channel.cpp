#include "tools/lsp/channel.h"

#include "frontend/tokenise/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <poll.h>
#include <unistd.h>

namespace typein::lsp {
namespace {

constexpr std::size_t kLongestHeader = 4096;
constexpr std::size_t kLongestMessage = 64 << 20;
constexpr std::string_view kEndOfHeader = "\r\n\r\n";

std::optional<std::uint32_t> lengthIn(const std::string& header) {
  constexpr std::string_view kName = "CONTENT-LENGTH:";
  const std::size_t at = header.find(kName);
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(header).substr(at + kName.size());
  return frontend::parseNumber(frontend::trimmed(rest.substr(0, rest.find('\r'))));
}

}  // namespace

bool Channel::readMore() {
  std::array<char, 1 << 16> buffer{};
  ssize_t count = 0;
  do {
    count = read(STDIN_FILENO, buffer.data(), buffer.size());
  } while (count < 0 && errno == EINTR);
  if (count > 0) unread.append(buffer.data(), count);
  return count > 0;
}

std::optional<std::string> Channel::receive() {
  while (unread.find(kEndOfHeader) == std::string::npos && unread.size() < kLongestHeader)
    if (!readMore()) return std::nullopt;
  const std::size_t headerSize = unread.find(kEndOfHeader);
  const std::optional<std::uint32_t> length =
      lengthIn(frontend::upperCase(unread.substr(0, std::min(headerSize, kLongestHeader))));
  if (headerSize == std::string::npos || !length || *length > kLongestMessage) {
    fmt::print(stderr, "typein: error: a message must begin with Content-Length, and be under 64 MB\n");
    return std::nullopt;
  }
  const std::size_t start = headerSize + kEndOfHeader.size();
  while (unread.size() < start + *length)
    if (!readMore()) return std::nullopt;
  std::string message = unread.substr(start, *length);
  unread.erase(0, start + *length);
  return message;
}

bool Channel::hasInputWithin(int milliseconds) const {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return !unread.empty() || (poll(&input, 1, milliseconds) > 0 && (input.revents & POLLIN) != 0);
}

void Channel::send(std::string_view message) {
  fmt::print("Content-Length: {}\r\n\r\n{}", message.size(), message);
  std::fflush(stdout);
}

}  // namespace typein::lsp
