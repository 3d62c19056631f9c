#include "frontend/assist/hover.h"

#include "ir/analysis/address_names.h"
#include "ir/analysis/cross_reference.h"
#include "runtime/charset/zx80.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace typein::frontend {
namespace {

constexpr std::size_t kMostLinesNamed = 12;
constexpr int kMemorySize = 0x10000;
constexpr int kLeastLikelyAddress = 1024;  // A smaller number is one only where an address is due.

bool takesAddress(Syntax kind) {
  return isAmong(kind, {Syntax::Poke, Syntax::Peek, Syntax::Sys, Syntax::Call, Syntax::Wait, Syntax::Usr});
}

bool covers(ir::Position place, std::uint32_t row, std::uint32_t column) {
  return place.row == row && column >= place.column && column < place.column + place.width;
}

// Indented, so that nothing in the user's text can end the block.
std::string codeBlock(std::string_view text) {
  return fmt::format("    {}\n\n", trimmed(text));
}

class Describer {
public:
  explicit Describer(Examined& all) : examined(all), document(all.document), index(document.index) {}

  std::string describe(const Occurrence& occurrence) {
    const Symbol& symbol = index.symbols[occurrence.symbol];
    return symbol.isName() ? describeName(occurrence) : describeLine(occurrence);
  }

  std::optional<Hover> describeByte(std::uint32_t offset) {
    const std::size_t line = index.lineAt(offset);
    const ir::Position place = document.source().positions[offset];
    if (line == index.lines.size()) return std::nullopt;
    if (document.textAt(place).starts_with('{') && place.width > 1) return Hover{place, describeEscape(offset)};
    for (const Statement& statement : index.lines[line].statements) {
      for (std::size_t at = 0; at < statement.lexemes.size(); ++at) {
        const Lexeme& lexeme = statement.lexemes[at];
        if (offset < lexeme.range.begin || offset >= lexeme.range.end) continue;
        const std::string text =
            lexeme.kind == Syntax::Number ? describeNumber(statement, at) : describeKeyword(lexeme);
        if (!text.empty()) return Hover{ir::locate(document.source(), lexeme.range), text};
      }
    }
    return std::nullopt;
  }

private:
  std::string_view machine() const { return ir::traitsOf(document.dialect()).machine; }
  std::string_view rowOf(ir::Position place) const { return document.source().rows[place.row - 1]; }

  // Numbers that typein has made up would mean nothing to the author.
  template <class Test>
  std::string placesWhere(std::size_t symbol, Test holds) const {
    const bool byRows = !std::ranges::all_of(document.reading.lines, &TextLine::isNumberWritten);
    std::set<std::uint32_t> numbers;
    for (const Occurrence* each : index.occurrencesOf(symbol))
      if (holds(*each)) numbers.insert(byRows ? ir::placeOf(document.source(), each->place.row).row : each->line);
    if (numbers.empty()) return "no line";
    std::string text = fmt::format("{}{}", byRows ? "row" : "line", numbers.size() > 1 ? "s" : "");
    std::size_t count = 0;
    for (const std::uint32_t number : numbers)
      if (++count <= kMostLinesNamed) text += fmt::format("{} {}", count == 1 ? "" : ",", number);
    return count > kMostLinesNamed ? text + fmt::format(" and {} more", count - kMostLinesNamed) : text;
  }

  std::string describeLine(const Occurrence& occurrence) {
    const Symbol& symbol = index.symbols[occurrence.symbol];
    const std::optional<std::size_t> which = index.landing(symbol.line);
    if (!which) return fmt::format("There is no line {}.", symbol.line);
    const StoredLine& line = index.lines[*which].stored;
    std::uint64_t cycles = 0;
    for (const ir::Block& block : examined.program().blocks)
      if (block.range.begin >= line.text && block.range.begin <= line.end) cycles += block.tick;
    std::string text = occurrence.defines ? "" : codeBlock(rowOf(document.source().positions[line.begin]));
    text += fmt::format("**Line {}** takes {} bytes, from address {}, and about {} cycles if all of it runs once.",
                        line.number, line.end + 1 - line.begin,
                        ir::traitsOf(document.dialect()).imageAddress + line.begin, cycles);
    const std::string from = placesWhere(occurrence.symbol, [](const Occurrence& each) { return !each.defines; });
    return text + fmt::format("\n\nIt is named in {}.", from);
  }

  std::string kindOf(const Symbol& symbol) const {
    const bool isWhole = symbol.name.ends_with('%') || !document.language().linksLines;
    const std::string_view type = symbol.name.ends_with('$') ? "string" : isWhole ? "whole number" : "number";
    if (symbol.kind == Symbol::Kind::Function) return "a function";
    return fmt::format(fmt::runtime(symbol.kind == Symbol::Kind::Array ? "an array of {}s" : "a {}"), type);
  }

