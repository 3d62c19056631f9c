#include "frontend/source/directives.h"

#include "frontend/source/decode_text.h"
#include "frontend/source/markup.h"
#include "frontend/source/named_file.h"
#include "frontend/tokenise/language.h"
#include "runtime/charset/petscii.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace typein::frontend {
namespace {

constexpr std::size_t kMostRows = 30000;
constexpr std::size_t kLongestRow = 100000;  // A ZX80's whole memory as escapes in one REM fits.
constexpr std::size_t kMostFiles = 256;
constexpr std::size_t kMostBytes = 2 << 20;  // In all the files that directives name.
constexpr std::size_t kMemorySize = 0x10000;
constexpr std::size_t kDataRowWidth = 80;  // What the C64's editor takes.
constexpr std::uint32_t kLargestStep = 63999;

bool isInDirectiveWord(char c) {
  return isAlphanumeric(c) || c == '-' || c == '_';
}

std::vector<std::string_view> splitAtCommas(std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    fields.push_back(trimmed(text.substr(0, comma)));
  }
  return fields;
}

// Takes a name in either kind of quotes, or else up to one of the characters that may end it.
std::string takeFileName(std::string_view& text, std::string_view ends) {
  const bool isQuoted = text.starts_with('"') || text.starts_with('\'');
  const std::size_t end = std::min(isQuoted ? text.find(text.front(), 1) : text.find_first_of(ends), text.size());
  const std::string_view name = isQuoted ? text.substr(1, end - 1) : trimmed(text.substr(0, end));
  text = trimmed(text.substr(std::min(isQuoted ? end + 1 : end, text.size())));
  return std::string(name);
}

// `#load the sprites` is a comment.
bool namesFile(std::string_view value) {
  const std::string_view name = trimmed(value.substr(0, value.find_first_of(",@")));
  return value.starts_with('"') || value.starts_with('\'') || (contains(name, ".") && !contains(name, " "));
}

// Each of these takes from the bytes as many as a statement of so many keys can hold, and gives that statement.
using StatementMaker = std::string (*)(ByteView& bytes, std::size_t keys);

std::string takeData(ByteView& bytes, std::size_t keys) {
  std::string text = "data";
  for (; !bytes.empty() && text.size() + std::to_string(bytes.front()).size() <= keys; bytes = bytes.subspan(1))
    text += fmt::format("{},", bytes.front());
  text.pop_back();
  return text;
}

// The bytes are screen codes. A second quote ends the quote mode that the first begins, and is then backed over.
std::string takePrint(ByteView& bytes, std::size_t keys) {
  constexpr std::uint8_t kReversed = 0x80;
  constexpr std::size_t kMostKeysAtEnd = 32;  // For one more character, and the end of the statement.
  constexpr std::size_t kKeysForQuote = 19;
  std::string text = "print\"";
  bool isReversed = false;
  for (std::size_t used = 0; !bytes.empty() && used + kMostKeysAtEnd < keys; bytes = bytes.subspan(1)) {
    if (isReversed != (bytes.front() >= kReversed)) {
      isReversed = !isReversed;
      text += isReversed ? "{rvon}" : "{rvof}";
      ++used;
    }
    const std::uint8_t code = charset::screenToPetscii(bytes.front() & ~kReversed);
    if (code != '"')
      text += fmt::format("{{{}}}", code);
    else
      text += bytes.size() == 1 ? "\"chr$(34)\"" : "\"chr$(34)chr$(34)\"{left}";
    used += code == '"' ? kKeysForQuote : 1;
  }
  return text + (bytes.empty() ? "\"" : isReversed ? "{rvof}\";" : "\";");
}

class Follower {
public:
  Follower(Listing& target, const OpenFiles* open) : listing(target), openFiles(open) {}

  // Each gives whether the row has the form of that directive.
  struct Directive {
    std::string_view names;
    bool (Follower::*follow)(std::string_view value);
  };
  static const std::array<Directive, 15> kDirectives;

  void readFile(const std::string& path, std::uint32_t firstRow) {
    const std::span<const std::string> fileRows = std::span(listing.source.rows).subspan(firstRow - 1);
    if (!isWithinLimits(firstRow)) return;
    reading.push_back(path);
    for (Row& row : rowsInMarkup(fileRows, firstRow)) {
      if (row.content().starts_with('#')) follow(row);
      add(std::move(row));
    }
    reading.pop_back();
  }

