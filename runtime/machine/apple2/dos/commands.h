// What DOS's commands do.
#pragma once

#include "runtime/basic/microsoft/service.h"
#include "runtime/machine/apple2/dos/command_line.h"
#include "runtime/machine/apple2/dos/files.h"

namespace typein::apple2::dos {

void initialiseCommands();
std::span<const microsoft::Service> commandRoutines();  // Each takes its arguments from DOS's variables.
bool isReplacedRoutine(Address address);  // The program's own code begins there, and is run for a command.
void performNumberedCommand();

// Carries out the line at 512. False if it is not a command.
bool performCommandLine();

// Opens the file that a command names, on the drive that was last named, closing it first if it is open. With a type,
// a missing file is made. These give null, or false, after an error.
OpenFile* openNamed(const std::string& name, std::optional<disk::Dos33::FileType> create = std::nullopt);
bool requireType(OpenFile* file, disk::Dos33::FileType type);
bool requireDrive();
void noteRequest(int slot, int number);  // In DOS's request to RWTS, where programs look for the drive last used.

void abandon(OpenFile* file, Error error);  // Closes it, and fails.

// The commands that move programs and memory.
void load(const Arguments& arguments);
void loadAndRun(const Arguments& arguments);
void save(const Arguments& arguments);
void loadBinary(const Arguments& arguments);
void runBinary(const Arguments& arguments);
void saveBinary(const Arguments& arguments);

}  // namespace typein::apple2::dos
