// Which programs of a disk start one another.
#pragma once

#include "ir/analysis/disk_uses.h"

namespace typein::analysis {

struct ProgramLinks {
  struct Link {
    std::size_t from = 0;
    DiskUse use;
    int to = ir::kNone;   // The program that it starts, if its name is one of theirs.
    std::string namedIn;  // The text file that gives that name, if the program does not.
  };

  std::vector<Link> links;      // One for each use of a file in code that can run, and each program that it may start.
  std::vector<bool> reachable;  // From the first program, by the names that are known.
};

ProgramLinks linkPrograms(const std::vector<ir::Program>& programs, std::size_t start,
                          const std::vector<abi::Disk>& disks);

}  // namespace typein::analysis
