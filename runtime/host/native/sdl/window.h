// --display window
#pragma once

#include "runtime/host/portable/display.h"

#include <memory>

namespace typein::host {

std::unique_ptr<Display> makeWindow(const std::string& title);

}  // namespace typein::host