  std::vector<Row> rows;

private:
  bool isWithinLimits(std::uint32_t firstRow) {
    const std::vector<std::string>& all = listing.source.rows;
    if (all.size() > kMostRows) {
      listing.fail(here, fmt::format("the file has more than {} rows, so it is too big for a listing", kMostRows));
      return false;
    }
    for (std::uint32_t row = firstRow; row <= all.size(); ++row) {
      if (all[row - 1].size() <= kLongestRow) continue;
      listing.fail({row, 1}, fmt::format("this row is longer than {} characters", kLongestRow));
      return false;
    }
    return true;
  }

  void add(Row row) {
    const Letters own = row.style.letters;
    row.style = style;
    if (own != Letters::AsFound) row.style.letters = own;
    if (!row.content().empty() && !isComment(row.content())) style.multiple = 0;
    rows.push_back(std::move(row));
  }

  void follow(const Row& row) {
    here = row.position();
    const std::string_view text = row.content().substr(row.content().starts_with("#!") ? 2 : 1);
    const std::string name = lowerCase(text.substr(0, countWhile(text, isInDirectiveWord)));
    const std::string_view value = trimmed(text.substr(name.size()));
    if (name.empty() || !isLetter(name.front())) return;
    for (const Directive& directive : kDirectives)
      if (isAmong(name, directive.names) && (this->*directive.follow)(value)) return;
    const bool isCodeCommentedOut = isSurelyCode(text) && !isAmong(name, "if ifdef ifndef endif define");
    if (!isCodeCommentedOut)
      listing.say(
          ir::Severity::Warning, here,
          fmt::format("`#{}` is no directive that typein knows in this form, so the row is taken for a comment; "
                      "a blank after the # makes it one",
                      name));
  }

  bool fail(std::string why) {
    listing.fail(here, std::move(why));
    return true;
  }

  void suggestVs64() {
    if (listing.directives.tool == Tool::Unknown) listing.directives.tool = Tool::Vs64;
  }

  std::string pathOf(const std::string& name) const { return findBeside(name, {reading.back(), reading.front()}); }

  std::optional<Bytes> bytesOf(const std::string& path) {
    std::string whyNot = "the listing names too many files, or too large ones";
    const bool hasRoom = listing.source.otherFiles.size() < kMostFiles && bytesRead < kMostBytes;
    std::optional<Bytes> bytes = hasRoom ? readNamedFile(path, whyNot) : std::nullopt;
    if (hasRoom) listing.source.otherFiles.push_back(path);
    bytesRead += bytes ? bytes->size() : 0;
    if (!bytes) fail(fmt::format("cannot read {}: {}", path, whyNot));
    return bytes;
  }

  std::optional<std::vector<std::string>> rowsOf(const std::string& path) {
    const std::optional<Bytes> bytes = bytesOf(path);
    if (!bytes) return std::nullopt;
    if (openFiles != nullptr && openFiles->contains(absolutePath(path))) return openFiles->at(absolutePath(path));
    std::optional<std::vector<std::string>> text = decodeText(*bytes);
    if (!text) fail(fmt::format("cannot include {}, which is not text; #bindata and #load take such files", path));
    return text;
  }

  bool include(std::string_view value) {
    if (!namesFile(value) && (value.empty() || contains(value, " "))) return false;
    const std::string path = pathOf(takeFileName(value, ""));
    const auto isSame = [wanted = absolutePath(path)](const std::string& open) { return absolutePath(open) == wanted; };
    if (auto open = std::ranges::find_if(reading, isSame); open != reading.end()) {
      std::string circle;
      for (; open != reading.end(); ++open)
        circle += *open + " includes ";
      return fail(fmt::format("the includes go in a circle: {}{}", circle, path));
    }
    suggestVs64();
    const std::optional<std::vector<std::string>> text = rowsOf(path);
    if (!text || text->empty() || listing.source.rows.size() > kMostRows) return true;
    std::vector<std::string>& all = listing.source.rows;
    const auto firstRow = static_cast<std::uint32_t>(all.size() + 1);
    listing.source.includes.push_back({path, firstRow, here});
    all.insert(all.end(), text->begin(), text->end());
    readFile(path, firstRow);
    return true;
  }

  void addMadeRow(std::string_view text) {
    Row row{.number = here.row};
    row.text.append(text, here);
    add(std::move(row));
  }

