// LIST breaks a long line over several rows. This puts them together again.
#pragma once

#include "frontend/source/rows.h"

namespace typein::frontend {

// Joins rows only where the whole listing shows that it was wrapped: at one width, or with the Apple's indent.
void unwrap(std::vector<Row>& rows);

}  // namespace typein::frontend
