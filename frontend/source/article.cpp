#include "frontend/source/article.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace typein::frontend {
namespace {

constexpr std::size_t kShortestListing = 3;  // Fewer lines among another listing's are additions to it.
constexpr std::size_t kMostListings = 64;
constexpr std::size_t kMostNamed = 8;

std::uint32_t numberOf(const Row& row) {
  return leadingNumber(row.content()).value_or(0);
}

// Rows that begin with numbers, with nothing between them. The bounds are indexes of rows.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool followsText = false;  // Or a fence, or NEW; and not just a blank row or a comment.
  bool isCode = false;
};

bool isBare(const Row& row) {
  return afterNumber(row.content()).empty();
}

bool isText(const Row& row) {
  const std::string_view content = row.content();
  if (isPromptRow(content)) return startsWithWord(content, "NEW");
  return !leadingNumber(content) && !isSurelyCode(content) && !content.starts_with(':');
}

std::vector<Run> runsOf(const std::vector<Row>& rows) {
  std::vector<Run> runs;
  bool afterText = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    afterText = afterText || rows[i].opensBlock || isText(rows[i]);
    if (!leadingNumber(rows[i].content())) continue;
    const bool goesOn = !afterText && !runs.empty() && rows[i].number <= rows[i - 1].lastNumber() + 1;
    if (!goesOn) runs.push_back({.begin = i, .followsText = afterText});
    runs.back().end = i + 1;
    afterText = false;
  }
  const auto isCode = [](const Row& row) { return looksLikeStatement(afterNumber(row.content())); };
  for (Run& run : runs) {
    const std::span<const Row> own = std::span(rows).subspan(run.begin, run.end - run.begin);
    const std::size_t statements = std::ranges::count_if(own, isCode);
    run.isCode = statements * 3 > own.size() - std::ranges::count_if(own, isBare);
  }
  return runs;
}

// Misread lines, and those of an extended BASIC, look like no code either; but they stand in order among the lines.
void keepRunsThatFit(const std::vector<Row>& rows, std::vector<Run>& runs) {
  const auto hasLetters = [](const Row& row) { return std::ranges::any_of(row.content(), isLetter); };
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run* before = i > 0 && runs[i - 1].isCode ? &runs[i - 1] : nullptr;
    const Run* after = i + 1 < runs.size() ? &runs[i + 1] : nullptr;
    Run& run = runs[i];
    if (run.isCode) continue;
    const bool fitsBefore = before != nullptr && numberOf(rows[before->end - 1]) < numberOf(rows[run.begin]);
    const bool fitsAfter = after != nullptr && numberOf(rows[run.end - 1]) < numberOf(rows[after->begin]);
    const bool standsWithLines = (fitsBefore && !run.followsText) || (i == 0 && fitsAfter && !after->followsText);
    const bool deletesLines = before != nullptr && !run.followsText &&
                              std::ranges::all_of(std::span(rows).subspan(run.begin, run.end - run.begin), isBare);
    const bool adjoinsLine = before != nullptr && rows[run.begin].number == rows[before->end - 1].lastNumber() + 2 &&
                             run.begin == before->end + 1;
    run.isCode =
        deletesLines || adjoinsLine || (hasLetters(rows[run.begin]) && (standsWithLines || (fitsBefore && fitsAfter)));
  }
}

// One listing, or a block that may be a part of one.
struct Stretch {
  std::vector<Run> runs;
  std::vector<std::uint32_t> numbers;
  std::set<std::uint32_t> distinct;
  std::set<std::uint32_t> targets;
  std::size_t size = 0;
  std::uint32_t caption = 0;
  bool isAllData = true;

  void add(const std::vector<Row>& rows, const Run& run) {
    runs.push_back(run);
    caption = rows[run.begin].caption;
    for (const Row& row : std::span(rows).subspan(run.begin, run.end - run.begin)) {
      if (!leadingNumber(row.content())) continue;
      const std::string text = upperCase(afterNumber(row.content()));
      numbers.push_back(numberOf(row));
      distinct.insert(numberOf(row));
      size += text.size();
      isAllData = isAllData && (text.starts_with("DATA") || text.starts_with("REM"));
      addTargets(text);
    }
  }

  void addTargets(std::string_view text) {
    for (const std::string_view jump : {"GOTO", "GO TO", "GOSUB", "GO SUB", "THEN"})
      for (std::size_t at = text.find(jump); at != std::string_view::npos; at = text.find(jump, at + 1))
        if (const auto target = leadingNumber(trimmed(text.substr(at + jump.size())))) targets.insert(*target);
  }

  bool hasAnyOf(const std::set<std::uint32_t>& wanted) const {
    return std::ranges::any_of(wanted, [&](std::uint32_t number) { return distinct.contains(number); });
  }
};

std::vector<Stretch> blocksOf(const std::vector<Row>& rows, const std::vector<Run>& runs) {
  std::vector<Stretch> blocks;
  bool afterTable = false;
  for (const Run& run : runs) {
    if (!run.isCode) {
      afterTable = true;
      continue;
    }
    const bool startsAgain = !blocks.empty() && run.end - run.begin >= kShortestListing &&
                             numberOf(rows[run.begin]) <= blocks.back().numbers.front() &&
                             blocks.back().distinct.size() >= kShortestListing;
    const bool isCaptioned = !blocks.empty() && rows[run.begin].caption != blocks.back().caption;
    if (blocks.empty() || run.followsText || afterTable || startsAgain || isCaptioned) blocks.emplace_back();
    blocks.back().add(rows, run);
    afterTable = false;
  }
  return blocks;
}

