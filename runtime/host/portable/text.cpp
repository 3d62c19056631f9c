#include "runtime/host/portable/text.h"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace typein::host {

void appendUtf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  int following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> following) | (character >> (6 * following)));
  while (following-- > 0)
    text += static_cast<char>(0x80 | ((character >> (6 * following)) & 0x3F));
}

std::size_t utf8Length(char first) {
  const auto byte = static_cast<unsigned char>(first);
  if (byte < 0xC2 || byte > 0xF4) return 1;
  return byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
}

char32_t takeUtf8(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const std::size_t length = utf8Length(text.front());
  text.remove_prefix(1);
  if (length == 1) return first < 0x80 ? first : kBadCharacter;

  char32_t character = first & (0x7F >> length);
  for (std::size_t taken = 1; taken < length; ++taken) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return kBadCharacter;
    character = character << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  return character;
}

void complain(std::string_view program, std::string_view message) {
  std::fprintf(stderr, "%s: %s\n", std::string(program).c_str(), std::string(message).c_str());
}

std::string describeFailure(std::string_view action, std::string_view path) {
  const char* reason = std::strerror(errno);
  return "cannot " + std::string(action) + " " + std::string(path) + ": " + reason;
}

}  // namespace typein::host
