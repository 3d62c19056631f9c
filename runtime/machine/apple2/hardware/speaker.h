// The speaker. All sound, the bell's too, is made of its clicks.
#pragma once

#include "runtime/machine/apple2/clock.h"
#include "runtime/sound/speaker.h"

namespace typein::apple2 {

constinit inline sound::Speaker speaker{sound::Sampler(kCyclesPerSecond)};

}  // namespace typein::apple2
