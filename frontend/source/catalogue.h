#pragma once

#include "frontend/source/load.h"

namespace typein::frontend {

// The files of each disk that is given or made, as text; nothing for a lone program. Throws ir::InputError.
std::optional<std::string> catalogueOf(const std::vector<InputFile>& files, const LoadOptions& options);

}  // namespace typein::frontend
