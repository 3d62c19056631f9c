// UTF-8, and messages for the user.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace typein::host {

constexpr char32_t kBadCharacter = U'\uFFFD';

void appendUtf8(std::string& text, char32_t character);

// The length of the sequence that begins with this byte; 1 for a byte that begins none.
std::size_t utf8Length(char first);

// Takes one character off the front of a text that is not empty. A stray byte is kBadCharacter.
char32_t takeUtf8(std::string_view& text);

// Writes "PROGRAM: MESSAGE" on standard error.
void complain(std::string_view program, std::string_view message);

// "cannot ACTION PATH: REASON", with the reason that errno holds.
std::string describeFailure(std::string_view action, std::string_view path);

}  // namespace typein::host
