// The runtime that is installed beside typein, and the other programs that a build needs.
#pragma once

#include "ir/core/traits.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace typein::tool {

std::filesystem::path ownExecutable();
std::filesystem::path installation();  // The folder that has bin, include and lib.
std::filesystem::path runtimeArchive(const ir::Traits& traits);

// An argv that points into the words.
std::vector<char*> argumentPointers(const std::vector<std::string>& command);

// Runs a program from PATH, with no shell. Throws if it fails, or names its Debian package if it is missing.
void runTool(const std::vector<std::string>& command, std::string_view package);

enum class CLibrary : std::uint8_t { Shared, Static };

// Gives the bytes of the executable.
std::string link(const std::vector<std::string>& objects, const ir::Traits& traits, bool keepSymbols, CLibrary library);

}  // namespace typein::tool