bool belongsTo(const Stretch& block, const Stretch& listing) {
  // The first line after a page's end may be repeated, or misread.
  const std::uint32_t start = block.numbers[std::min<std::size_t>(1, block.numbers.size() - 1)];
  const bool overlaps = start <= listing.numbers.back() && block.numbers.back() >= listing.numbers.front();
  if (overlaps) return !listing.hasAnyOf(block.distinct) && block.numbers.size() < kShortestListing;
  if (block.caption == listing.caption) return true;
  return block.isAllData || listing.hasAnyOf(block.targets) || block.hasAnyOf(listing.targets);
}

// A block goes to the listing that ends nearest below it.
std::vector<Stretch> listingsOf(const std::vector<Row>& rows, const std::vector<Stretch>& blocks) {
  std::vector<Stretch> listings;
  for (const Stretch& block : blocks) {
    const auto distance = [&](const Stretch& listing) { return block.numbers.front() - listing.numbers.back(); };
    Stretch* best = nullptr;
    for (Stretch& listing : listings)
      if (belongsTo(block, listing) && (best == nullptr || distance(listing) <= distance(*best))) best = &listing;
    if (best == nullptr) best = listings.size() < kMostListings ? &listings.emplace_back() : &listings.back();
    for (const Run& run : block.runs)
      best->add(rows, run);
  }
  return listings;
}

std::string describe(const std::vector<Row>& rows, const std::vector<Stretch>& listings, const ir::Source& source) {
  std::string text;
  for (std::size_t i = 0; i < std::min(listings.size(), kMostNamed); ++i) {
    const std::size_t lines = listings[i].numbers.size();
    text +=
        fmt::format("{}{} (from row {}, {} line{})", i == 0 ? "" : ", ", i + 1,
                    ir::placeOf(source, rows[listings[i].runs.front().begin].number).row, lines, lines == 1 ? "" : "s");
  }
  return listings.size() > kMostNamed ? text + " and more" : text;
}

// A run keeps the unnumbered rows that follow it at once, since they may be the rest of its last line.
void keepOnly(std::vector<Row>& rows, const Stretch& chosen) {
  std::vector<Row> kept;
  for (const Run& run : chosen.runs) {
    std::size_t end = run.end;
    while (end < rows.size() && !leadingNumber(rows[end].content()) && !rows[end].opensBlock &&
           rows[end].number == rows[end - 1].lastNumber() + 1)
      ++end;
    std::ranges::copy(std::span(rows).subspan(run.begin, end - run.begin), std::back_inserter(kept));
  }
  rows = std::move(kept);
}

void dropTables(std::vector<Row>& rows, const std::vector<Run>& runs) {
  for (const Run& run : runs)
    for (std::size_t i = run.begin; i < run.end && !run.isCode; ++i)
      rows[i].text = {};
  std::erase_if(rows, [](const Row& row) { return row.text.size() == 0; });
}

void noteTables(const std::vector<Row>& rows, const std::vector<Run>& runs, Listing& listing) {
  std::size_t noted = 0;
  for (const Run& run : runs) {
    const bool isOutput = run.begin > 0 && isPromptRow(rows[run.begin - 1].content());
    if (run.isCode || isOutput || ++noted > kMostNamed) continue;
    const std::size_t count = run.end - run.begin;
    listing.say(ir::Severity::Note, rows[run.begin].position(),
                count == 1 ? "this row is left out: it is taken for text"
                           : fmt::format("these {} rows are left out: they are taken for a table", count));
  }
}

}  // namespace

bool chooseListing(std::vector<Row>& rows, std::size_t wanted, Listing& listing) {
  std::vector<Run> runs = runsOf(rows);
  if (std::ranges::any_of(runs, &Run::isCode)) keepRunsThatFit(rows, runs);
  const std::vector<Stretch> listings = listingsOf(rows, blocksOf(rows, runs));
  if (wanted > std::max<std::size_t>(listings.size(), 1)) {
    listing.fail(
        {}, fmt::format("there is no listing {}; the file has {}", wanted, describe(rows, listings, listing.source)));
    return false;
  }
  if (listings.empty() || (listings.size() == 1 && std::ranges::all_of(runs, &Run::isCode))) return false;

  noteTables(rows, runs, listing);
  listing.hasOtherListings = listings.size() > 1;
  const std::size_t longest = std::ranges::max_element(listings, {}, &Stretch::size) - listings.begin();
  if (listings.size() > 1 && wanted == 0)
    listing.say(ir::Severity::Note, rows[listings[longest].runs.front().begin].position(),
                fmt::format("the file has {} listings: {}; the longest, {}, is taken, and --listing N chooses another",
                            listings.size(), describe(rows, listings, listing.source), longest + 1));
  if (listings.size() == 1)
    dropTables(rows, runs);
  else
    keepOnly(rows, listings[wanted == 0 ? longest : wanted - 1]);
  return true;
}

}  // namespace typein::frontend
