#include "frontend/proofread/line_numbers.h"

#include "frontend/source/rows.h"

#include <algorithm>

namespace typein::frontend::proof {
namespace {

constexpr std::size_t kMostDigits = 5;
constexpr std::size_t kLongestHead = 40;
constexpr int kHighestNumber = 63999;
constexpr Cost kOutOfOrder = 6;
constexpr Cost kNoStatement = 7;
constexpr Cost kNoNumber = 7;
constexpr Cost kNoDigitSeen = 1;
constexpr Cost kRunsIntoCode = 1;  // In a listing that has a blank after its numbers.
constexpr Cost kSureMarginOfNumber = 1.5;

// One way to read the start of a row.
struct Head {
  int number = -1;
  Changes changes;
  bool hasStatement = false;
  bool hasBlank = false;
  bool showsDigit = false;
};

struct Candidate {
  std::uint32_t row = 0;
  std::size_t indent = 0;
  std::string_view text;  // From the indent.
  Head written;
  bool isInOrder = false;
};

Head headOf(std::string_view row, Changes changes) {
  const std::string text = changed(std::string(row), changes);
  const std::size_t digits = countWhile(text, isDigit);
  const std::string_view rest = std::string_view(text).substr(digits);
  const std::optional<std::uint32_t> number = leadingNumber(text);
  return {number ? static_cast<int>(*number) : -1, std::move(changes), looksLikeStatement(rest),
          !rest.empty() && isBlank(rest.front()), std::ranges::any_of(row.substr(0, digits), isDigit)};
}

// Letters may be digits of the number, and its last digit may be the first letter of the statement.
std::vector<Head> otherHeads(const Candidate& row) {
  std::vector<Head> heads;
  for (std::size_t length = 1; length <= kMostDigits && length < row.text.size(); ++length) {
    const std::optional<Changes> digits = changesToDigits(row.text, 0, length);
    if (!digits) break;
    if (!isDigit(row.text[length])) {
      if (!digits->empty()) heads.push_back(headOf(row.text, *digits));
      continue;
    }
    for (const Change& letter : lookalikesAt(row.text, length, Case::Upper)) {
      Changes changes = *digits;
      changes.push_back(letter);
      if (length + 1 < row.text.size() && !isBlank(row.text[length + 1])) heads.push_back(headOf(row.text, changes));
    }
  }
  std::erase_if(heads, [](const Head& head) { return head.number > kHighestNumber; });
  return heads;
}

// Marks the longest rising run of the numbers that are plain to see.
std::size_t markOrder(std::vector<Candidate>& rows) {
  std::vector<std::size_t> lastOfLength;
  std::vector<std::size_t> previous(rows.size(), rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Head& head = rows[index].written;
    if (head.number < 0 || !(head.hasBlank || head.hasStatement)) continue;
    const auto place = std::ranges::lower_bound(lastOfLength, head.number, {},
                                                [&](std::size_t other) { return rows[other].written.number; });
    if (place != lastOfLength.begin()) previous[index] = *(place - 1);
    if (place == lastOfLength.end())
      lastOfLength.push_back(index);
    else
      *place = index;
  }
  for (std::size_t index = lastOfLength.empty() ? rows.size() : lastOfLength.back(); index < rows.size();) {
    rows[index].isInOrder = true;
    index = previous[index];
  }
  return lastOfLength.size();
}

class Judge {
public:
  explicit Judge(const std::vector<Candidate>& rows) {
    const auto count = [&](bool hasBlank) {
      return std::ranges::count_if(rows,
                                   [&](const auto& row) { return row.isInOrder && row.written.hasBlank == hasBlank; });
    };
    leavesBlanks = count(true) > 4 * count(false);
  }

  // `before` and `after` are the numbers of the lines around it.
  std::optional<Misreading> judge(Candidate& row, int before, int after) const {
    const auto cost = [&](const Head& head) {
      if (head.number < 0) return kNoNumber + kNoStatement;
      const Cost unseen = head.showsDigit ? 0 : kNoDigitSeen;
      return costOf(head.changes) + (head.number > before && head.number < after ? 0 : kOutOfOrder + 4 * unseen) +
             (head.hasStatement ? 0 : kNoStatement * (head.hasBlank && head.showsDigit ? 0.5 : 2)) + unseen +
             (leavesBlanks && !head.hasBlank ? kRunsIntoCode : 0);
    };
    std::vector<Head> heads = otherHeads(row);
    std::ranges::sort(heads, {}, cost);
    if (heads.empty() || cost(heads.front()) + kSureMarginOfNumber > cost(row.written)) return std::nullopt;
    const Head& best = heads.front();
    const bool fits = best.number > before && best.number < after;
    // A row that has no number may be a title, or the rest of a long line.
    if (!best.hasStatement && !(fits && best.hasBlank && best.showsDigit)) return std::nullopt;
    if (!fits && !(best.hasBlank && best.showsDigit)) return std::nullopt;
    if (!best.showsDigit && leavesBlanks && !best.hasBlank) return std::nullopt;
    std::vector<Changes> readings;
    for (const Head& head : heads) {
      if (cost(head) < cost(best) + kSureMarginOfNumber) readings.push_back(head.changes);
    }
    Misreading found = describe(textOf(row), readings, readings.size() == 1, reasonFor(row));
    found.line = best.number;
    row.isInOrder = fits;
    row.written = best;
    return found;
  }

private:
  static Text textOf(const Candidate& row) {
    Text text;
    for (std::size_t at = 0; at < std::min(row.text.size(), kLongestHead); ++at)
      text.append(row.text.substr(at, 1), {row.row, static_cast<std::uint32_t>(row.indent + at + 1), 1});
    return text;
  }

  static std::string reasonFor(const Candidate& row) {
    if (row.written.number < 0) return "as it stands, the row has no line number";
    return "as it stands, this is line " + std::to_string(row.written.number);
  }

  bool leavesBlanks = false;
};

}  // namespace

std::vector<Misreading> findMisreadNumbers(const std::vector<std::string>& rows) {
  std::vector<Candidate> candidates;
  std::size_t unnumberedStatements = 0;
  for (std::uint32_t index = 0; index < rows.size(); ++index) {
    const std::size_t indent = rows[index].find_first_not_of(" \t]");
    if (indent == std::string::npos) continue;
    const std::string_view text = std::string_view(rows[index]).substr(indent, 2 * kLongestHead);
    candidates.push_back({index + 1, indent, text, headOf(text, {})});
    unnumberedStatements += candidates.back().written.number < 0 && candidates.back().written.hasStatement;
  }
  // A listing with labels needs no numbers.
  if (markOrder(candidates) < unnumberedStatements) return {};

  std::vector<int> after(candidates.size(), kHighestNumber + 1);
  for (std::size_t index = candidates.size(); index-- > 1;)
    after[index - 1] = candidates[index].isInOrder ? candidates[index].written.number : after[index];
  const Judge judge(candidates);
  std::vector<Misreading> found;
  int before = -1;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    Candidate& row = candidates[index];
    if (!row.isInOrder || !row.written.hasStatement) {
      if (std::optional<Misreading> misreading = judge.judge(row, before, after[index])) found.push_back(*misreading);
    }
    if (row.isInOrder) before = row.written.number;
  }
  return found;
}

}  // namespace typein::frontend::proof
