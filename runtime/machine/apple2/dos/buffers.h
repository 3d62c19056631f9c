// DOS's file buffers, below its own memory. No file depends on them here, but fast loaders read a file's list of
// sectors from its buffer, and callers of the file manager look along the chain for a free one.
#pragma once

#include "runtime/machine/apple2/dos/files.h"

namespace typein::apple2::dos {

void buildBuffers();   // Puts HIMEM below them.
Address lastBuffer();  // Where its name is.

// A command takes the last that is free, and leaves its three parts' addresses in the file manager's list.
void takeBuffer(OpenFile& file);
void releaseBuffer(const OpenFile& file);

void fillBuffer(const OpenFile& file);  // With the sectors that hold its position.

}  // namespace typein::apple2::dos
