#include "frontend/source/catalogue.h"

#include "frontend/source/recognise.h"

#include <fmt/core.h>

namespace typein::frontend {
namespace {

std::string remarkOn(const Volume& volume, const VolumeFile& file) {
  if (file.program.damaged) return file.program.problem;
  if (!file.program) return "";
  const std::size_t lines = splitImage(volume.dialect, file.program.image).lines.size();
  return fmt::format("BASIC, {} line{}{}", lines, lines == 1 ? "" : "s",
                     file.name == volume.greeting ? "; the greeting" : "");
}

std::string describe(const std::string& name, const Volume& volume) {
  std::string text = fmt::format("{}: a disk of the {}", printable(name), ir::traitsOf(volume.dialect).machine);
  text += volume.title.empty() ? "\n" : fmt::format(", \"{}\"\n", volume.title);
  for (const VolumeFile& file : volume.files)
    text += std::string(trimmedEnd(
                fmt::format("{:>4} {:<3} {:<30} {}", file.blocks, file.type, file.name, remarkOn(volume, file)))) +
            '\n';
  if (volume.files.empty() && !volume.problem.empty()) refuse(name, volume.problem);
  return volume.problem.empty() ? text : text + volume.problem + '\n';
}

}  // namespace

std::optional<std::string> catalogueOf(const std::vector<InputFile>& files, const LoadOptions& options) {
  // A lone disk is shown even if nothing on it can be compiled.
  if (files.size() == 1) {
    std::vector<std::string> notes;
    const Content content = recognise(files.front(), options.dialect, notes);
    const auto* volume = std::get_if<Volume>(&content);
    return volume != nullptr ? std::optional(describe(files.front().path, *volume)) : std::nullopt;
  }
  const Inputs inputs = loadFiles(files, options);
  const auto read = inputs.dialect == ir::Dialect::C64 ? readCommodoreDisk : readAppleDisk;
  std::string text;
  for (const abi::Disk& disk : inputs.disks)
    text += (text.empty() ? "" : "\n") + describe(disk.name, read(disk.name, disk.image));
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace typein::frontend