  void addRows(StatementMaker take, ByteView bytes, std::optional<std::uint32_t> number, std::uint32_t step) {
    for (; !bytes.empty(); number = number ? std::optional(*number + step) : number) {
      const std::string head = number ? fmt::format("{} ", *number) : "";
      addMadeRow(inCaseOfListing(head + take(bytes, kDataRowWidth - head.size())));
    }
  }

  // The case of its first letters says how a whole C64 listing is to be read.
  std::string inCaseOfListing(const std::string& text) const {
    const auto first =
        std::ranges::find_if(rows, [](const Row& row) { return looksLikeStatement(afterNumber(row.content())); });
    return first != rows.end() && isLower(afterNumber(first->content()).front()) ? text : upperCase(text);
  }

  bool binaryData(std::string_view value) { return addFileAs(takeData, value); }
  bool binaryPicture(std::string_view value) { return addFileAs(takePrint, value); }

  bool addFileAs(StatementMaker take, std::string_view value) {
    if (!namesFile(value)) return false;
    const std::string path = pathOf(takeFileName(value, ","));
    std::array<std::optional<std::uint32_t>, 5> numbers;
    const std::vector<std::string_view> fields = splitAtCommas(value);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (i > 0 && i < numbers.size()) numbers[i] = parseAddress(fields[i]);
      if (!fields[i].empty() && (i >= numbers.size() || !numbers[i]))
        return fail("write #bindata \"FILE\",LENGTH,OFFSET,FIRST LINE,STEP, where any of the numbers may be left out");
    }
    const auto [nothing, length, start, firstLine, step] = numbers;
    const std::optional<Bytes> bytes = bytesOf(path);
    if (!bytes) return true;
    const std::size_t offset = start.value_or(0);
    if (offset + length.value_or(0) > bytes->size()) {
      const std::string tooShort = fmt::format("{} has only {} bytes", path, bytes->size());
      if (offset >= bytes->size()) return fail(tooShort);
      listing.say(ir::Severity::Warning, here, tooShort);
    }
    const ByteView wanted =
        ByteView(*bytes).subspan(offset, std::min<std::size_t>(length.value_or(UINT32_MAX), bytes->size() - offset));
    if (wanted.size() > kMemorySize || rows.size() > kMostRows)
      return fail("so much DATA is too big for any of the machines");
    if (!firstLine) suggestVs64();
    addRows(take, wanted, firstLine, std::clamp<std::uint32_t>(step.value_or(1), 1, kLargestStep));
    return true;
  }

  bool projectData(std::string_view value) {
    return namesFile(value) &&
           fail("typein does not read C64Studio's sprite and character projects; export the bytes, and use #bindata");
  }

  bool place(std::optional<std::uint32_t> address, Bytes bytes) {
    if (!address || *address >= kMemorySize) return fail("the address must be a number from 0 to 65535");
    if (*address + bytes.size() > kMemorySize) return fail("the bytes run past the end of memory");
    listing.source.pokes.push_back({static_cast<std::uint16_t>(*address), std::move(bytes)});
    return true;
  }

  bool poke(std::string_view value) {
    const std::size_t separator = value.find_first_of("=,");
    if (value.empty() || !(isDigit(value.front()) || value.front() == '$')) return false;
    if (separator == std::string_view::npos) return fail("write #poke ADDRESS=BYTE,BYTE,...");
    Bytes bytes;
    for (const std::string_view field : splitAtCommas(value.substr(separator + 1))) {
      const std::optional<std::uint32_t> byte = parseAddress(field);
      if (!byte || *byte > 0xff) return fail(fmt::format("`{}` is not a number from 0 to 255", field));
      bytes.push_back(*byte);
    }
    return place(parseAddress(value.substr(0, separator)), std::move(bytes));
  }

  bool load(std::string_view value) {
    if (!namesFile(value) && (!contains(value, "@") || contains(value, " "))) return false;
    const std::string path = pathOf(takeFileName(value, "@,"));
    const bool hasOwnAddress = value.empty() && upperCase(path).ends_with(".PRG");
    if (!hasOwnAddress && !value.starts_with('@') && !value.starts_with(',')) return fail("write #load FILE@ADDRESS");
    const std::optional<Bytes> bytes = bytesOf(path);
    if (!bytes) return true;
    if (!hasOwnAddress) return place(parseAddress(value.substr(1)), *bytes);
    if (bytes->size() < 2) return fail(fmt::format("{} is too short to have an address", path));
    return place(wordAt(*bytes, 0), {bytes->begin() + 2, bytes->end()});
  }

  bool appendBytes(std::string_view digits, std::optional<Bytes>& bytes) {
    if (!parseNumber(digits.substr(0, digits.find(' ')), 16)) return false;
    if (!bytes) bytes.emplace();
    for (; !digits.empty(); digits = trimmed(digits.substr(2))) {
      const std::optional<std::uint32_t> byte = digits.size() < 2 ? std::nullopt : parseNumber(digits.substr(0, 2), 16);
      if (!byte) return fail("expected bytes in hexadecimal, such as `a9 00`");
      bytes->push_back(*byte);
    }
    return true;
  }

  bool before(std::string_view value) { return appendBytes(value, listing.directives.before); }
  bool after(std::string_view value) { return appendBytes(value, listing.directives.after); }

  bool asWritten(std::string_view /*value*/) {
    listing.directives.asWritten = true;
    return true;
  }

  bool dialect(std::string_view value) {
    for (const ir::Traits* traits : ir::allTraits())
      if (upperCase(traits->name) == upperCase(value)) listing.directives.dialect = traits->dialect;
    return listing.directives.dialect || fail("#dialect takes " + namesOfDialects());
  }

  bool setLetters(std::string_view value, Letters letters) {
    if (!value.empty()) return false;
    style.letters = letters;
    suggestVs64();
    return true;
  }

  bool oneCase(std::string_view value) { return setLetters(value, Letters::OneCase); }
  bool twoCases(std::string_view value) { return setLetters(value, Letters::TwoCases); }

  bool setCount(std::string_view value, std::uint32_t& count) {
    const std::uint32_t number = parseNumber(value.substr(0, value.find_first_of(" \t"))).value_or(0);
    if (number == 0 || number > kLargestStep) return fail(fmt::format("expected a number from 1 to {}", kLargestStep));
    count = number;
    suggestVs64();
    return true;
  }

  bool lineStep(std::string_view value) { return setCount(value, style.step); }
  bool lineSkip(std::string_view value) { return setCount(value, style.multiple); }

  // ".MetaData.BASIC:2049,BASIC V2,uppercase,10,10" ends with the first line's number and the step.
  bool studioHeader(std::string_view value) {
    constexpr std::size_t kFirstNumber = 3;
    constexpr std::uint32_t kUsualStep = 10;
    std::vector<std::string_view> fields = splitAtCommas(value);
    fields.resize(kFirstNumber + 2);
    listing.directives.tool = Tool::C64Studio;
    listing.directives.firstNumber = parseNumber(fields[kFirstNumber]).value_or(kUsualStep);
    style.step = std::min(parseNumber(fields[kFirstNumber + 1]).value_or(kUsualStep), kLargestStep);
    return true;
  }

  Listing& listing;
  const OpenFiles* openFiles;
  std::vector<std::string> reading;  // The files that are being read, the listing first.
  std::size_t bytesRead = 0;
  LineStyle style;
  ir::Position here;
};

