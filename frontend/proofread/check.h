// Lints a file that is in memory: all that `typein lint` says of it.
#pragma once

#include "frontend/proofread/misreading.h"
#include "frontend/source/load.h"
#include "ir/lint/lint.h"

namespace typein::frontend {

struct Checked {
  static constexpr int kHasFindings = 1;

  std::vector<lint::Report> reports;  // One for each program that has findings.
  std::vector<std::string> notes;     // Whole messages, as in Inputs.
  std::vector<std::string> failures;  // Why the file, or a program of it, could not be read.
  int status = 0;
};

// Throws nothing.
Checked checkFile(const InputFile& file, const LoadOptions& options, std::span<const lint::Rule* const> rules);

// As lint::findNeighbours, but a program's own commands may show that it is for ProDOS.
std::vector<lint::Neighbours> neighboursOf(std::span<const ir::Program> programs, std::span<const abi::Disk> disks);

// The source, whose rows the misreading is in, gains a position for it.
lint::Finding findingOf(const Misreading& misreading, ir::Source& source);

// Adds them to the findings on the mended listing.
void addMisreadings(const std::vector<Misreading>& misreadings, lint::Report& report);

}  // namespace typein::frontend
