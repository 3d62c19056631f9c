/* What kernels are made of. These functions are inlined into them. */
#pragma once

#include "microsoft.h"

enum { TP_SLOTS = 1024, TP_CYCLES_SLOT = 0, TP_DEADLINE_SLOT = 1, TP_ARRAY_ALIGNMENT = 64 };