const std::array<Follower::Directive, 15> Follower::kDirectives{{
    {"dialect", &Follower::dialect},
    {"as-written", &Follower::asWritten},
    {"before", &Follower::before},
    {"after", &Follower::after},
    {"poke", &Follower::poke},
    {"load", &Follower::load},
    {"include", &Follower::include},
    {"bindata", &Follower::binaryData},
    {"bindataprint", &Follower::binaryPicture},
    {"spritedata chardata", &Follower::projectData},
    {"uppercase upper cset0", &Follower::oneCase},
    {"lowercase lower cset1", &Follower::twoCases},
    {"linestep", &Follower::lineStep},
    {"lineskip", &Follower::lineSkip},
    {"retrodevstudio c64studio", &Follower::studioHeader},
}};

}  // namespace

std::vector<Row> followDirectives(Listing& listing, const OpenFiles* openFiles) {
  Follower follower(listing, openFiles);
  follower.readFile(listing.source.file, 1);
  return std::move(follower.rows);
}

std::string pokeRows(std::span<const abi::Poke> pokes) {
  constexpr std::size_t kBytesInRow = 16;
  std::string text;
  for (const abi::Poke& poke : pokes) {
    for (std::size_t at = 0; at < poke.bytes.size(); ++at) {
      text += at % kBytesInRow == 0 ? fmt::format("#poke {}=", poke.address + at) : ",";
      text += std::to_string(poke.bytes[at]);
      if ((at + 1) % kBytesInRow == 0 || at + 1 == poke.bytes.size()) text += '\n';
    }
  }
  return text;
}

}  // namespace typein::frontend
