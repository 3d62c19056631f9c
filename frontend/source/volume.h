// A disk of either kind, as the compiler sees it: files, some of which are BASIC programs.
#pragma once

#include "frontend/source/program_file.h"

namespace typein::frontend {

struct VolumeFile {
  std::string name;  // In ASCII.
  std::string type;  // As the machine's catalogue has it.
  int blocks = 0;
  ProgramOrProblem program;
  std::size_t size = 0;  // In bytes, if it had to be read.
};

struct Volume {
  ir::Dialect dialect = ir::Dialect::C64;
  Bytes image;  // As abi::Disk wants it.
  std::string title;
  std::string greeting;
  std::vector<VolumeFile> files;
  std::string problem;  // With the catalogue. `files` has what came before it.
  std::size_t bytesRead = 0;

  // A damaged catalogue can name the same long chain of sectors thousands of times. False once it is plain that it
  // does.
  bool add(VolumeFile file) {
    constexpr std::size_t kMostSharing = 8;
    bytesRead += file.size;
    files.push_back(std::move(file));
    if (bytesRead <= kMostSharing * image.size()) return true;
    problem = "the catalogue is damaged: its files share their sectors";
    return false;
  }
};

// A file that is to go onto a new disk.
struct LooseFile {
  enum class Kind : std::uint8_t {
    Program,  // The machine's own file for a BASIC program.
    Binary,   // On the C64 it begins with its load address.
    Text,     // As the host has it, to be converted.
    Records,  // As the machine has it.
  };
  std::string name;
  Kind kind = Kind::Program;
  Bytes bytes;
  std::uint16_t address = 0;  // Of an Apple binary file.
  int recordLength = 0;       // Of a C64 relative file.
};

// These throw ir::InputError, in the name of `file`.
Volume readCommodoreDisk(const std::string& file, Bytes image);
Volume readAppleDisk(const std::string& file, Bytes image);

// A file that does not fit is left off, with a note.
Bytes makeCommodoreDisk(std::string_view title, std::span<const LooseFile> files, std::vector<std::string>& notes);
Bytes makeAppleDisk(std::string_view title, std::span<const LooseFile> files, std::vector<std::string>& notes);

// The files in a .t64 tape archive, or the one in a PC64 file (.p00, .s00); nothing if the bytes are neither.
std::optional<std::vector<LooseFile>> readCommodoreArchive(const std::string& file, ByteView bytes);

}  // namespace typein::frontend
