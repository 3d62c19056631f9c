#include "frontend/source/recognise.h"

#include "frontend/source/decode_text.h"
#include "frontend/source/find_listing.h"
#include "frontend/source/media/apple.h"
#include "frontend/source/media/commodore.h"
#include "runtime/disk/cbm_disk.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

using ir::Dialect;

constexpr std::size_t kAppleSuffixLength = 7;
constexpr std::uint8_t kAppleTextType = 0x04;
constexpr std::uint8_t kAppleIntegerType = 0xFA;
constexpr std::uint8_t kApplesoftType = 0xFC;
constexpr std::size_t kSizeOf800K = 819200;
constexpr std::string_view kCommodoreDiskExtensions = "D64 D71 D81";
constexpr std::string_view kAppleDiskExtensions = "DSK DO PO D13 2MG HDV WOZ NIB";

struct ProgramFormat {
  Dialect dialect;
  ProgramOrProblem (*read)(ByteView);
};

constexpr auto kProgramFormats = std::to_array<ProgramFormat>(
    {{Dialect::C64, readCommodoreProgram}, {Dialect::Applesoft, readApplesoftFile}, {Dialect::Zx80, readZx80Tape}});

// CiderPress writes a file's type and address after its name, as in PICTURE#062000.
std::optional<std::uint32_t> appleSuffix(std::string_view path) {
  if (path.size() <= kAppleSuffixLength || path[path.size() - kAppleSuffixLength] != '#') return std::nullopt;
  return parseNumber(path.substr(path.size() - kAppleSuffixLength + 1), 16);
}

// A whole disk is used only where one file would not do: when there are others for the program to load.
Content contentOfArchive(const InputFile& file, std::vector<LooseFile> files, std::vector<std::string>& notes) {
  if (files.size() > 1)
    return withFiles(file.path, blankVolume(Dialect::C64, "D64", baseName(file.path)), std::move(files), notes);
  ProgramOrProblem program = readCommodoreProgram(files.front().bytes);
  if (files.front().kind != LooseFile::Kind::Binary) return std::move(files.front());
  if (program) return TokenisedProgram{Dialect::C64, std::move(program.image), files.front().name};
  if (program.damaged) refuse(file.path, program.problem);
  return std::move(files.front());
}

Content contentOfAppleSingle(const InputFile& file, LooseFile loose) {
  if (loose.name.empty()) loose.name = nameOnDisk(file.path);
  if (loose.appleType == kAppleIntegerType) refuse(file.path, integerBasicProblem().problem);
  ProgramOrProblem program = loose.appleType == kApplesoftType  ? readApplesoftLines(loose.bytes)
                             : loose.appleType.value_or(0) == 0 ? readApplesoftFile(loose.bytes)
                                                                : ProgramOrProblem{.problem = "it is data"};
  if (program) return TokenisedProgram{Dialect::Applesoft, std::move(program.image), loose.name};
  if (program.damaged) refuse(file.path, program.problem);
  if (loose.kind == LooseFile::Kind::Text && !decodeText(loose.bytes)) loose.kind = LooseFile::Kind::Records;
  return loose;
}

// A 1581's disk has the size of the Apple's 800K, so the Apple's marks are looked for first.
std::optional<Volume> readDisk(const InputFile& file) {
  if (isG64(file.bytes)) return readG64(file.path, file.bytes);
  if (isMarkedAppleDisk(file.bytes)) return readAppleDisk(file.path, file.bytes);
  // No text, even in UTF-16, has a run of zeros.
  if (std::ranges::search_n(file.bytes, 4, 0).empty()) return std::nullopt;
  const bool isNamedForApple = isAmong(extensionOf(file.path), kAppleDiskExtensions);
  if (disk::CbmDisk::formatOfSize(file.bytes.size()) && !(isNamedForApple && file.bytes.size() == kSizeOf800K))
    return commodoreFileSystem().read(file.path, file.bytes);
  if (hasAppleDiskSize(file.bytes.size()) && !isAmong(extensionOf(file.path), kCommodoreDiskExtensions))
    return readAppleDisk(file.path, file.bytes);
  return std::nullopt;
}

// The first format that fits, starting with the one that the user or the name suggests.
std::optional<TokenisedProgram> readProgram(const InputFile& file, std::optional<Dialect> named, std::string& problem) {
  const std::string extension = extensionOf(file.path);
  if (!named && appleSuffix(file.path)) named = Dialect::Applesoft;
  const auto isSuggested = [&](const ProgramFormat& format) {
    return named ? format.dialect == named : isAmong(extension, ir::traitsOf(format.dialect).files.programExtensions);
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

// Text may hold a few control codes, such as CTRL-D, but noise is full of them. The rows have them as
// Unicode's pictures, which in UTF-8 begin with E2 90.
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
  if (isOriginalDisk(file.path)) {
    const bool isCommodore = isAmong(extensionOf(file.path), kCommodoreDiskExtensions);
    return volumeOf(isCommodore ? Dialect::C64 : Dialect::Applesoft, file.path, file.bytes);
  }
  if (auto files = readCommodoreArchive(file.path, file.bytes, notes))
    return contentOfArchive(file, std::move(*files), notes);
  if (auto loose = readAppleSingle(file.path, file.bytes)) return contentOfAppleSingle(file, std::move(*loose));
  if (auto volume = readDisk(file)) return std::move(*volume);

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
  if (isAmong(extension, kCommodoreDiskExtensions)) return commodoreFileSystem().read(file.path, file.bytes);
  if (isAmong(extension, kAppleDiskExtensions)) return readAppleDisk(file.path, file.bytes);
  refuse(file.path,
         problem.empty() ? "this is not text, nor a program, tape or disk of the ZX80, C64 or Apple II" : problem);
}

std::string nameOnDisk(std::string_view path) {
  std::string name = baseName(path);
  const std::string extension = extensionOf(path);
  if (appleSuffix(name))
    name.resize(name.size() - kAppleSuffixLength);
  else if (isAmong(extension, "BAS ABAS ATOK B80 TXT MD PRG SEQ USR BIN AS O 80") && name.size() > extension.size() + 1)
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
  if (suffix) {
    loose.appleType = *suffix >> 16;
    loose.address = *suffix & 0xffff;
    if (loose.appleType == kAppleTextType) loose.kind = isText ? LooseFile::Kind::Text : LooseFile::Kind::Records;
  } else if (isAmong(extension, "SEQ USR")) {
    loose.kind = extension == "SEQ" ? LooseFile::Kind::Records : LooseFile::Kind::User;
  } else if (isText) {
    loose.kind = LooseFile::Kind::Text;
  }
  return loose;
}

}  // namespace typein::frontend
