// The user's files, read whole.
#pragma once

#include "frontend/tokenise/text.h"

namespace typein::frontend {

struct InputFile {
  std::string path;
  Bytes bytes;
  std::string folder;  // If the user named the folder, and not this file.
};

// A folder gives the files that are directly in it, in order of name. Throws ir::InputError.
std::vector<InputFile> readInputs(const std::vector<std::string>& paths, std::vector<std::string>& notes);

// The message of an error in one file of many, as a warning that the rest go on without it.
std::string leftOutNote(std::string error);

std::string baseName(std::string_view path);
std::string extensionOf(std::string_view path);  // In capitals, without the dot.

}  // namespace typein::frontend
