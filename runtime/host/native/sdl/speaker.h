// Live sound. SDL2 is loaded at the first sound that is not silence; without it or a device, nothing is heard or said.
#pragma once

#include "runtime/host/portable/display.h"

#include <memory>

namespace typein::host {

std::unique_ptr<Speaker> makeSpeaker();

}  // namespace typein::host
