#include "frontend/source/recognise.h"

#include "frontend/source/decode_text.h"
#include "frontend/source/layout.h"
#include "runtime/disk/d64.h"
#include "runtime/disk/dos33.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

using ir::Dialect;

constexpr std::size_t kAppleSuffixLength = 7;
constexpr std::uint32_t kAppleTextType = 4;
constexpr std::size_t kTwoImgHeaderSize = 64;
constexpr std::size_t kTwoImgDataLength = 28;

struct ProgramFormat {
  Dialect dialect;
  std::string_view extensions;
  ProgramOrProblem (*read)(ByteView);
};

constexpr std::array<ProgramFormat, 3> kProgramFormats{{{Dialect::C64, "PRG", readCommodoreProgram},
                                                        {Dialect::Applesoft, "ATOK", readApplesoftFile},
                                                        {Dialect::Zx80, "O 80", readZx80Tape}}};

// CiderPress writes a file's type and address after its name, as in PICTURE#062000.
std::optional<std::uint32_t> appleSuffix(std::string_view path) {
  if (path.size() <= kAppleSuffixLength || path[path.size() - kAppleSuffixLength] != '#') return std::nullopt;
  return parseNumber(path.substr(path.size() - kAppleSuffixLength + 1), 16);
}

// A .2mg file is a header, and then a disk image in either order.
bool isTwoImg(ByteView bytes) {
  return bytes.size() > kTwoImgHeaderSize && std::ranges::equal(bytes.first(4), std::string_view("2IMG"));
}

Bytes diskInTwoImg(ByteView bytes) {
  const std::size_t stated = wordAt(bytes, kTwoImgDataLength) | std::size_t{wordAt(bytes, kTwoImgDataLength + 2)} << 16;
  const ByteView disk = bytes.subspan(kTwoImgHeaderSize, std::min(stated, bytes.size() - kTwoImgHeaderSize));
  return {disk.begin(), disk.end()};
}

// A whole disk is used only where one file would not do: when there are others for the program to load.
Content contentOfArchive(const InputFile& file, std::vector<LooseFile> files, std::vector<std::string>& notes) {
  if (files.size() > 1) return readCommodoreDisk(file.path, makeCommodoreDisk(baseName(file.path), files, notes));
  ProgramOrProblem program = readCommodoreProgram(files.front().bytes);
  if (program) return TokenisedProgram{Dialect::C64, std::move(program.image), files.front().name};
  if (program.damaged) refuse(file.path, program.problem);
  return std::move(files.front());
}

// The first format that fits, starting with the one that the user or the name suggests.
std::optional<TokenisedProgram> readProgram(const InputFile& file, std::optional<Dialect> named, std::string& problem) {
  const std::string extension = extensionOf(file.path);
  if (!named && appleSuffix(file.path)) named = Dialect::Applesoft;
  const auto isSuggested = [&](const ProgramFormat& format) {
    return named ? format.dialect == named : isAmong(extension, format.extensions);
  };
  std::array formats = kProgramFormats;
  if (auto* suggested = std::ranges::find_if(formats, isSuggested); suggested != formats.end())
    std::swap(*suggested, formats.front());
  for (const ProgramFormat& format : formats) {
    ProgramOrProblem program = format.read(file.bytes);
    if (program) return TokenisedProgram{format.dialect, std::move(program.image)};
    if (problem.empty() && (program.damaged || isSuggested(format))) problem = program.problem;
  }
  return std::nullopt;
}

// Text may hold a few control codes, such as CTRL-D, but noise is full of them.
bool isMostlyText(const std::vector<std::string>& rows) {
  std::size_t size = 0;
  std::size_t strange = 0;
  for (const std::string_view row : rows) {
    size += row.size();
    for (std::size_t at = row.find("\xe2\x90"); at != std::string_view::npos; at = row.find("\xe2\x90", at + 1))
      ++strange;
  }
  return strange < 8 || strange * 8 < size;
}

