// Messages for the user, and UTF-8 that arrives in pieces.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace typein::host {

// The length of the sequence that begins with this byte; 1 for a byte that begins none.
std::size_t utf8Length(char first);

// Writes "PROGRAM: MESSAGE" on standard error.
void complain(std::string_view program, std::string_view message);

// "cannot ACTION PATH: REASON", with the reason that errno holds.
std::string describeFailure(std::string_view action, std::string_view path);

std::string describeMissingDisk(std::size_t number, std::size_t count);

}  // namespace typein::host
