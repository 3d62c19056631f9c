// --display terminal
#pragma once

#include "runtime/host/portable/display.h"

#include <memory>

namespace typein::host {

bool outputIsTerminal();  // And one that can be drawn on.

std::unique_ptr<Display> makeTerminal();

}  // namespace typein::host
