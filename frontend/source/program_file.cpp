#include "frontend/source/program_file.h"

#include "frontend/source/media/bytes.h"
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

using namespace std::string_view_literals;
using ir::Dialect;

constexpr std::uint16_t kBasicStart = 0x0801;
constexpr std::size_t kLongestLine = 256;
constexpr std::uint16_t kZx80Memory = 0x4000;
constexpr std::size_t kZx81SystemVariables = 116;
constexpr std::uint16_t kZx81SavedFrom = 0x4009;

ProgramOrProblem notThis(std::string why) {
  return {.problem = std::move(why)};
}

ProgramOrProblem damaged(std::string why) {
  return {.problem = std::move(why), .damaged = true};
}

// Where the program was when it was saved, if the links of most lines agree on that.
std::optional<std::uint16_t> savedAddress(ByteView bytes, const StoredLines& stored) {
  if (stored.lines.empty()) return std::nullopt;
  const auto addressBy = [bytes](const StoredLine& line) -> std::uint16_t {
    return wordAt(bytes, line.begin) - line.end - 1;
  };
  const std::uint16_t address = addressBy(stored.lines[stored.lines.size() / 2]);
  const std::size_t agreeing = std::ranges::count(stored.lines, address, addressBy);
  return agreeing * 2 > stored.lines.size() ? std::optional(address) : std::nullopt;
}

// Real lines are short and numbered upwards, which noise and machine code seldom are.
bool looksLikeLines(const StoredLines& stored) {
  std::size_t plausible = 0;
  for (std::size_t i = 0; i < stored.lines.size(); ++i) {
    const StoredLine& line = stored.lines[i];
    plausible += line.end - line.begin < kLongestLine && line.end > line.text &&
                 (i == 0 || line.number > stored.lines[i - 1].number);
  }
  return plausible > 0 && plausible * 10 >= stored.lines.size() * 9;
}

// Some files hold machine code straight after a line. Only a line whose link follows on from the last was cut.
bool endsInsideLine(ByteView bytes, const StoredLines& stored) {
  if (!stored.cutShort || stored.lines.empty()) return stored.cutShort;
  const std::uint16_t length = wordAt(bytes, stored.end) - wordAt(bytes, stored.lines.back().begin);
  return length < kLongestLine && stored.end + length > bytes.size() + 1;
}

ProgramOrProblem finishProgram(Dialect dialect, ByteView bytes, const StoredLines& stored) {
  if (endsInsideLine(bytes, stored)) {
    const std::string line =
        stored.lines.empty() ? "its first line" : fmt::format("the line after {}", stored.lines.back().number);
    return damaged("the file is cut short: it ends inside " + line);
  }
  if (stored.lines.empty()) return notThis("it has no BASIC lines");
  // Many tools leave off the closing zeros, which empty memory supplies.
  Bytes image(bytes.begin(), bytes.end());
  while (splitImage(dialect, image).cutShort || image.size() < splitImage(dialect, image).end + 2)
    image.push_back(0);
  relink(dialect, image);
  return {std::move(image)};
}

bool startsWith(ByteView bytes, std::string_view magic) {
  return asText(bytes).starts_with(magic);
}

// Its system variables are saved from VERSN on, and D_FILE, VARS and E_LINE lie in that order.
bool isZx81Program(ByteView file) {
  if (file.size() <= kZx81SystemVariables || file[0] > 1) return false;
  const std::size_t display = wordAt(file, 3);
  const std::size_t variables = wordAt(file, 7);
  const std::size_t end = wordAt(file, 11);
  return display >= kZx81SavedFrom + kZx81SystemVariables && display < variables && variables < end &&
         end - kZx81SavedFrom <= file.size();
}

// Each line is its length, its number, tokens and a 1.
bool isIntegerProgram(ByteView lines) {
  std::size_t at = 0;
  int count = 0;
  for (; at < lines.size() && lines[at] >= 5 && at + lines[at] <= lines.size() && lines[at + lines[at] - 1] == 1;
       ++count)
    at += lines[at];
  return count >= 3 || (count > 0 && at == lines.size());
}

struct Magic {
  std::string_view bytes;
  std::string_view description;
};

constexpr auto kMagics = std::to_array<Magic>({
    {"\x89PNG", "a picture"},
    {"\xff\xd8\xff", "a picture"},
    {"GIF8", "a picture"},
    {"%PDF", "a PDF document; copy the listing out of it as text"},
    {"{\\rtf", "a rich-text document; save it as plain text"},
    {"\x7f"
     "ELF",
     "an executable"},
    {"RIFF", "a picture, a film or sound that is not a WAV recording"},
    {"N\xf5"
     "F\xe9l\xe5",
     "a ShrinkIt archive; unpack it with nulib2 or CiderPress first"},
    {"A2R2\xff", "an image of flux; convert it to .woz first"},
    {"PK\x03\x04", "an archive within archives; unpack it first"},
    {"\x1f\x8b", "an archive within archives; unpack it first"},
    {"C64 CARTRIDGE", "a C64 cartridge"},
    {"PLUS3DOS", "a file of the Spectrum +3"},
    {"MV - CPC", "a disk of the Amstrad CPC or Spectrum +3"},
    {"EXTENDED CPC", "a disk of the Amstrad CPC or Spectrum +3"},
    {"ZXTape!", "a .tzx tape, of a Spectrum or ZX81"},
    {"\x13\0\0"sv, "a Spectrum tape"},
});

}  // namespace

