// From the files that the user names to the programs and disks in them.
#pragma once

#include "frontend/source/input_file.h"
#include "frontend/tokenise/tokenise.h"
#include "ir/core/source.h"
#include "ir/core/traits.h"
#include "runtime/abi/manifest.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace typein::frontend {

struct LoadOptions {
  std::optional<ir::Dialect> dialect;
  std::string start;        // --start
  int ramKilobytes = 16;    // --ram
  std::size_t listing = 0;  // --listing
  bool prodos = false;      // Loose files for the Apple go on a ProDOS volume.

  // For a disk that is to be written: the extension of its name in capitals, or none. Every file goes on that one disk,
  // and one that cannot is an error.
  std::optional<std::string> oneDisk;
  std::optional<ir::Dialect> likelyDialect;  // For listings that leave it in doubt.
  bool needsProgram = true;                  // Without it, Inputs may have none.
};

struct Inputs {
  ir::Dialect dialect = ir::kUsualDialect;
  std::vector<ir::Source> programs;  // Those of every disk too. At least one, with `needsProgram`.
  std::size_t start = 0;
  std::vector<abi::Disk> disks;        // Several listings, or a folder, make one. A lone listing makes none.
  std::optional<std::size_t> newDisk;  // Which that is.
  std::vector<std::string> notes;  // Whole messages for standard error: a doubtful dialect, a file that was skipped.
};

// The files are one application. With none, it is an empty program and a blank disk. Throws ir::InputError.
Inputs load(const std::vector<std::string>& files, const LoadOptions& options);

// The same for files that are already in memory.
Inputs loadFiles(const std::vector<InputFile>& files, const LoadOptions& options);

// Text from which `load` makes the same image again, with no need of a dialect.
std::string listingOf(ir::Dialect dialect, const ir::Source& source, ListStyle style = ListStyle::Plain);

// The machine's own file for a program: --emit tokens.
std::vector<std::uint8_t> machineFile(ir::Dialect dialect, const ir::Source& source);

}  // namespace typein::frontend