void refuseTextWithZero(const InputFile& file) {
  const auto isText = [](std::uint8_t byte) {
    return (byte >= ' ' && byte < 0x7f) || byte == '\n' || byte == '\r' || byte == '\t';
  };
  const std::size_t textBytes = std::ranges::count_if(file.bytes, isText);
  const auto zero = std::ranges::find(file.bytes, 0);
  if (zero == file.bytes.end() || textBytes * 50 < file.bytes.size() * 49) return;
  const auto row = static_cast<std::uint32_t>(std::count(file.bytes.begin(), zero, '\n') + 1);
  refuse(file.path, {row, 1}, "this row holds a zero byte, which text cannot; the file may be damaged");
}

}  // namespace

Content recognise(const InputFile& file, std::optional<Dialect> namedDialect, std::vector<std::string>& notes) {
  if (file.bytes.empty()) refuse(file.path, "the file is empty");
  if (auto files = readCommodoreArchive(file.path, file.bytes)) return contentOfArchive(file, std::move(*files), notes);

  if (isTwoImg(file.bytes)) return readAppleDisk(file.path, diskInTwoImg(file.bytes));

  // No text, even in UTF-16, has a run of zeros.
  if (!std::ranges::search_n(file.bytes, 4, 0).empty()) {
    if (disk::D64::hasImageSize(file.bytes.size())) return readCommodoreDisk(file.path, file.bytes);
    if (disk::Dos33::hasImageSize(file.bytes.size())) return readAppleDisk(file.path, file.bytes);
  }
  std::string problem;
  if (std::ranges::find(file.bytes, 0) != file.bytes.end()) {
    if (auto program = readProgram(file, namedDialect, problem)) return std::move(*program);
  }
  const std::string_view foreign = describeForeignFile(file.bytes);
  if (!foreign.empty()) refuse(file.path, fmt::format("this looks like {}", foreign));
  std::optional<std::vector<std::string>> rows = decodeText(file.bytes);
  if (rows && !rows->empty() && isMostlyText(*rows))
    return findListing(file.path, std::move(*rows), namedDialect.has_value());

  refuseTextWithZero(file);

  const std::string extension = extensionOf(file.path);
  if (isAmong(extension, "D71 D81 NIB HDV"))
    refuse(file.path, "typein does not read this kind of disk; copy its files to a .d64 or a DOS 3.3 .dsk");
  if (extension == "D64") return readCommodoreDisk(file.path, file.bytes);
  if (isAmong(extension, "DSK DO PO")) return readAppleDisk(file.path, file.bytes);
  refuse(file.path,
         problem.empty() ? "this is not text, nor a program, tape or disk of the ZX80, C64 or Apple II" : problem);
}

std::string nameOnDisk(std::string_view path) {
  std::string name = baseName(path);
  const std::string extension = extensionOf(path);
  if (appleSuffix(name))
    name.resize(name.size() - kAppleSuffixLength);
  else if (isAmong(extension, "BAS ABAS ATOK B80 TXT MD PRG SEQ USR BIN O 80") && name.size() > extension.size() + 1)
    name.resize(name.size() - extension.size() - 1);
  std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
  return upperCase(name);
}

LooseFile asData(const InputFile& file) {
  LooseFile loose{nameOnDisk(file.path), LooseFile::Kind::Binary, file.bytes};
  const std::string extension = extensionOf(file.path);
  const std::optional<std::uint32_t> suffix = appleSuffix(file.path);
  const std::optional<std::vector<std::string>> rows = decodeText(file.bytes);
  const bool isText = rows && isMostlyText(*rows) && !isAmong(extension, "PRG BIN");
  if (suffix && *suffix >> 16 != kAppleTextType)
    loose.address = *suffix & 0xffff;
  else if (isAmong(extension, "SEQ USR") || (suffix && !isText))
    loose.kind = LooseFile::Kind::Records;
  else if (isText)
    loose.kind = LooseFile::Kind::Text;
  return loose;
}

}  // namespace typein::frontend