  std::string describeName(const Occurrence& occurrence) const {
    const Symbol& symbol = index.symbols[occurrence.symbol];
    if (isMachinesOwn(document.dialect(), symbol))
      return fmt::format("**{}** is the C64's own: {}.", symbol.name,
                         symbol.name == "ST"   ? "the status of the last input or output"
                         : symbol.name == "TI" ? "the time in 60ths of a second"
                                               : "the time, as HHMMSS");
    const std::string suffix = symbol.suffix();
    std::string text = fmt::format("`{}{}` is {}.", occurrence.spelling, suffix, kindOf(symbol));
    std::set<std::string> others;
    for (const Occurrence* each : index.occurrencesOf(occurrence.symbol)) {
      if (each->spelling != occurrence.spelling) others.insert(each->spelling);
      if (each->defines && each != &occurrence && !text.starts_with(' ')) text.insert(0, codeBlock(rowOf(each->place)));
    }
    if (occurrence.spelling + suffix != symbol.name)
      text += fmt::format(" The {} sees only `{}`.", machine(), symbol.name);
    for (const std::string& other : others)
      text += fmt::format(" It is the same as `{}{}`.", other, suffix);
    const std::string used =
        placesWhere(occurrence.symbol, [](const Occurrence& each) { return !each.sets && !each.defines; });
    if (symbol.kind == Symbol::Kind::Function) return text + fmt::format("\n\nIt is called in {}.", used);
    return text + fmt::format("\n\nIt is set in {}, and read in {}.",
                              placesWhere(occurrence.symbol, std::mem_fn(&Occurrence::sets)), used);
  }

  std::string describeEscape(std::uint32_t offset) const {
    const ir::Source& source = document.source();
    const auto isSame = [&](const ir::Position& other) {
      return other.row == source.positions[offset].row && other.column == source.positions[offset].column;
    };
    const ByteView bytes = ByteView(source.image).subspan(offset, std::ranges::count_if(source.positions, isSame));
    if (std::ranges::count(bytes, bytes.front()) != std::ssize(bytes))
      return "The number " + std::string(bytes.begin(), bytes.end());
    const std::string times = bytes.size() > 1 ? fmt::format(", {} times", bytes.size()) : "";
    return fmt::format("`CHR$({0})`, which is ${0:02X}{1}", bytes.front(), times);
  }

  std::string describeAddress(int address) const {
    const std::optional<analysis::AddressName> known =
        analysis::nameOfAddress(ir::traitsOf(document.dialect()), address);
    if (!known) return {};
    return fmt::format("**{}** (${:04X}) is `{}`: {}.", address, (address + kMemorySize) % kMemorySize, known->name,
                       known->meaning);
  }

  std::string textOf(const Lexeme& lexeme) const {
    std::string text;
    for (std::uint32_t at = lexeme.range.begin; at < lexeme.range.end; ++at) {
      const std::uint8_t byte = document.source().image[at];
      const std::string_view keyword = document.language().keyword(byte);
      const auto character =
          static_cast<char>(document.language().linksLines ? byte : charset::zx80Glyph(byte).character);
      text += keyword.empty() ? std::string(character == ' ' ? 0 : 1, character) : std::string(keyword);
    }
    return text;
  }

  std::string describeNumber(const Statement& statement, std::size_t at) const {
    const std::optional<std::uint32_t> number = parseNumber(textOf(statement.lexemes[at]));
    if (!number || *number >= kMemorySize) return {};
    const bool isNegative =
        at > 0 && statement.lexemes[at - 1].kind == Syntax::Minus && ir::traitsOf(document.dialect()).negativeAddresses;
    std::size_t before = at - (isNegative ? 1 : 0);
    if (before > 0 && statement.lexemes[before - 1].kind == Syntax::Lparen) --before;
    const bool isDue = before > 0 && takesAddress(statement.lexemes[before - 1].kind);
    if (!isDue && *number < kLeastLikelyAddress) return {};
    return describeAddress(isNegative ? -static_cast<int>(*number) : static_cast<int>(*number));
  }

  // With what lies at the addresses of a POKE or the like, such as V+21.
  std::string describeKeyword(const Lexeme& lexeme) {
    const std::span<const ir::KeywordHelp> all = document.language().help;
    const auto help = std::ranges::find(all, textOf(lexeme), &ir::KeywordHelp::keyword);
    if (help == all.end() || lexeme.kind == Syntax::String) return {};
    std::string text = codeBlock(help->form) + std::string(help->meaning);
    if (!takesAddress(lexeme.kind)) return text;
    const std::vector<ir::Block>& blocks = examined.program().blocks;
    const auto block = std::ranges::partition_point(
        blocks, [&](const ir::Block& each) { return each.range.end <= lexeme.range.begin; });
    if (block == blocks.end()) return text;
    std::set<int> told;
    for (const analysis::AddressUse& use :
         analysis::addressesIn(examined.analyses(), static_cast<ir::BlockId>(block - blocks.begin())))
      if (const std::string what = describeAddress(use.address); !what.empty() && told.insert(use.address).second)
        text += "\n\n" + what;
    return text;
  }

  Examined& examined;
  const Document& document;
  const Index& index;
};

}  // namespace

std::optional<Hover> hoverAt(Examined& examined, std::uint32_t row, std::uint32_t column) {
  const Occurrence* occurrence = examined.document.index.occurrenceAt(row, column);
  Describer describer(examined);
  if (occurrence == nullptr || !covers(occurrence->place, row, column)) {
    const std::vector<ir::Position>& positions = examined.document.source().positions;
    const auto byte = std::ranges::find_if(positions, [&](ir::Position place) { return covers(place, row, column); });
    if (byte != positions.end())
      if (std::optional<Hover> hover = describer.describeByte(byte - positions.begin())) return hover;
  }
  if (occurrence == nullptr) return std::nullopt;
  return Hover{occurrence->place, describer.describe(*occurrence)};
}

}  // namespace typein::frontend
