#include "tools/typein/machine_files.h"

#include "frontend/source/disk_output.h"
#include "frontend/tokenise/image.h"
#include "tools/typein/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace typein::tool {
namespace {

// A ZX80's tape begins with its system variables, which RUN sets anew.
void pokeIntoProgram(Application& application, std::string_view form) {
  frontend::Inputs& inputs = application.inputs;
  const std::size_t base = ir::traitsOf(inputs.dialect).imageAddress;
  const std::size_t first = base + ir::traitsOf(inputs.dialect).files.headerSize;
  for (const abi::Poke& poke : application.settings.pokes) {
    if (inputs.programs.empty()) failUsage("there is no program to poke");
    frontend::Bytes& image = inputs.programs[inputs.start].image;
    if (poke.address < first || poke.address + poke.bytes.size() > base + image.size())
      failUsage(
          fmt::format("the bytes for address {} lie outside the program, which is at {} to {}, so {} would lose them",
                      poke.address, first, base + image.size() - 1, form));
    std::ranges::copy(poke.bytes, image.begin() + static_cast<std::ptrdiff_t>(poke.address - base));
  }
}

}  // namespace

std::string tokensFile(Application application, const BuildOptions& options) {
  const frontend::Inputs& inputs = application.inputs;
  const ir::Source& program = inputs.programs[inputs.start];
  if (options.input.load.start.empty() && inputs.programs.size() > 1)
    failUsage(fmt::format("there are {} programs, and this file holds one; choose it with --start{}",
                          inputs.programs.size(),
                          ir::traitsOf(inputs.dialect).hasDisks() ? ", or write them all with --emit disk" : ""));
  if (options.input.load.start.empty() && !inputs.disks.empty())
    fmt::print(stderr, "typein: note: only {} is written; --emit disk keeps the other files too\n", program.name);
  pokeIntoProgram(application, "its file");
  const frontend::Bytes bytes = frontend::machineFile(inputs.dialect, program);
  return {bytes.begin(), bytes.end()};
}

std::string diskImageFile(Application application, const BuildOptions& options, const std::string& output) {
  const frontend::Inputs& inputs = application.inputs;
  pokeIntoProgram(application, "the disk");
  const bool setsGreeting = inputs.newDisk || !options.input.load.start.empty();
  const frontend::Bytes bytes = frontend::diskFile(output, inputs, setsGreeting);
  if (inputs.dialect == ir::Dialect::Applesoft && inputs.newDisk)
    fmt::print(stderr,
               "typein: note: a new disk has no DOS, so an Apple cannot boot from it; to have that, name a disk "
               "that boots among the inputs\n");
  return {bytes.begin(), bytes.end()};
}

}  // namespace typein::tool
