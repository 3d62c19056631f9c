// From the bytes of a text file, however it was saved, to its rows.
#pragma once

#include "frontend/tokenise/image.h"

namespace typein::frontend {

// UTF-8 rows with no control codes but tab; nothing if the bytes are not text.
std::optional<std::vector<std::string>> decodeText(ByteView bytes);

}  // namespace typein::frontend
