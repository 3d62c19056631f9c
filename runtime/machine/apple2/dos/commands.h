// What DOS's commands do.
#pragma once

#include "runtime/machine/apple2/dos/command_line.h"
#include "runtime/machine/apple2/dos/files.h"

namespace typein::apple2::dos {

// Carries out the line at 512. False if it is not a command.
bool performCommandLine();

// Opens the file that a command names, on the drive that was last named, closing it first if it is open. With a type,
// a missing file is made. These give null, or false, after an error.
OpenFile* openNamed(const std::string& name, std::optional<disk::Dos33::FileType> create = std::nullopt);
bool requireType(OpenFile* file, disk::Dos33::FileType type);
bool requireDrive();

void abandon(OpenFile* file, Error error);  // Closes it, and fails.

void printCatalogue();
void buildBuffers();  // Puts HIMEM below them.

// The commands that move programs and memory.
void load(const Arguments& arguments);
void loadAndRun(const Arguments& arguments);
void save(const Arguments& arguments);
void loadBinary(const Arguments& arguments);
void runBinary(const Arguments& arguments);
void saveBinary(const Arguments& arguments);

}  // namespace typein::apple2::dos