ProgramOrProblem readCommodoreProgram(ByteView file) {
  if (file.size() < 4) return notThis("it is too short to be a program");
  const std::uint16_t loadAddress = wordAt(file, 0);
  const bool savedWithLeadingZero = loadAddress == kBasicStart - 1 && file[2] == 0;
  const ByteView bytes = file.subspan(savedWithLeadingZero ? 3 : 2);
  const StoredLines stored = splitImage(Dialect::C64, bytes);
  // LOAD moves a program to 2049 from wherever a PET, a VIC-20 or another C64 had it.
  const std::size_t address = loadAddress + savedWithLeadingZero;
  const bool atBasicStart = address == kBasicStart;
  const bool firstLinkFits = !stored.lines.empty() && wordAt(bytes, 0) == address + stored.lines.front().end + 1;
  const bool linked = atBasicStart ? firstLinkFits : savedAddress(bytes, stored) == address && looksLikeLines(stored);
  if (linked || (atBasicStart && (looksLikeLines(stored) || stored.lines.empty())))
    return finishProgram(Dialect::C64, bytes, stored);
  return notThis(
      fmt::format("it is not a BASIC program; as a .prg it would be machine code or data for address {}", loadAddress));
}

ProgramOrProblem readApplesoftLines(ByteView lines) {
  return finishProgram(Dialect::Applesoft, lines, splitImage(Dialect::Applesoft, lines));
}

ProgramOrProblem readApplesoftFile(ByteView file) {
  const auto isLinked = [](ByteView bytes) {
    const StoredLines stored = splitImage(Dialect::Applesoft, bytes);
    const std::optional<std::uint16_t> address = savedAddress(bytes, stored);
    return address && looksLikeLines(stored) && (*address == kBasicStart || stored.lines.size() > 1);
  };
  if (isLinked(file)) return readApplesoftLines(file);
  if (file.size() < 2 || !isLinked(file.subspan(2))) return notThis("it is not an Applesoft program");
  // What follows the stated length is the rest of the last sector.
  const std::size_t length = wordAt(file, 0);
  const bool lengthFits = length <= file.size() && length + 512 >= file.size();
  if (lengthFits) return readApplesoftLines(file.subspan(2, std::min(length, file.size() - 2)));
  return length > file.size() ? damaged("the file is cut short") : notThis("it is not an Applesoft program");
}

ProgramOrProblem readZx80Tape(ByteView file) {
  if (file.size() <= kZx80HeaderSize) return notThis("it is too short to be a ZX80 tape image");
  const std::size_t variables = wordAt(file, kZx80VariablesPointer);
  const std::size_t end = wordAt(file, kZx80EndPointer);
  const bool pointersFit = variables >= kZx80Memory + kZx80HeaderSize && variables < end && end <= 2 * kZx80Memory;
  if (!pointersFit) return notThis("it is not a ZX80 tape image");
  if (end - kZx80Memory > file.size())
    return damaged(
        fmt::format("the tape image is cut short: it has {} of its {} bytes", file.size(), end - kZx80Memory));
  const ByteView image = file.first(end - kZx80Memory);
  const StoredLines stored = splitImage(Dialect::Zx80, image);
  // Machine code may have overwritten the byte that ends the variables, so that proves nothing.
  const bool endsAtVariables = stored.end + kZx80Memory == variables || image.back() == kZx80EndOfVariables;
  if (!endsAtVariables || stored.cutShort || stored.end == image.size())
    return notThis("it is not a ZX80 tape image, or it is damaged");
  if (stored.lines.empty()) return damaged("the tape image has no BASIC lines");
  return {Bytes(image.begin(), image.end())};
}

std::string_view describeForeignFile(ByteView file) {
  for (const Magic& magic : kMagics)
    if (startsWith(file, magic.bytes)) return magic.description;
  if (isZx81Program(file)) return "a ZX81 program; typein compiles those of the ZX80";
  const bool hasLength = file.size() > 2 && wordAt(file, 0) <= file.size();
  if (isIntegerProgram(file) || (hasLength && isIntegerProgram(file.subspan(2))))
    return "an Integer BASIC program; of the Apple's two BASICs, typein compiles Applesoft";
  return {};
}

}  // namespace typein::frontend
